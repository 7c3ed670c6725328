import { globalShortcut } from 'electron';

export class Hotkey {
  readonly #onPress: () => void;
  #wanted: string | undefined;

  constructor(onPress: () => void) {
    this.#onPress = onPress;
  }

  bind(keys: string): 'bound' | 'unchanged' | 'refused' {
    if (keys === this.#wanted) return 'unchanged';
    this.#wanted = keys;
    globalShortcut.unregisterAll();
    try {
      return globalShortcut.register(keys, this.#onPress) ? 'bound' : 'refused';
    } catch {
      // Electron throws for a name that is no key.
      return 'refused';
    }
  }
}
