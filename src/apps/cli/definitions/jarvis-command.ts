import { Command } from 'commander';

/** An example is a line to type at a shell, and a sentence that says what it does. */
export type Example = [line: string, meaning: string];

/** Adds worked examples to the end of a command's help. */
export class JarvisCommand extends Command {
  readonly examples: Example[] = [];

  override createCommand(name?: string): JarvisCommand {
    return new JarvisCommand(name);
  }

  example(line: string, meaning: string): this {
    if (this.examples.length === 0) this.addHelpText('after', () => this.#examplesText());
    this.examples.push([line, meaning]);
    return this;
  }

  #examplesText(): string {
    const each = this.examples.map(([line, meaning]) => `  $ ${line}\n    ${meaning}`);
    return `\n${each.length === 1 ? 'Example' : 'Examples'}:\n${each.join('\n\n')}`;
  }
}
