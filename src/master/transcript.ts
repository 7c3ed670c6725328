/** What recognisers write for sound that isn't speech: [BLANK_AUDIO], (wind), *cough*, music notes. */
const CAPTION = /\[[^\]]*\]|\([^)]*\)|\*[^*]*\*|[♪♫]/g;

/** The words of a transcript, or "" when it has none. */
export function wordsOf(transcript: string): string {
  const words = transcript.replace(CAPTION, ' ').replace(/\s+/g, ' ').trim();
  return /[\p{L}\p{N}]/u.test(words) ? words : '';
}
