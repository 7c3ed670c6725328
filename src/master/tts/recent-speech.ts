import type { Sound } from '../../protocol/audio.ts';

/** Longer sentences are seldom said twice. */
const MAX_CHARACTERS = 60;
/** This is about half a minute of speech. */
const MAX_SAMPLES = 750_000;

/** Keeps the sound of the last few short sentences in memory, so that a fixed reply needn't be made again. */
export class RecentSpeech {
  /** The one that was used longest ago comes first. */
  readonly #sounds = new Map<string, Sound[]>();

  /** `voice` must differ whenever the same text would sound different. */
  async speak(
    text: string,
    voice: string,
    onSound: (sound: Sound) => void,
    synthesise: (onSound: (sound: Sound) => void) => Promise<void>,
  ): Promise<void> {
    if (text.length > MAX_CHARACTERS) return synthesise(onSound);
    const key = `${voice}\n${text}`;
    const known = this.#sounds.get(key);
    const sounds = known ?? [];
    if (known) for (const sound of known) onSound(sound);
    else
      await synthesise((sound) => {
        sounds.push(sound);
        onSound(sound);
      });
    this.#sounds.delete(key);
    this.#sounds.set(key, sounds);
    for (const oldest of this.#sounds.keys())
      if (this.#samples > MAX_SAMPLES) this.#sounds.delete(oldest);
  }

  get #samples(): number {
    return [...this.#sounds.values()].flat().reduce((sum, { samples }) => sum + samples.length, 0);
  }
}
