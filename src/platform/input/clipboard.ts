import { Problem } from '../../lib/errors.ts';
import { NotInstalled, type Programs } from '../../lib/processes/programs.ts';

export type Selection = 'clipboard' | 'primary';

/** Password managers mark what they copy with this type. */
const SECRET = 'x-kde-passwordManagerHint';

export class Clipboard {
  readonly #programs: Programs;

  constructor(programs: Programs) {
    this.#programs = programs;
  }

  /** "" when it holds no text. */
  async read(selection: Selection): Promise<string> {
    const types = await this.#paste(selection).catch((error: unknown) => {
      if (error instanceof NotInstalled || /display|wayland/i.test(String(error))) throw error;
      return '';
    });
    if (types.includes(SECRET))
      throw new Problem('A password manager put that there, so I leave it unread.');
    const type = ['UTF8_STRING', 'text/plain;charset=utf-8', 'text/plain', 'STRING'].find((one) =>
      types.split('\n').includes(one),
    );
    return type ? this.#paste(selection, type) : '';
  }

  write(text: string): Promise<void> {
    return this.#programs.env.WAYLAND_DISPLAY
      ? this.#programs.launch('wl-copy', ['--type', 'text/plain'], text)
      : this.#programs.launch('xclip', ['-selection', 'clipboard'], text);
  }

  /** With no type, the list of types. */
  #paste(selection: Selection, type?: string): Promise<string> {
    if (!this.#programs.env.WAYLAND_DISPLAY)
      return this.#programs.output(
        'xclip',
        '-out',
        '-selection',
        selection,
        '-target',
        type ?? 'TARGETS',
      );
    const which = selection === 'primary' ? ['--primary'] : [];
    return this.#programs.output(
      'wl-paste',
      ...which,
      ...(type ? ['--no-newline', '--type', type] : ['--list-types']),
    );
  }
}
