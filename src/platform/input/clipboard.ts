import { setTimeout as sleep } from 'node:timers/promises';
import { Problem } from '../../lib/errors.ts';
import { NotInstalled, type Programs } from '../../lib/processes/programs.ts';
import { isWayland, type DetectedDesktop } from '../../lib/detect-desktop.ts';

export type Selection = 'clipboard' | 'primary';

interface ClipboardBackEnd {
  program: string;
  /** Without a type, it lists the types on offer, one on each line. */
  readArguments(selection: Selection, type?: string): string[];
  /** Without a type, it offers the content as text, under each name that text has. */
  write(programs: Programs, selection: Selection, content: Buffer, type?: string): Promise<void>;
}

const primaryFlag = (selection: Selection): string[] =>
  selection === 'primary' ? ['--primary'] : [];

const wlClipboard: ClipboardBackEnd = {
  program: 'wl-paste',
  readArguments: (selection, type) => [
    ...primaryFlag(selection),
    ...(type ? ['--no-newline', '--type', type] : ['--list-types']),
  ],
  write: (programs, selection, content, type = 'text/plain') =>
    programs.launch(
      'wl-copy',
      [...primaryFlag(selection), ...(content.length > 0 ? ['--type', type] : ['--clear'])],
      content,
    ),
};

const xclip: ClipboardBackEnd = {
  program: 'xclip',
  readArguments: (selection, type = 'TARGETS') => [
    '-out',
    '-selection',
    selection,
    '-target',
    type,
  ],
  write: (programs, selection, content, type = 'UTF8_STRING') =>
    programs.launch('xclip', ['-selection', selection, '-target', type], content),
};

/** Password managers mark what they copy with this type. */
const SECRET = 'x-kde-passwordManagerHint';
const TEXT_TYPES = ['UTF8_STRING', 'text/plain;charset=utf-8', 'text/plain', 'STRING'];
/** The programs can offer only one type, so copied files go back as files, and else the first of the rest that is there. */
const RESTORED_TYPES = [
  'x-special/gnome-copied-files',
  'text/uri-list',
  ...TEXT_TYPES,
  'image/png',
];
/** These types say nothing that plain text or a PNG doesn't. */
const REDUNDANT_TYPE =
  /^([A-Z0-9_]+|text\/plain.*|image\/.*|chromium\/.*|application\/x-qt-image)$/;
const MAX_MEGABYTES = { text: 2, restored: 50 };
/** The compositor hands a new selection to applications a moment after it has got it. */
const HAND_OVER_MS = 60;

export class Clipboard {
  readonly #programs: Programs;
  readonly #desktop: DetectedDesktop;
  #lent: Promise<unknown> = Promise.resolve();

  constructor(desktop: DetectedDesktop, programs: Programs) {
    this.#desktop = desktop;
    this.#programs = programs;
  }

  get isUsable(): boolean {
    return this.#programs.find(this.#backEnd.program) !== undefined;
  }

  /** Gives "" when the selection holds no text. */
  async read(selection: Selection): Promise<string> {
    const types = await this.#types(selection);
    if (types.includes(SECRET))
      throw new Problem("That was copied from a password manager, so I won't read it.");
    const type = TEXT_TYPES.find((one) => types.includes(one));
    return type ? String(await this.#bytes(selection, type, MAX_MEGABYTES.text)) : '';
  }

  async write(text: string, selection: Selection = 'clipboard'): Promise<void> {
    await this.#backEnd.write(this.#programs, selection, Buffer.from(text));
  }

  /** Gives false where borrowing would lose something, such as formatting or a password manager's mark. */
  async canBeRestoredWhole(): Promise<boolean> {
    return (await this.#types('clipboard')).every((type) => REDUNDANT_TYPE.test(type));
  }

  /**
   * Holds the text in the selections while `use` runs, and then puts the user's own content back, unless they have
   * copied something else meanwhile. `use` may name further text that it has left there itself.
   */
  borrow<T>(
    selections: Selection[],
    text: string,
    use: (left: string[]) => Promise<T>,
  ): Promise<T> {
    const borrowing = this.#lent.then(async () => {
      const saved = await Promise.all(selections.map((selection) => this.#save(selection)));
      const left = [text, ''];
      try {
        await Promise.all(selections.map((selection) => this.write(text, selection)));
        await sleep(HAND_OVER_MS);
        return await use(left);
      } finally {
        for (const { selection, content, type } of saved) {
          const now = await this.read(selection).catch(() => undefined);
          if (now !== undefined && left.includes(now))
            await this.#backEnd.write(this.#programs, selection, content, type);
        }
      }
    });
    this.#lent = borrowing.catch(() => undefined);
    return borrowing;
  }

  /** A password isn't put back, since without its mark a clipboard manager would store it. */
  async #save(
    selection: Selection,
  ): Promise<{ selection: Selection; content: Buffer; type?: string }> {
    const types = await this.#types(selection);
    const type = RESTORED_TYPES.find((one) => types.includes(one));
    if (!type || types.includes(SECRET)) return { selection, content: Buffer.of() };
    const content = await this.#bytes(selection, type, MAX_MEGABYTES.restored);
    return { selection, content, type: TEXT_TYPES.includes(type) ? undefined : type };
  }

  async #types(selection: Selection): Promise<string[]> {
    const list = await this.#bytes(selection, undefined, 1).catch((error: unknown) => {
      // Both programs fail when the selection is empty.
      if (error instanceof NotInstalled || /display|wayland/i.test(String(error))) throw error;
      return '';
    });
    return String(list).split('\n').filter(Boolean);
  }

  #bytes(selection: Selection, type: string | undefined, megabytes: number): Promise<Buffer> {
    const backEnd = this.#backEnd;
    return this.#programs.bytes(backEnd.program, backEnd.readArguments(selection, type), megabytes);
  }

  /** On GNOME, wl-clipboard must open a window that takes the focus. X11 programs reach the same clipboard without one. */
  get #backEnd(): ClipboardBackEnd {
    const { isGnome, x11Display } = this.#desktop;
    const prefersX11 = isGnome && x11Display !== undefined && this.#programs.find('xclip');
    return isWayland(this.#desktop) && !prefersX11 ? wlClipboard : xclip;
  }
}
