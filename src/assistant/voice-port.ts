// A turn uses the voice through these types. The voice folder implements them, and a headless Jarvis has no voice.
import type { Answer, Confirmation } from '../protocol/requests.ts';

export type Listening = 'no' | 'for a follow-up' | 'for the answer';

/** Speaks one turn's reply. It waits for the speaker to be free, so two replies are never heard at once. */
export interface TurnSpeech {
  say(words: string): void;
  /** Drops what has yet to be heard, because it is no longer true. */
  dropUnspoken(): void;
  toolStarted(): void;
  /** What is said from here on is a new paragraph, and is spoken even if the last one was cut off. */
  toolsFinished(): void;
  /** This is true once the user has begun to hear what was said after the last tool. */
  readonly isAnswering: boolean;
  /** Resolves when nothing is left to say. Rejects if it couldn't be spoken. */
  finished(): Promise<'heard' | 'cut off'>;
  /** The turn is over. If Jarvis listens, the user can go on without calling it again. */
  end(listening: Listening): Promise<void>;
}

/** Lets the user answer a dialog by voice, until the signal that it was opened with fires. */
export interface SpokenDialog {
  shown: () => void;
  /** Speaks the question aloud, even if the request that led to it was typed. */
  askAloud: () => void;
  answer: Promise<Answer>;
}

/** The question is asked aloud if its turn has a spoken reply, or its job was started by voice. */
export type OpenSpokenDialog = (
  confirmation: Confirmation,
  asker: { speech?: TurnSpeech; beganAloud?: boolean },
  signal: AbortSignal,
) => SpokenDialog | undefined;
