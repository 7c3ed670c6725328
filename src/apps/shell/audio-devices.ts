import type { ChosenDevices, FoundDevices } from '../../protocol/audio.ts';

export interface DeviceListeners {
  onFound: (devices: FoundDevices) => void;
  onNotice: (text: string) => void;
}

/** Remembers which microphone and speaker the user chose, and tells them once when either is unplugged. */
export class AudioDevices {
  readonly #listeners: DeviceListeners;
  #chosen: ChosenDevices = {};
  readonly #missing: ChosenDevices = {};

  constructor(listeners: DeviceListeners) {
    this.#listeners = listeners;
  }

  get chosen(): ChosenDevices {
    return this.#chosen;
  }

  /** Gives whether the choice is a new one. */
  choose({ microphone, speaker }: ChosenDevices): boolean {
    const isNew = microphone !== this.#chosen.microphone || speaker !== this.#chosen.speaker;
    this.#chosen = { microphone, speaker };
    return isNew;
  }

  update(found: FoundDevices): void {
    this.#listeners.onFound(found);
    for (const kind of ['microphone', 'speaker'] as const) {
      const name = this.#chosen[kind];
      const missing = name === undefined || found[kind].includes(name) ? undefined : name;
      // With no device at all there is no default to use, and whatever needs one says so.
      if (missing && missing !== this.#missing[kind] && found[kind].length > 0)
        this.#listeners.onNotice(
          `The ${kind} "${missing}" isn't plugged in, so I use the default one until it is back.`,
        );
      this.#missing[kind] = missing;
    }
  }
}
