import { chime } from '../../lib/audio/tones.ts';
import type { Master } from '../../master/master.ts';
import type { Captured, Sound, Sounded } from '../../protocol/audio.ts';
import type { AssistantEvent } from '../../protocol/events.ts';
import type { Settings } from '../../settings/schema.ts';
import { explain } from '../../lib/errors.ts';
import { Played } from './played.ts';
import { sentencesOf } from '../../assistant/reply/sentences.ts';
import { Speech } from './speech.ts';
import type { Status } from '../../assistant/status.ts';

/** The shell's devices. */
export interface Audio {
  /** The microphone closes when `frames` is left, or when the signal fires. */
  openMicrophone(
    signal: AbortSignal,
  ): Promise<{ device: string; frames: AsyncIterable<Captured[]> }>;
  /** Whether frames are wanted at once, and through the echo canceller too. Idle listening does without both. */
  pace(prompt: boolean): void;
  /** Queues sound behind what already plays, and resolves once it has been heard or stopped. */
  play(sound: Sound, signal: AbortSignal, onSounded: (stretch: Sounded) => void): Promise<void>;
  /** Plays at once, beside anything else. */
  cue(sound: Sound): void;
  pause(paused: boolean): void;
}

export interface VoiceParts {
  audio: Audio;
  master: Pick<Master, 'speak'>;
  settings: { readonly current: Settings };
  status: Status;
  emit: (event: AssistantEvent) => void;
}

/** Pure and high, so that neither the detector nor the recogniser takes them for speech. */
const CUES = { listening: [1319, 1760], done: [1760, 1319] };
/** A cue is much shorter, but may have to wait for the output to open. */
const CUE_MS = 600;

/** Jarvis's mouth. */
export class Voice {
  readonly played = new Played();
  readonly #parts: VoiceParts;
  #hushed = new AbortController();
  #playing = 0;
  #paused = false;

  constructor(parts: VoiceParts) {
    this.#parts = parts;
  }

  get speaking(): boolean {
    return this.#playing > 0;
  }

  /** A reply that is spoken until `signal` fires or Jarvis is hushed. */
  speech(signal?: AbortSignal): Speech {
    const synthesise: Master['speak'] = (...args) => this.#parts.master.speak(...args);
    return new Speech(
      { synthesise, play: this.#play },
      AbortSignal.any(signal ? [signal, this.#hushed.signal] : [this.#hushed.signal]),
    );
  }

  /** Never rejects. */
  say(text: string, signal?: AbortSignal): Promise<void> {
    return this.announce(undefined, text, signal).catch((error: unknown) => {
      this.#parts.emit({
        type: 'notice',
        level: 'problem',
        text: `I can't speak. ${explain(error)}`,
      });
    });
  }

  /** A sound and then words, outside any turn. */
  async announce(
    sound: Sound | undefined,
    text: string,
    signal = this.#hushed.signal,
  ): Promise<void> {
    const speech = this.speech(signal);
    await this.#parts.status.during('speaking', async () => {
      const playing = sound && this.#play(sound, signal, '');
      for (const sentence of sentencesOf(text)) speech.say(sentence);
      await Promise.all([playing, speech.finished()]);
    });
  }

  cue(name: keyof typeof CUES): void {
    if (!this.#parts.settings.current.cues) return;
    const now = performance.now();
    this.played.addCue({ from: now, to: now + CUE_MS });
    this.#parts.audio.cue(chime(CUES[name], 0.05, 0.1, 0.08));
  }

  /** Holds all speech, also what is yet to come, until `resume`. */
  pause(): void {
    this.#setPaused(true);
  }

  resume(): void {
    this.#setPaused(false);
  }

  hush(): void {
    this.#hushed.abort();
    this.#hushed = new AbortController();
  }

  #setPaused(paused: boolean): void {
    if (paused !== this.#paused) this.#parts.audio.pause((this.#paused = paused));
  }

  readonly #play = async (sound: Sound, signal: AbortSignal, text: string): Promise<void> => {
    const { audio, status } = this.#parts;
    this.#playing++;
    await status.during('speaking', () =>
      audio.play(sound, signal, this.played.track(sound, text)).finally(() => this.#playing--),
    );
  };
}
