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
