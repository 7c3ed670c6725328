import type { Programs } from '../system/programs.ts';
import type { LazyBus } from './buses.ts';
import type { Clipboard } from './clipboard.ts';
import { RemoteDesktop } from './remote-desktop.ts';

const [CONTROL, V] = [0xffe3, 0x76];
/** Few enough for any of the programs to type within its time limit. */
const PIECE = /.{1,100}/gsu;

/** Types into whichever application has the focus. */
export class Keyboard {
  readonly #programs: Programs;
  readonly #clipboard: Clipboard;
  readonly #bus: LazyBus;
  readonly #tokenFile: string;
  #remote: Promise<RemoteDesktop> | undefined;
  #copied = { text: '', at: 0 };

  constructor(session: LazyBus, programs: Programs, clipboard: Clipboard, tokenFile: string) {
    this.#programs = programs;
    this.#clipboard = clipboard;
    this.#bus = session;
    this.#tokenFile = tokenFile;
  }

  /** Where nothing can type, the text is left on the clipboard. No control character is ever sent, so it can't press Enter. */
  async type(raw: string): Promise<'typed' | 'copied'> {
    const text = raw.replace(/\p{Cc}/gu, ' ');
    const ways = this.#programs.env.WAYLAND_DISPLAY
      ? [() => this.#through('wtype', text, '-d', '2', '--'), () => this.#throughPortal(text)]
      : [() => this.#onX11(text)];
    for (const way of ways)
      if (
        await way().then(
          () => true,
          () => false,
        )
      )
        return 'typed';
    // What was copied a moment ago and is still there is the start of the same dictation.
    const goesOn =
      Date.now() - this.#copied.at < 30_000 &&
      (await this.#clipboard.read('clipboard')) === this.#copied.text;
    this.#copied = { text: (goesOn ? this.#copied.text : '') + text, at: Date.now() };
    await this.#clipboard.write(this.#copied.text);
    return 'copied';
  }

  /** For the portal, which silently drops what the layout lacks. So only what every Latin layout has is typed, and the rest is pasted. */
  async chordsFor(text: string): Promise<number[][]> {
    if (/^[ -Za-z]*$/.test(text) && (await this.#layoutIsLatin()))
      return Array.from(text, (char) => [char.charCodeAt(0)]);
    await this.#clipboard.write(text);
    return [[CONTROL, V]];
  }

  async #onX11(text: string): Promise<void> {
    // The XTEST device takes on the user's layout only at its first key, and xdotool reads the layout before that.
    await this.#programs.output('xdotool', 'key', 'Shift_L');
    await this.#through(
      'xdotool',
      text,
      'type',
      '--clearmodifiers',
      '--delay',
      /^[ -~]*$/.test(text) ? '6' : '30',
      '--',
    );
  }

  async #through(program: string, text: string, ...args: string[]): Promise<void> {
    for (const piece of text.match(PIECE) ?? [])
      await this.#programs.output(program, ...args, piece);
  }

  async #throughPortal(text: string): Promise<void> {
    try {
      const remote = await (this.#remote ??= RemoteDesktop.start(this.#bus, {
        screen: false,
        tokenFile: this.#tokenFile,
      }));
      for (const chord of await this.chordsFor(text)) await remote.chord(chord);
    } catch (error) {
      this.#remote = undefined;
      throw error;
    }
  }

  /** GNOME's first source is the one in use. KDE types any keysym whatever the layout. */
  async #layoutIsLatin(): Promise<boolean> {
    const sources = await this.#programs
      .output('gsettings', 'get', 'org.gnome.desktop.input-sources', 'mru-sources')
      .catch(() => '');
    return !/^\[\('(ibus'|xkb', '(ru|ua|by|bg|rs|mk|kz|gr|il|ara|ir|th|in|am|ge)\b)/.test(sources);
  }
}
