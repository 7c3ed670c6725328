import type { Provider } from '../provider.ts';

export interface Listening {
  language: string;
  /** A hint is text that makes its own words likelier. A provider may ignore it. */
  hint?: string;
  signal?: AbortSignal;
}

/** This is the port for speech to text. */
export interface SpeechToText extends Provider {
  /**
   * Takes one or more stretches of speech at `HEARING_RATE`, each of at most 28 s, and gives their text as
   * one. The master removes captions such as "[BLANK_AUDIO]". A failure is a `Problem`.
   */
  recognise(spans: Float32Array[], listening: Listening): Promise<string>;
  /** This is called when the user starts to speak, so that loading doesn't delay the answer. */
  warm?(): Promise<void>;
}
