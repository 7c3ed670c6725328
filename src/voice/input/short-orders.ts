import type { QuickRecogniser } from '../../master/stt/quick-recogniser.ts';
import { FRAME_MS } from '../../protocol/constants.ts';
import type { Utterance } from './utterance.ts';

/** A shorter sound is more likely a scrap of echo, and a longer one has words enough to be understood. */
const VOICED_MS = { least: 250, most: 900 };
const PRIMED = {
  windowSeconds: 4,
  maxTokens: 6,
  hasWords: true,
  hint: 'Pause. Stop. Hold on. Resume.',
};
/** The end of Jarvis's last word may be read as a letter or two before the user's. */
const AFTER_A_SCRAP = /^\p{L}{1,2}\p{P}? (pause|stop|hold on)\p{P}*$/iu;
const ORDER = /^(pause|stop|hold on)\b/i;

/**
 * A word said over Jarvis has no context and some echo in it, and the main recogniser then takes "pause" for "doors" or
 * for nothing. A small Whisper can be primed with the few words that are likely, so it gets a second look.
 */
export async function shortOrderIn(
  firstReading: string,
  utterance: Utterance,
  quick: Pick<QuickRecogniser, 'spot'>,
): Promise<string | undefined> {
  const order = AFTER_A_SCRAP.exec(firstReading)?.[1];
  if (order) return order;
  const voicedMs = utterance.voiced.length * FRAME_MS;
  if (voicedMs < VOICED_MS.least || voicedMs > VOICED_MS.most) return undefined;
  const [sound = new Float32Array()] = utterance.closeSpans();
  return ORDER.exec((await quick.spot(sound, PRIMED)).text)?.[0];
}
