import { isTask } from './names.ts';

/** Each of these is one thing, although its name holds "and". */
const PAIRS =
  /\b(?:mac(?:aroni)? (?:and|&) cheese|fish and chips|salt and vinegar|cheese and onion|half and half|sweet and sour|pork and beans|gin and tonic|ben and jerry|head and shoulders|arm and hammer|m and m|cookies and cream|fruit and nut|(?:mum|mom) and dad|black and white|pride and prejudice|war and peace)/gi;
/** It stands in for the spaces of a pair while the words are split. */
const JOINER = '\u00a0';

const LEADING =
  /^(?:(?:and|also|some more|some|more|an?(?! (?:dozen|few|couple|lot|half)\b)|the|my|any|another|(?:new )?(?:item|entry|task)(?: called| named)?:?) )+/i;
const TRAILING = /(?:,? (?:please|too|as well|also|again|for me|now|already|back))+$/i;
/** These words name no item, so Jarvis asks for one. */
const PLACEHOLDER =
  /^(?:(?:an?|some|one|new|few|couple of|more|this|these|that|another|the|following) )*(?:items?|things?|something(?: else| new)?|stuff|entry|tasks?|one|this|these|some|new|anything)$/i;
/** Only a model can tell what these words stand for. */
const NEEDS_A_MODEL =
  /^(?:it|that|them|those|him|her|me|everything|all(?![ -]purpose)|both|what|whatever|i|you|we)\b|\b(?:ingredients|everything|whatever|lists?|recipe for|duplicates|(?:first|second|third|fourth|last|top|bottom) (?:\w+ )?(?:items?|one|things?|entry|tasks?))\b|^(?:number )?\d+$|^number \w+$/i;

/** Splits "milk, eggs and mac and cheese" into items. It gives nothing for words that refer to something else. */
export function itemsIn(words: string): string[] | undefined {
  const text = words
    .replace(/^[\s,:]+|[\s,:]+$/g, '')
    .replace(TRAILING, '')
    .replace(PAIRS, (pair) => pair.replaceAll(' ', JOINER));
  if (text === '' || PLACEHOLDER.test(text)) return [];
  const parts = text.split(/,(?!\d{3}) *| (?:and(?! a half)|&|plus|as well as) /i);
  // "Call Tom and Anna" is one task, while "call Tom and pay the rent" is two.
  const isOneTask = parts.length === 2 && isTask(text) && !parts.every(isTask);
  const items = (isOneTask ? [text] : parts)
    .map((item) => item.replaceAll(JOINER, ' ').trim().replace(LEADING, '').replace(/^"|"$/g, ''))
    .filter((item) => item !== '');
  return items.some((item) => NEEDS_A_MODEL.test(item)) ? undefined : items;
}
