import type { Sound } from '../../protocol/audio.ts';
import type { Provider } from '../provider.ts';

export interface Speaking {
  language: string;
  /** This gets the sound in order, in one piece or in many, at whatever rate the voice has. */
  onSound: (sound: Sound) => void;
  signal?: AbortSignal;
}

/** This is the port for text to speech. */
export interface TextToSpeech extends Provider {
  /** Makes the sound of about one sentence, and resolves after its last piece. A failure is a `Problem`. */
  speak(text: string, speaking: Speaking): Promise<void>;
  /** This is called at start-up, so that the first reply isn't slower than the others. */
  warm?(): Promise<void>;
}
