/** Matches text in brackets or between asterisks, unless it is joined to a word, as in "f(x)" and "2*3*4". */
const ENCLOSED = /(?<![\p{L}\p{N}*])(?:\[[^\]]*\]|\([^)]*\)|\*+[^\s*][^*]*\*+)(?![\p{L}\p{N}])/gu;
const MUSIC_NOTES = /[♪♫]/g;
/** Recognisers write captions with these words for sound that isn't speech. */
const SOUND =
  'blank|silence|pause|inaudible|indistinct|unintelligible|crosstalk|static|noises?|music|applause|laughter|footsteps|wind|' +
  'thunder|sirens?|chatter|musi(?:k|que|ca)|música|музыка|applaus\\p{L}*|aplausos|rires?|risas|lachen|' +
  '(?:laugh|chuckl|giggl|cough|sigh|sneez|sniff|sniffl|gasp|groan|grunt|yawn|breath|inhal|exhal|mumbl|whisper|scream|cheer|' +
  'clap|clapp|beep|buzz|click|bark|chirp|rustl|humm|whistl|knock|chim|sobb)(?:e|e?s|ing)?';
/** Matches the whole of a caption, such as "coughs", "upbeat music", "door closes" or "speaking in French". */
const CAPTION = new RegExp(
  `^(?:(?!(?:the|an?|my|your|no|not|with|without|and|or|for|to|of|in|i|just|only) )\\p{L}+ ){0,2}(?:${SOUND})(?: \\p{L}+(?:ing|ly|s))?$|` +
    '^(?:no (?:audio|speech|sound)|blank audio|clears? throat|clearing throat|foreign(?: language)?|speak(?:s|ing) (?:in )?.+|' +
    '(?:door|phone|bell|engine|keyboard|dog|baby|birds?|water|rain|crowd|audience|car|alarm) \\p{L}+(?:ing|s)|typing|singing|crying)$',
  'iu',
);

/** Gives the words of a transcript, or "" when it has none. */
export function wordsOf(transcript: string): string {
  // Nobody says only an aside, so brackets with no words outside them hold a caption, unless they hold a sum.
  if (!/\p{L}/u.test(transcript.replace(ENCLOSED, '')) && !/\p{N}/u.test(transcript)) return '';
  return transcript
    .replace(ENCLOSED, (enclosed) => (isCaption(enclosed) ? ' ' : enclosed))
    .replace(MUSIC_NOTES, ' ')
    .replace(/\s+/g, ' ')
    .trim();
}

function isCaption(enclosed: string): boolean {
  const isTag = /^\[[A-Z]+(?:_[A-Z]+)+\]$/.test(enclosed);
  return isTag || CAPTION.test(enclosed.replace(/[[\]()*.!]/g, '').trim());
}

/** Where text ends by repeating a phrase three times or more, this keeps the phrase once. */
export function withoutLoop(text: string): string {
  const [, before = text, phrase = ''] = /^(.*?)(\S.*? )\2{2,}/su.exec(`${text} `) ?? [];
  return (before + phrase).trim();
}
