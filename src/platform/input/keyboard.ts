import { setTimeout as sleep } from 'node:timers/promises';
import type { Programs } from '../../lib/processes/programs.ts';
import type { LazyBus } from '../dbus/lazy-bus.ts';
import type { Clipboard } from './clipboard.ts';
import type { ScreenLock } from '../screen/lock.ts';
import { RemoteDesktop } from './remote-desktop.ts';
import { typeWithWtype } from './typing-back-ends/wtype.ts';
import { ScreenLocked } from '../x11/guard.ts';
import { X11Keyboard } from '../x11/keyboard.ts';
import { MODIFIER_BITS, X11 } from '../x11/x11.ts';

const [CONTROL, V] = [0xffe3, 0x76];
/** Few enough for each character to have a key of its own in wtype's keymap. */
const PIECE = /.{1,100}/gsu;
const RELEASE_MS = 10_000;

/** Types into whichever application has the focus. */
export class Keyboard {
  readonly #programs: Programs;
  readonly #clipboard: Clipboard;
  readonly #lock: Pick<ScreenLock, 'isLocked'>;
  readonly #bus: LazyBus;
  readonly #tokenFile: string;
  #remote: Promise<RemoteDesktop> | undefined;
  #copied = { text: '', at: 0 };

  constructor(
    session: LazyBus,
    programs: Programs,
    clipboard: Clipboard,
    lock: Pick<ScreenLock, 'isLocked'>,
    tokenFile: string,
  ) {
    this.#programs = programs;
    this.#clipboard = clipboard;
    this.#lock = lock;
    this.#bus = session;
    this.#tokenFile = tokenFile;
  }

  /**
   * Where nothing can type, the text is left on the clipboard. No control character is ever sent, so it
   * can't press Enter. At a lock it throws `ScreenLocked`, and the rest of the text is dropped.
   */
  async type(raw: string): Promise<'typed' | 'copied'> {
    const text = raw.replace(/\p{Cc}/gu, ' ');
    const ways = this.#programs.env.WAYLAND_DISPLAY
      ? [() => this.#throughWtype(text), () => this.#throughPortal(text)]
      : [() => this.#onX11(text)];
    for (const way of ways) {
      await this.#checkLock();
      try {
        await way();
        return 'typed';
      } catch (error) {
        if (error instanceof ScreenLocked) throw error;
      }
    }
    await this.#checkLock();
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

  async #checkLock(): Promise<void> {
    if (await this.#lock.isLocked()) throw new ScreenLocked();
  }

  async #onX11(text: string): Promise<void> {
    const { DISPLAY: display } = this.#programs.env;
    if (!display) throw new Error('There is no display.');
    using x = await X11.open(display);
    const keyboard = new X11Keyboard(x);
    // The hotkey that ends dictation may still be down, and would make a shortcut of each letter.
    const released = async (): Promise<void> => {
      const signal = AbortSignal.timeout(RELEASE_MS);
      while ((await x.pointer()).held & MODIFIER_BITS) await sleep(20, undefined, { signal });
      await this.#checkLock();
    };
    await released();
    await keyboard.write(text, released).finally(keyboard.restore.bind(keyboard));
  }

  async #throughWtype(text: string): Promise<void> {
    for (const piece of text.match(PIECE) ?? [])
      await typeWithWtype(this.#programs, piece, () => this.#checkLock());
  }

  async #throughPortal(text: string): Promise<void> {
    try {
      const remote = await (this.#remote ??= RemoteDesktop.start(this.#bus, {
        screen: false,
        tokenFile: this.#tokenFile,
      }));
      for (const chord of await this.chordsFor(text)) {
        await this.#checkLock();
        await remote.chord(chord);
      }
    } catch (error) {
      if (!(error instanceof ScreenLocked)) this.#remote = undefined;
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
