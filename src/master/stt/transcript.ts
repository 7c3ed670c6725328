/** Recognisers write captions for sound that isn't speech, such as [BLANK_AUDIO], (wind), *cough* and music notes. */
const CAPTION = /\[[^\]]*\]|\([^)]*\)|\*[^*]*\*|[♪♫]/g;

/** Gives the words of a transcript, or "" when it has none. */
export function wordsOf(transcript: string): string {
  const words = transcript.replace(CAPTION, ' ').replace(/\s+/g, ' ').trim();
  return /[\p{L}\p{N}]/u.test(words) ? words : '';
}

/** Where text ends by repeating a phrase three times or more, this keeps the phrase once. */
export function withoutLoop(text: string): string {
  const [, before = text, phrase = ''] = /^(.*?)(\S.*? )\2{2,}/su.exec(`${text} `) ?? [];
  return (before + phrase).trim();
}
