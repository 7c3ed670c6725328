import type { Sound } from '../../protocol/audio.ts';

/** After this much quiet the output is closed, so that the sound card can sleep. */
const RELEASE_MS = 10_000;
/** Sound scheduled for this very moment would lose its start. */
const LEAD_SECONDS = 0.02;

/** Plays sounds one after another, with no gap. */
export class Speaker {
  readonly #playing = new Set<AudioBufferSourceNode>();
  #context: AudioContext | undefined;
  #freeAt = 0;
  #release: number | undefined;

  play({ samples, rate }: Sound, onEnded: () => void): void {
    clearTimeout(this.#release);
    // At the sound's own rate, Chromium's good resampler does the work and not Web Audio's linear one.
    const context = (this.#context ??= new AudioContext({ sampleRate: rate, latencyHint: 0.04 }));
    const buffer = new AudioBuffer({ length: samples.length, sampleRate: rate });
    buffer.getChannelData(0).set(samples);
    const source = new AudioBufferSourceNode(context, { buffer });
    source.connect(context.destination);
    source.onended = () => {
      this.#playing.delete(source);
      if (this.#playing.size === 0) this.#releaseSoon();
      onEnded();
    };
    const start = Math.max(this.#freeAt, context.currentTime + LEAD_SECONDS);
    source.start(start);
    this.#playing.add(source);
    this.#freeAt = start + buffer.duration;
  }

  hush(): void {
    for (const source of this.#playing) source.stop();
    this.#freeAt = 0;
  }

  #releaseSoon(): void {
    this.#release = setTimeout(() => {
      void this.#context?.close();
      this.#context = undefined;
      this.#freeAt = 0;
    }, RELEASE_MS);
  }
}
