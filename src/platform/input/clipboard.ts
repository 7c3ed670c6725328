import { Problem } from '../../lib/errors.ts';
import { NotInstalled, type Programs } from '../../lib/processes/programs.ts';
import { isWayland, type DesktopBackEnd, type DetectedDesktop } from '../detect.ts';

export type Selection = 'clipboard' | 'primary';

interface ClipboardBackEnd extends DesktopBackEnd {
  /** Without a type, it lists the types on offer, one on each line. */
  paste(programs: Programs, selection: Selection, type?: string): Promise<string>;
  copy(programs: Programs, text: string): Promise<void>;
}

const wlClipboard: ClipboardBackEnd = {
  suits: isWayland,
  paste: (programs, selection, type) =>
    programs.output(
      'wl-paste',
      ...(selection === 'primary' ? ['--primary'] : []),
      ...(type ? ['--no-newline', '--type', type] : ['--list-types']),
    ),
  copy: (programs, text) => programs.launch('wl-copy', ['--type', 'text/plain'], text),
};

const xclip: ClipboardBackEnd = {
  suits: (desktop) => !isWayland(desktop),
  paste: (programs, selection, type = 'TARGETS') =>
    programs.output('xclip', '-out', '-selection', selection, '-target', type),
  copy: (programs, text) => programs.launch('xclip', ['-selection', 'clipboard'], text),
};

const BACK_ENDS = [wlClipboard, xclip];

/** Password managers mark what they copy with this type. */
const SECRET = 'x-kde-passwordManagerHint';
const TEXT_TYPES = ['UTF8_STRING', 'text/plain;charset=utf-8', 'text/plain', 'STRING'];

export class Clipboard {
  readonly #desktop: DetectedDesktop;
  readonly #programs: Programs;

  constructor(desktop: DetectedDesktop, programs: Programs) {
    this.#desktop = desktop;
    this.#programs = programs;
  }

  /** Gives "" when the selection holds no text. */
  async read(selection: Selection): Promise<string> {
    const backEnd = this.#backEnd();
    const types = await backEnd.paste(this.#programs, selection).catch((error: unknown) => {
      if (error instanceof NotInstalled || /display|wayland/i.test(String(error))) throw error;
      return '';
    });
    if (types.includes(SECRET))
      throw new Problem('A password manager put that there, so I leave it unread.');
    const type = TEXT_TYPES.find((one) => types.split('\n').includes(one));
    return type ? backEnd.paste(this.#programs, selection, type) : '';
  }

  async write(text: string): Promise<void> {
    await this.#backEnd().copy(this.#programs, text);
  }

  #backEnd(): ClipboardBackEnd {
    const backEnd = BACK_ENDS.find((one) => one.suits(this.#desktop));
    if (!backEnd) throw new Problem("I don't know how the clipboard works on this desktop.");
    return backEnd;
  }
}
