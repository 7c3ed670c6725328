/** Jarvis is in the middle of a reply, or has been paused in one. */
export type OwnSpeech = 'speaking' | 'paused' | undefined;

const PAUSE =
  /^(?:pause(?: (?:it|that|there|reading|speaking|for a (?:moment|second|minute)))?|(?:hold|hang) on|wait(?: a (?:moment|second|minute))?|(?:one|just a) (?:moment|second))$/;
const RESUME =
  /^(?:(?:resume|continue)(?: (?:it|that|reading|speaking))?|unpause|(?:go|carry|read) on|keep (?:going|reading|talking))$/;

/** A bare "pause" or "resume" is for the music, unless Jarvis itself is speaking or has been paused. */
export function orderToOwnSpeech(words: string, speech: OwnSpeech): 'pause' | 'resume' | undefined {
  if (speech === 'speaking') return PAUSE.test(words) ? 'pause' : undefined;
  return speech === 'paused' && RESUME.test(words) ? 'resume' : undefined;
}
