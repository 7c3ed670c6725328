import { randomUUID } from 'node:crypto';
import { sentencesOf } from '../../assistant/reply/sentences.ts';
import type { Status } from '../../assistant/status.ts';
import { chime } from '../../lib/audio/tones.ts';
import { explain } from '../../lib/errors.ts';
import type { Master } from '../../master/master.ts';
import type { Sound } from '../../protocol/audio.ts';
import type { AssistantEvent } from '../../protocol/events.ts';
import type { Audio } from '../audio.ts';
import type { SessionEvent } from '../session-types.ts';
import { Played } from './played.ts';
import { Speech } from './speech.ts';

export interface SpeakerParts {
  audio: Pick<Audio, 'play' | 'cue'>;
  master: Pick<Master, 'speak'>;
  playsCues: () => boolean;
  status: Status;
  dispatch: (event: SessionEvent) => void;
  emit: (event: AssistantEvent) => void;
}

/** The tones are pure and high, so that neither the detector nor the recogniser takes them for speech. */
const CUES = { listening: [1319, 1760], done: [1760, 1319] };
/** A cue is much shorter, but may have to wait for the output to open. */
const CUE_MS = 600;
/** After this long, "resume" more likely means the music. */
const RESUME_WITHIN_MS = 30 * 60_000;

/** Plays all of Jarvis's speech and cues. The session decides which speech is heard when. */
export class Speaker {
  readonly played = new Played();
  /** Identifies whoever was heard last: a speech's id, or the owner that `say` was given. */
  lastSpeaker: unknown;
  readonly #parts: SpeakerParts;
  readonly #speeches = new Map<string, Speech>();
  #paused: { speech: Speech; at: number } | undefined;

  constructor(parts: SpeakerParts) {
    this.#parts = parts;
  }

  find(id: string): Speech | undefined {
    return this.#speeches.get(id);
  }

  /** The speech can be found until `close`. */
  open(id: string, signal: AbortSignal, owner: unknown = id): Speech {
    const { audio, master, status, dispatch } = this.#parts;
    const speech = new Speech(
      {
        synthesise: (...request) => master.speak(...request),
        play: (sound, until, text) => {
          this.lastSpeaker = owner;
          return status.during('speaking', () =>
            audio.play(sound, until, this.played.track(sound, text)),
          );
        },
        onWantsToSpeak: dispatch.bind(null, { type: 'wants_to_speak', speech: id }),
        onSilent: dispatch.bind(null, { type: 'fell_silent', speech: id }),
      },
      signal,
    );
    this.#speeches.set(id, speech);
    return speech;
  }

  /** Cuts the speech off, and keeps it for `resume` even after it has been closed. */
  pause(id: string): void {
    const speech = this.#speeches.get(id);
    speech?.cutOff();
    this.#paused = speech && { speech, at: Date.now() };
  }

  get canResume(): boolean {
    return Date.now() - (this.#paused?.at ?? 0) < RESUME_WITHIN_MS;
  }

  /** Gives what the paused speech has left to say. A reply that is still arriving goes on by itself after that. */
  resume(): string {
    const { speech } = this.#paused ?? {};
    const rest = speech?.leftOver ?? '';
    speech?.goOn();
    this.#paused = undefined;
    return rest;
  }

  close(id: string): void {
    this.#speeches.get(id)?.cutOff();
    this.#speeches.delete(id);
  }

  /** Speaks outside any turn, after the sound if there is one. */
  async announce(
    text: string,
    signal = new AbortController().signal,
    { sound, owner }: { sound?: Sound; owner?: object } = {},
  ): ReturnType<Speech['finished']> {
    const id = randomUUID();
    const speech = this.open(id, signal, owner);
    if (sound) speech.say('', sound);
    for (const sentence of sentencesOf(text)) speech.say(sentence);
    return await this.#parts.status
      .during('speaking', () => speech.finished())
      .finally(this.close.bind(this, id));
  }

  /** Works like `announce`, but reports a failure as a notice and never rejects. */
  async say(text: string, signal?: AbortSignal, owner?: object): Promise<void> {
    await this.announce(text, signal, { owner }).catch((error: unknown) => {
      const why = `I can't speak. ${explain(error)}`;
      this.#parts.emit({ type: 'notice', level: 'problem', text: why });
    });
  }

  cue(name: keyof typeof CUES): void {
    if (!this.#parts.playsCues()) return;
    const now = performance.now();
    this.played.addCue({ from: now, to: now + CUE_MS });
    this.#parts.audio.cue(chime(CUES[name], 0.05, 0.1, 0.08));
  }
}
