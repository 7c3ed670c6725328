// Finds a name in what the user said, as in "call me Sam" or "your name is Friday now".
import type { Named } from './identity.ts';

export interface GivenName {
  who: Named;
  name: string;
}

/** No name has one of these words. Words that are also names, such as Will, May and Mark, are left out. */
const NOT_A_NAME = new Set(
  `a an the i i'm i'd i'll me my mine myself you your you're yourself we us our it it's its they them this that that's these those there here
  is are am was were be been does did don't doesn't have has had can can't could would should shall not no nope yes yeah yep ok okay sure
  and or but if because to of in on at by for from with about up down off out back over again too very really just also still only like
  what what's who who's how how's why when where which whatever something anything nothing everything someone nobody some any none else
  now later soon today tomorrow tonight yesterday sometime anytime never always maybe perhaps first next last one two three
  hi hello hey bye goodbye thanks thank please sorry pardon huh um uh er hmm oh well wow morning afternoon evening night
  good fine great nice cool bad wrong right correct different new ready done busy tired hungry bored confused lost home private secret spelled spelt
  go going doing trying looking testing test continue start stop wait cancel skip quit exit help list show tell open close play pause resume
  set add find search read write make create delete remove move copy send check turn give get take keep remember remind forget undo repeat
  explain summarise summarize translate calculate name names call called time date timer timers alarm alarms reminder reminders weather forecast
  news music volume calendar agenda mail email files documents downloads settings joke`.split(
    /\s+/,
  ),
);
const WORD = /^\p{L}[\p{L}\p{M}'-]*\.?$/u;
/** These scripts have no spaces, so a long run of them is a sentence. */
const UNSPACED_SENTENCE = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Thai}]{5}/u;
const SPELLED = /^\p{L}(?:[-., ]+\p{L}){2,}$/u;
const AFTERTHOUGHT =
  /(?:[, ]+(?:from now on|from here on|now|instead|then|please|thanks|thank you|for short|by the way))+$/i;
const MAX_WORDS = 3;
const MAX_CHARACTERS = 30;

/**
 * Gives the words as a name, if they could be one. Typed names often have no capital, so
 * one isn't needed where a name `isExpected`.
 */
export function asName(said: string, isExpected: boolean): string | undefined {
  const bare = said.replace(/[\s.,!?]+$/, '').replace(AFTERTHOUGHT, '');
  const text = bare.replace(/^["“'‘]|["”'’]$/g, '').replaceAll('’', "'");
  if (SPELLED.test(text)) return capitalised(text.replace(/\P{L}/gu, '').toLowerCase());
  const words = text.split(' ');
  if (words.length > MAX_WORDS || text.length < 2 || text.length > MAX_CHARACTERS) return undefined;
  if (UNSPACED_SENTENCE.test(text)) return undefined;
  if (words.some((word) => !WORD.test(word) || NOT_A_NAME.has(word.toLowerCase())))
    return undefined;
  if (words.every((word) => !/^\p{Ll}/u.test(word))) return text;
  const isTypedSmall = text === text.toLowerCase() && words.length < MAX_WORDS;
  return isExpected && isTypedSmall ? capitalised(text) : undefined;
}

function capitalised(text: string): string {
  return text.replace(/(?<=^|[ -])\p{L}/gu, (letter) => letter.toUpperCase());
}

const OPENING = String.raw`^(?:(?:hi|hello|hey|no|oh|ok|okay|well|so|and|but|actually|please|just|from now on|by the way)[,!]? )*`;
const lead = (words: string): RegExp => new RegExp(`${OPENING}(?:${words}) (.+)$`, 'i');

/** Only a name can follow a lead that `isPlain`. The others also start sentences such as "call me crazy". */
const LEADS = [
  {
    who: 'user',
    isPlain: true,
    pattern: lead("my (?:first )?name(?: is|'s)(?: spelled| spelt)?|change my name to|i go by"),
  },
  {
    who: 'user',
    isPlain: false,
    pattern: lead(
      "(?:(?:you (?:can|may|should)|(?:can|could) you|people|(?:my )?friends|i(?:'d| would) like you to) (?:just )?)?call me|everyone calls me|i(?:'m| am) called|i(?: like| prefer| want|'d like) to be called",
    ),
  },
  {
    who: 'assistant',
    isPlain: true,
    pattern: lead(
      "(?:(?:can|could) you )?(?:(?:call|name|rename) yourself(?: to| as)?|change your name to)|your (?:new )?name(?: is|'s| will be| shall be)(?: now)?|you(?:'re| are| will be) (?:now )?(?:called|named)",
    ),
  },
  {
    who: 'assistant',
    isPlain: false,
    pattern: lead(
      "(?:i(?:'ll| will| shall| want to|'d like to| would like to|'m going to)|(?:can|may|could) i|let's|let me) (?:call|name|rename) you(?: to)?",
    ),
  },
] as const;

/** Reads a sentence that does nothing but give a name. While Jarvis is asking for one, it is `expected`. */
export function nameGivenIn(sentence: string, expected?: Named): GivenName | undefined {
  const text = sentence.replaceAll('’', "'").replace(/\s+/g, ' ').trim();
  for (const { who, isPlain, pattern } of LEADS) {
    const name = asName(pattern.exec(text)?.[1] ?? '', isPlain || who === expected);
    if (name) return { who, name };
  }
  return undefined;
}

/**
 * Tells whether the user gave this very name in their request. That a request merely has the word
 * isn't enough, or a file could pick any word of it.
 */
export function givesName(request: string, { who, name }: GivenName): boolean {
  const clauses = request.split(/(?<!\b(?:Dr|Mrs?|Ms|Prof))[.!?;,]\s+|\n| and | then /);
  return clauses.some((clause) => {
    const introduced = clause.replace(/^(\w+ )?I(?:['’]m| am) /i, 'call me ');
    const given = nameGivenIn(clause, who) ?? nameGivenIn(introduced);
    return given?.who === who && given.name.toLowerCase() === name.toLowerCase();
  });
}
