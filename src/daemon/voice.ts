import type { Master } from '../master/master.ts';
import type { Sound } from '../protocol/audio.ts';
import type { AssistantEvent } from '../protocol/events.ts';
import { explain } from '../system/errors.ts';
import { sentencesOf } from '../voice/sentences.ts';
import { Speech } from '../voice/speech.ts';
import { recordUtterance, type OpenMicrophone } from '../voice/utterance.ts';
import type { Status } from './status.ts';

export interface Audio {
  openMicrophone(signal: AbortSignal): Promise<OpenMicrophone>;
  /** Queues sound behind what already plays, and resolves once it has been heard or stopped. */
  play(sound: Sound, signal: AbortSignal): Promise<void>;
}

export interface VoiceParts {
  audio: Audio;
  master: Pick<Master, 'detectVoice' | 'transcribe' | 'speak'>;
  status: Status;
  emit: (event: AssistantEvent) => void;
}

/** Jarvis's ear and mouth. */
export class Voice {
  readonly #parts: VoiceParts;
  #listening: AbortController | undefined;
  #speaking = new AbortController();

  constructor(parts: VoiceParts) {
    this.#parts = parts;
  }

  /** Stops speaking and hears one utterance. Does nothing while it already listens. */
  listen(onWords: (words: string) => void): void {
    if (this.#listening) return;
    const listening = (this.#listening = new AbortController());
    void this.#hear(listening.signal, onWords)
      .catch((error: unknown) => {
        if (listening.signal.aborted) return;
        this.#parts.emit({ type: 'notice', level: 'problem', text: explain(error) });
        this.say(explain(error));
      })
      .finally(() => {
        if (this.#listening === listening) this.#listening = undefined;
      });
    this.hush();
  }

  stopListening(): void {
    this.#listening?.abort();
    this.#listening = undefined;
  }

  /** A reply that is spoken until `signal` fires or Jarvis is hushed. */
  speech(signal?: AbortSignal): Speech {
    const { audio, master, status } = this.#parts;
    return new Speech(
      {
        synthesise: (sentence, until) => master.speak(sentence, until),
        play: (sound, until) => status.during('speaking', () => audio.play(sound, until)),
      },
      AbortSignal.any(signal ? [signal, this.#speaking.signal] : [this.#speaking.signal]),
    );
  }

  say(text: string): void {
    const speech = this.speech();
    for (const sentence of sentencesOf(text)) speech.say(sentence);
    this.#parts.status
      .during('speaking', () => speech.finished())
      .catch((error: unknown) => {
        const text = `I can't speak. ${explain(error)}`;
        this.#parts.emit({ type: 'notice', level: 'problem', text });
      });
  }

  /** A sound and then words, outside any turn. */
  async announce(sound: Sound, text: string, signal: AbortSignal): Promise<void> {
    const speech = this.speech(signal);
    await this.#parts.status.during('speaking', async () => {
      const playing = this.#parts.audio.play(sound, signal);
      for (const sentence of sentencesOf(text)) speech.say(sentence);
      await Promise.all([playing, speech.finished()]);
    });
  }

  hush(): void {
    this.#speaking.abort();
    this.#speaking = new AbortController();
  }

  #hear(signal: AbortSignal, onWords: (words: string) => void): Promise<void> {
    const { audio, master, status, emit } = this.#parts;
    const record = async (): Promise<Sound | undefined> =>
      recordUtterance(await audio.openMicrophone(signal), (samples, fresh) =>
        master.detectVoice(samples, fresh),
      );
    // "Listening" goes first and "thinking" spans it, so that the state never dips to idle between.
    const recording = status.during('listening', record);
    return status.during('thinking', async () => {
      const sound = await recording;
      const words = sound && (await master.transcribe(sound, signal));
      signal.throwIfAborted();
      if (words) onWords(words);
      else emit({ type: 'notice', level: 'info', text: "I didn't hear anything." });
    });
  }
}
