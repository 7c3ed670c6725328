import { HEARING_RATE } from '../../protocol/constants.ts';

/** "Yes" is left out, since a doubtful sound must never be nudged into approving something. */
const SHORT_COMMANDS = ['stop', 'pause', 'hold on', 'resume', 'cancel', 'next', 'set an alarm'];
/** This is about a second of speech, with the quiet around it. */
const SHORT_SAMPLES = 1.8 * HEARING_RATE;

/** Gives the commands to favour in this sound. A word said alone has no context to tell "pause" from "paws". */
export function shortCommandsFor(
  spans: Float32Array[],
  language: string,
  commands = language === 'en' ? SHORT_COMMANDS : [],
): string[] {
  const samples = spans.reduce((sum, { length }) => sum + length, 0);
  return samples <= SHORT_SAMPLES ? commands : [];
}
