import { execFileSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { defineProgram } from '../../src/apps/cli/definitions/program.ts';

const withSubcommands = (command) => [command, ...command.commands.flatMap(withSubcommands)];
const pathOf = (command) => (command.parent ? `${pathOf(command.parent)} ` : '') + command.name();
const commands = withSubcommands(defineProgram());

/** Has a real shell split the part of an example that runs Jarvis. */
function argumentsIn(line) {
  const [, words] = /\bjarvis\b([^|&>]*)/.exec(line);
  const printed = execFileSync('sh', ['-c', `printf '%s\\n' ${words}`], { encoding: 'utf8' });
  return printed.split('\n').filter(Boolean);
}

/** Parses the arguments with the actions taken out, and gives the command that would have run. */
function commandRunBy(args) {
  const program = defineProgram();
  let chosen;
  for (const command of withSubcommands(program)) {
    command.configureOutput({ writeOut: () => (chosen = 'jarvis help') });
    if (command.commands.length === 0) command.action(() => void (chosen = pathOf(command)));
  }
  try {
    program.parse(args, { from: 'user' });
  } catch (error) {
    if (error.exitCode !== 0) throw error;
  }
  return chosen;
}

test('every command, argument and option is explained in a sentence', () => {
  for (const command of commands)
    for (const part of [command, ...command.registeredArguments, ...command.options]) {
      const description = part === command ? command.description() : part.description;
      expect(description, `${pathOf(command)}: ${part.name()}`).toMatch(/^[A-Z"].* .*\.$/);
    }
});

test("every command's help ends with its examples", () => {
  for (const command of withSubcommands(defineProgram())) {
    let help = '';
    command.configureOutput({ writeOut: (text) => (help += text) }).outputHelp();
    expect(command.examples, pathOf(command)).not.toEqual([]);
    for (const [line, meaning] of command.examples)
      expect(help).toContain(`$ ${line}\n    ${meaning}\n`);
  }
});

test('every example is accepted, and runs the command that it illustrates', () => {
  for (const command of commands)
    for (const [line] of command.examples) {
      const args = argumentsIn(line);
      // With no arguments, Jarvis starts the app and parses nothing.
      if (args.length > 0) expect(commandRunBy(args), line).toMatch(RegExp(`^${pathOf(command)}`));
    }
});

test('the main help lists the commands in groups, with the everyday ones first', () => {
  const help = defineProgram().helpInformation();
  expect(help).toMatch(/Show this help\.\n\nEveryday commands:\n {2}ask /);
  expect(help).not.toMatch(/^Commands:/m);
});
