import { z } from 'zod';
import type { SoundServer } from '../../platform/sound/sound.ts';
import type { Facts } from '../../store/facts.ts';

/** On the sound server's volume scale, this share gives about a tenth of the amplitude. */
const SHARE = 0.45;
/** This is longer than the gaps within a turn, so that music doesn't keep going up and down. */
const RELEASE_MS = 400;

const Ducked = z.array(
  z.object({ application: z.string(), from: z.array(z.number()), to: z.array(z.number()) }),
);

/**
 * Turns other applications down while Jarvis listens or speaks. What it lowered is stored first, since the
 * sound server remembers an application's volume even past a crash of ours or the end of its stream.
 */
export class Ducker {
  readonly #sound: SoundServer;
  readonly #facts: Facts;
  /** Holds the ids of the streams that are turned down now. */
  readonly #lowered = new Set<string>();
  #ducking = false;
  #releasing: NodeJS.Timeout | undefined;
  #queue = Promise.resolve();

  constructor(sound: SoundServer, facts: Facts) {
    this.#sound = sound;
    this.#facts = facts;
  }

  set(ducking: boolean): void {
    // Something may have begun to play since the last turn, even if that one's ducking still holds.
    const isNewTurn = !this.#ducking || this.#releasing !== undefined;
    clearTimeout(this.#releasing);
    this.#releasing = ducking
      ? undefined
      : setTimeout(() => void this.restore(), RELEASE_MS).unref();
    if (ducking && isNewTurn) void this.#inTurn(true, () => this.#duck());
  }

  restore(): Promise<void> {
    clearTimeout(this.#releasing);
    return this.#inTurn(false, () => this.#restore());
  }

  #inTurn(ducking: boolean, work: () => Promise<void>): Promise<void> {
    this.#ducking = ducking;
    // Errors are ignored, because a missing pactl only means that nothing is turned down.
    return (this.#queue = this.#queue.then(work).catch(() => undefined));
  }

  async #duck(): Promise<void> {
    if (this.#lowered.size === 0) await this.#restore();
    for (const { id, application, volume: from } of await this.#sound.playing()) {
      if (this.#lowered.has(id)) continue;
      this.#lowered.add(id);
      const to = from.map((level) => Math.round(level * SHARE));
      this.#facts.set('ducked', JSON.stringify([...this.#ducked(), { application, from, to }]));
      // A stream that has just ended mustn't keep the others from being turned down.
      await this.#sound.setStreamVolume(id, to).catch(() => undefined);
    }
  }

  /** A stream that has gone stays on the list, for when its application plays again. */
  async #restore(): Promise<void> {
    this.#lowered.clear();
    const ducked = this.#ducked();
    if (ducked.length === 0) return;
    const streams = await this.#sound.streams();
    for (const { id, application, volume } of streams) {
      // A volume that the user has changed since is left as they set it.
      const entry = ducked.find(
        (one) =>
          one.application === application &&
          one.to.every((level, at) => Math.abs(level - (volume[at] ?? 0)) < 100),
      );
      if (entry) await this.#sound.setStreamVolume(id, entry.from);
    }
    this.#facts.set(
      'ducked',
      JSON.stringify(
        ducked.filter((one) => !streams.some(({ application }) => application === one.application)),
      ),
    );
  }

  #ducked(): z.infer<typeof Ducked> {
    return Ducked.parse(JSON.parse(this.#facts.get('ducked') ?? '[]'));
  }
}
