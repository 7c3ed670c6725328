const BETWEEN_STEPS =
  /((?:[,;.?]? (?:and then|and also|and after that|after that|and|then|also|plus)|(?<=\p{L}{3})[;.?!]),? +)/iu;
const CONTINUATION = /^(an?|the|my|some|\d+|let me know when)\b/i;

/** Splits a request where a second one could begin. With `isOpening`, "salt and black pepper" stays whole. */
export function clausesOf(
  text: string,
  isOpening: (clause: string) => boolean = () => true,
): string[] {
  const [first = '', ...rest] = text.split(BETWEEN_STEPS);
  const clauses = [first];
  for (let at = 0; at < rest.length; at += 2) {
    const [joint = '', clause = ''] = rest.slice(at);
    const isNew =
      clause !== '' &&
      !CONTINUATION.test(clause) &&
      (/then|after/i.test(joint) || isOpening(clause));
    clauses.push(isNew ? clause : `${clauses.pop() ?? ''}${joint}${clause}`);
  }
  return clauses;
}

export const firstWordOf = (text: string): string => /\p{L}+/u.exec(text.toLowerCase())?.[0] ?? '';

/** These words hint that one call won't be enough, even where the request can't be split. */
export function mayTakeSeveralCalls(text: string): boolean {
  return /\b(and(?! a (?:half|quarter))|then|also|plus|both|all|every|each|if|unless|before|after|afterwards)\b|\p{L}{3}[;.?!] +\S/iu.test(
    text,
  );
}

export function leansOnEarlierRequest(text: string): boolean {
  return (
    /^(and|actually|no|what about|how about|make (it|that))\b|\b(instead|again|the same|(other|that|first|second|last) one)\b/i.test(
      text,
    ) || isConsent(text)
  );
}

export function isConsent(text: string): boolean {
  return /^(yes|yeah|yep|sure|go ahead|do it|please do)\b/i.test(text);
}

/** "Don't let me forget" asks for something, and so may a sentence that goes on after a comma. */
export function forbids(text: string): boolean {
  return /^(please )?((don['’]?t|do not|never) (?!forget|let|mind|disturb|need)[^,;]*|no need to (set|start|open|turn)[^,;]*|leave [^,;]* alone\W*)$/i.test(
    text,
  );
}

/** Tells whether the words are there as something to do, and not as something forbidden, past or asked about. */
export function asksFor(words: RegExp, text: string): boolean {
  return clausesOf(text).some((clause) => {
    const at = clause.search(words);
    const disclaimer =
      /\b(don['’]?t|do not|never|not|without|didn['’]?t|did (i|you)|how (do|can|to)|why|what (does|happens|if|is))\b[^,]*$/i;
    return at >= 0 && !disclaimer.test(clause.slice(0, at));
  });
}
