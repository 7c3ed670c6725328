import { explain } from '../../lib/errors.ts';
import type { Log } from '../../lib/log.ts';
import { watchName } from '../../platform/dbus/name-watch.ts';
import { PORTAL_NAME } from '../../platform/dbus/portal.ts';
import type { Desktop } from '../../platform/desktop.ts';
import { isWayland } from '../../lib/detect-desktop.ts';
import { GNOME_PORTAL_NAME } from '../../platform/input/gnome-shortcuts.ts';
import { isTakenByGnome, openShortcutSettings } from '../../platform/input/shortcut-settings.ts';
import { ShortcutsDeclined, type Shortcut } from '../../platform/input/shortcuts.ts';
import { untilKeysAreUp } from '../../platform/x11/held-keys.ts';
import type { News } from '../../protocol/events.ts';
import type { HotkeyKeys, HotkeyName, HotkeyStatus } from '../../protocol/hotkeys.ts';
import type { Settings } from '../../settings/schema.ts';
import type { Assistant } from './assistant.ts';

/** A held key starts to repeat within this time. A later press is a new one, whose release the desktop lost. */
const REPEAT_MS = 1100;
/** A compositor starts one command for a press and one for its release. After a quick tap, the second may start this much sooner. */
const OVERTAKING_MS = 1000;

const NO_KEYS =
  'The desktop has given Jarvis no hotkey. See how to set one in Settings, under Hotkeys, or run "jarvis doctor".';

export interface HotkeysParts {
  assistant: Pick<Assistant, 'press' | 'dictate' | 'release'>;
  desktop: Pick<Desktop, 'detected' | 'session' | 'programs' | 'bindShortcuts'>;
  settings: { readonly current: Settings };
  emit: (event: News) => void;
  log: Log;
}

/** Tells the shell which keys to grab through X11, and which to name in the HUD when the portal has them. */
type TellShell = (keys: { grab: HotkeyKeys; shown?: string }) => void;

/** Binds the two hotkeys in the way that the desktop allows, and turns their presses and releases into commands. */
export class Hotkeys {
  readonly #parts: HotkeysParts;
  #tellShell: TellShell | undefined;
  #canGrab: ((keys: string) => Promise<boolean>) | undefined;
  #configure: (() => Promise<unknown>) | undefined;
  #paused = false;
  #binding = { wanted: '', abort: new AbortController() };
  #fromPortal: HotkeyKeys = {};
  #portalState: HotkeyStatus['portal'];
  #held: { name: HotkeyName; since: number; lastAt: number } | undefined;
  /** A press from before this time has had its release already. */
  #releasedUntil = 0;
  #repeatsEnd: NodeJS.Timeout | undefined;
  /** The shell has grabbed these keys. */
  grabbed: HotkeyKeys = {};

  constructor(parts: HotkeysParts) {
    this.#parts = parts;
  }

  /** There is none when Jarvis runs with no shell. */
  get status(): HotkeyStatus | undefined {
    if (!this.#tellShell) return undefined;
    return this.#portalHasKeys
      ? { through: 'portal', keys: this.#fromPortal }
      : { through: 'x11', keys: this.grabbed, portal: this.#portalState };
  }

  start(tellShell: TellShell, canGrab: (keys: string) => Promise<boolean>): void {
    const { detected, session } = this.#parts.desktop;
    this.#tellShell = tellShell;
    this.#canGrab = canGrab;
    this.followSettings();
    if (!isWayland(detected)) return;
    // A portal that starts late, or starts again, knows nothing of the keys. One that has died comes back only when it is called.
    const renew = (): void => {
      if (this.#portalHasKeys) this.#bind();
    };
    watchName(session, PORTAL_NAME, this.#bind.bind(this), renew).catch(() => undefined);
    if (detected.isGnome)
      watchName(session, GNOME_PORTAL_NAME, renew, renew).catch(() => undefined);
  }

  /** Has the desktop put its question about the keys once more. */
  askAgain(): void {
    if (this.#tellShell) this.#bind();
  }

  /** Lets go of the keys while the user records a new hotkey, so that the window sees them and they start nothing. */
  pause(paused: boolean): void {
    if (paused === this.#paused) return;
    this.#paused = paused;
    this.#sendKeys();
  }

  /** Tells whether another program has these keys, as far as that can be known before they are bound. */
  async isTaken(keys: string): Promise<boolean> {
    const { detected, programs } = this.#parts.desktop;
    if (isWayland(detected)) return detected.isGnome && isTakenByGnome(programs, keys);
    return (await this.#canGrab?.(keys)) === false;
  }

  /** Opens the portal's dialog or, where it has none, the desktop's own settings. */
  async openDesktopSettings(): Promise<void> {
    const { desktop } = this.#parts;
    const openSettings = (): Promise<void> =>
      openShortcutSettings(desktop.detected, desktop.programs);
    // A desktop's half of the portal may be older than the portal itself.
    await (this.#configure?.().catch(openSettings) ?? openSettings());
  }

  followSettings(): void {
    if (this.#tellShell && JSON.stringify(this.#wanted) !== this.#binding.wanted) this.#bind();
  }

  /** Takes a press of keys that the shell has grabbed. X11 tells a grab's release only to those who ask. */
  pressGrabbed(name: HotkeyName): void {
    const { x11Display } = this.#parts.desktop.detected;
    const at = Date.now();
    // On a busy machine the answer comes late, which mustn't turn a tap into a hold.
    if (this.press(name, at) && x11Display)
      void untilKeysAreUp(x11Display)
        .catch(() => undefined)
        .then((seenAt = at) => {
          this.release(seenAt);
        });
  }

  /** Gives false for a repeat of a held key, and in a pause. Commands that a compositor runs may arrive out of order, so they bring their time. */
  press(name: HotkeyName, at = Date.now()): boolean {
    const { assistant, emit } = this.#parts;
    if (this.#paused) return false;
    if (this.#held?.name === name && at - this.#held.lastAt < REPEAT_MS) {
      this.#held.lastAt = at;
      return false;
    }
    const isHeld = at >= this.#releasedUntil;
    this.#releasedUntil = Math.min(this.#releasedUntil, at);
    this.#held = isHeld ? { name, since: at, lastAt: at } : undefined;
    try {
      if (name === 'listen') assistant.press(isHeld);
      else assistant.dictate(isHeld);
    } catch (error) {
      emit({ type: 'notice', level: 'problem', text: explain(error) });
    }
    return true;
  }

  release(at = Date.now()): void {
    clearTimeout(this.#repeatsEnd);
    if (this.#held) this.#parts.assistant.release(at - this.#held.since);
    this.#releasedUntil = this.#held ? at : at + OVERTAKING_MS;
    this.#held = undefined;
  }

  /** GNOME tells of no release if a modifier is let go first. But it repeats a held key, so the last repeat marks the release. */
  #releaseWhenRepeatsEnd(): void {
    const held = this.#held;
    if (!held) return;
    const { lastAt } = held;
    clearTimeout(this.#repeatsEnd);
    this.#repeatsEnd = setTimeout(() => {
      if (this.#held === held) this.release(lastAt);
    }, REPEAT_MS).unref();
  }

  get #wanted(): Required<HotkeyKeys> {
    const { hotkey, dictation_hotkey: dictate } = this.#parts.settings.current;
    return { listen: hotkey, dictate };
  }

  get #portalHasKeys(): boolean {
    return Object.keys(this.#fromPortal).length > 0;
  }

  #bind(): void {
    const { desktop, log } = this.#parts;
    const wanted = this.#wanted;
    this.#binding.abort.abort();
    const abort = new AbortController();
    this.#binding = { wanted: JSON.stringify(wanted), abort };
    if (!isWayland(desktop.detected)) {
      this.#onBound({});
      return;
    }
    const shortcut = (name: HotkeyName, description: string): Shortcut => ({
      description,
      keys: wanted[name],
      onDown: () => {
        this.press(name);
        if (desktop.detected.isGnome) this.#releaseWhenRepeatsEnd();
      },
      onUp: () => {
        this.release();
      },
    });
    this.#fromPortal = {};
    this.#configure = undefined;
    this.#portalState = 'asking';
    desktop
      .bindShortcuts({
        shortcuts: {
          listen: shortcut('listen', 'Talk to Jarvis'),
          dictate: shortcut('dictate', 'Dictate'),
        },
        onBound: (keys) => {
          this.#onBound(keys, 'unassigned');
        },
        onConfigurable: (configure) => (this.#configure = configure),
        signal: abort.signal,
      })
      .catch((error: unknown) => {
        if (abort.signal.aborted) return;
        log.info({ err: error }, 'no shortcuts through the portal');
        this.#onBound({}, error instanceof ShortcutsDeclined ? 'declined' : undefined);
      });
  }

  #sendKeys(): void {
    // KWin gives a key to both the portal and an X11 grab, which would make two presses of one.
    const grabs = !this.#paused && !this.#portalHasKeys && this.#portalState !== 'asking';
    this.#tellShell?.({ grab: grabs ? this.#wanted : {}, shown: this.#fromPortal.listen });
  }

  #onBound(keys: HotkeyKeys, whyNone?: HotkeyStatus['portal']): void {
    const { desktop, emit } = this.#parts;
    this.#fromPortal = keys;
    this.#portalState = whyNone;
    this.#sendKeys();
    // Hyprland never reports keys, since they are set in its own file.
    if (!whyNone || keys.listen || desktop.detected.hyprlandSocket) return;
    const taken = `The desktop didn't give Jarvis ${this.#wanted.listen}, which may be taken. Choose another hotkey in Settings, under Hotkeys.`;
    emit({ type: 'notice', level: 'problem', text: this.#portalHasKeys ? taken : NO_KEYS });
  }
}
