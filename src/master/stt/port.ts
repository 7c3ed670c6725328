import type { Transcript } from '../../protocol/worker.ts';
import type { Provider } from '../provider.ts';

export interface Listening {
  language: string;
  /** A hint is text that makes its own words likelier. A provider may ignore it. */
  hint?: string;
  /** These are the user's own words. They are for a recogniser on this machine, and are sent to no server. */
  vocabulary?: string[];
  /** The words are only for show while the speaker goes on, so they may be read less exactly. */
  isPartial?: boolean;
  signal?: AbortSignal;
}

/** This is the port for speech to text. */
export interface SpeechToText extends Provider {
  /**
   * Takes one or more stretches of speech at `HEARING_RATE`, each of at most 28 s, and gives their text as
   * one. The master removes captions such as "[BLANK_AUDIO]". A failure is a `Problem`.
   */
  recognise(spans: Float32Array[], listening: Listening): Promise<string>;
  /** Reads one stretch of a recording, with the times of its words if it knows them. Unclear speech is marked, and is no failure. */
  recogniseInDetail?(span: Float32Array, listening: Listening): Promise<Transcript>;
  /** Tells whether it is worth giving it an utterance again and again as it grows, since it reads only what is new for partial words. */
  keepsUp?(): boolean;
  /** Downloads the best model, for which `localModel` may be only a stand-in. */
  fetchBest?(): Promise<void>;
  /** This is called when the user starts to speak, so that loading doesn't delay the answer. */
  warm?(): Promise<void>;
}
