import { globalShortcut } from 'electron';

/** Grabs one hotkey through X11. */
export class Hotkey {
  readonly #onPress: () => void;
  #wanted: string | undefined;
  #bound: string | undefined;

  constructor(onPress: () => void) {
    this.#onPress = onPress;
  }

  get bound(): string | undefined {
    return this.#bound;
  }

  /** Says whether the keys were newly refused. The earlier ones then stay bound. With no keys, it lets go. */
  bind(keys: string | undefined): { refused: boolean } {
    if (keys === this.#wanted) return { refused: false };
    this.#wanted = keys;
    if (this.#bound) globalShortcut.unregister(this.#bound);
    const candidates = keys === undefined ? [] : [keys, this.#bound];
    this.#bound = candidates.find((candidate) => candidate && this.#register(candidate));
    return { refused: this.#bound !== keys };
  }

  #register(keys: string): boolean {
    try {
      return globalShortcut.register(keys, this.#onPress);
    } catch {
      // Electron throws for a name that is not a key.
      return false;
    }
  }
}

/** Tries the keys, and lets go of them at once. */
export function canGrab(keys: string): boolean {
  if (globalShortcut.isRegistered(keys)) return true;
  const isFree = globalShortcut.register(keys, () => undefined);
  if (isFree) globalShortcut.unregister(keys);
  return isFree;
}
