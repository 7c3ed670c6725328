/** What recognisers write for sound that isn't speech: [BLANK_AUDIO], (wind), *cough*, music notes. */
const CAPTION = /\[[^\]]*\]|\([^)]*\)|\*[^*]*\*|[♪♫]/g;

/** The words of a transcript, or "" when it has none. */
export function wordsOf(transcript: string): string {
  const words = transcript.replace(CAPTION, ' ').replace(/\s+/g, ' ').trim();
  return /[\p{L}\p{N}]/u.test(words) ? words : '';
}

/** Text that ends by repeating a phrase three times or more, with that phrase once. */
export function withoutLoop(text: string): string {
  const [, before = text, phrase = ''] = /^(.*?)(\S.*? )\2{2,}/su.exec(`${text} `) ?? [];
  return (before + phrase).trim();
}
