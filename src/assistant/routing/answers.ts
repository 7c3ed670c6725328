const YES =
  'yes|yeah|yep|yup|sure|ok|okay|go ahead|do it|allow|allow it|confirm|confirmed|approved?|please do';
const NO = "no|nope|don't|do not|don't do (it|that)|cancel|deny|refuse|leave it|not now";
/** Lists every word and phrase that can be an answer, as the choices of a regular expression. */
export const ANSWER_WORDS = `${YES}|${NO}`;
const only = (words: string): RegExp =>
  new RegExp(`^(please )?(${words})( (${words}|please|thanks|thank you))*$`);

/** Finds a yes or a no with nothing else to it. "Yes, but not that one" is neither, and "yes?" is no yes. */
export function answerIn(text: string): 'yes' | 'no' | undefined {
  const words = text
    .toLowerCase()
    .replaceAll('’', "'")
    .replace(/[.,!?]/g, '')
    .trim();
  if (only(NO).test(words)) return 'no';
  return only(YES).test(words) && !/\?|\.\.\./.test(text) ? 'yes' : undefined;
}

/** Matches words that hold nothing but these phrases and the hesitations around them. */
const nothingBut = (phrases: string): RegExp => {
  const aside = 'actually|oh|ah|um+|uh+|er+|hm+|well|sorry|no|ok|okay|just|please|you know what';
  return new RegExp(
    `^(?:(?:${aside}) )*(?:${phrases})(?: (?:${phrases}|${aside}|then|now|for now|after all|thanks))*$`,
  );
};
const MOMENT = '(?:a|1|2) (?:sec|second|moment|minute|mo|tick|bit)';
const PAUSES = `(?:wait|(?:hang|hold) on)(?: (?:for |just )?${MOMENT})?|(?:just|give me) ${MOMENT}|(?:a|1) (?:sec|second|moment)|let me (?:think|see|check)(?: about (?:it|that))?|um+|uh+|er+|hm+`;
const ASKS_FOR_TIME = nothingBut(PAUSES);
const BACKS_OUT = nothingBut(
  [
    PAUSES,
    'no|nope|nah|nothing(?: really| at all)?|(?:none|neither)(?: 1| of (?:them|those|these))?|not now|maybe later|stop|no need',
    'never ?mind|cancel|(?:forget(?: about)?|never ?mind|cancel|scrap|scratch|skip|leave|drop|ignore) (?:it|that|this)',
    '(?:i )?(?:dont|do not|cant|cannot) (?:know|remember|bother|worry(?: about it)?|need (?:it|1|that))|(?:i )?(?:dunno|forgot|forget)',
    '(?:i have |ive got )?no idea|(?:im |i am )?not sure|(?:i |ive |i have )?changed my mind|(?:it )?(?:doesnt|does not) matter|(?:its|it is|that is) (?:ok|okay|fine)',
  ].join('|'),
);

/** Tells whether the user wants time to think, or wants to drop a question. It takes a request's normalised words. */
export function evasionIn(words: string): 'wait' | 'drop' | undefined {
  if (ASKS_FOR_TIME.test(words)) return 'wait';
  return BACKS_OUT.test(words) ? 'drop' : undefined;
}

const COURTESY =
  /\b(?:(?<!\bor (?:\w+ )?)(?:anything|something|what) else(?: (?:that )?(?:i can|can i|you|do you|would you|for you|today)\b[^.!?]*)?|(?:how|what) (?:else )?(?:can|may) i (?:help|assist|do for you|be of)[^.!?]*|what would you like (?:me )?to do(?: next| today)?|what(?:'s| is) on your mind|how are you(?: doing)?(?: today)?)\?$/i;

/** Tells whether a reply ends in a question that needs an answer, which "Anything else?" doesn't. */
export function expectsAnswer(reply: string): boolean {
  const text = reply.trimEnd().replaceAll('’', "'");
  return text.endsWith('?') && !COURTESY.test(text);
}
