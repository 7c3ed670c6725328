import type { Said, Slots } from '../../src/skills/declaration-api.ts';

const FILE = '(?:files?|documents?|docs?|pdfs?|spreadsheets?|presentations?|folders?)';
const COMPUTER =
  '(?:on|in) (?:my|the|this) (?:computer|laptop|pc|machine|disk|drive|files|documents)';

export const FILE_WORDS = new RegExp(
  `\\b(${FILE}|computer|laptop|pc|machine|disk|drive|saved?)\\b|\\w\\.?(pdf|docx|odt|txt|xlsx|csv)\\b`,
);

const ASKS_TO_FIND = new RegExp(
  `^(?:help me |i(?:'m| am| need to| want to| can'?t| cannot) |try to )?(?:(?:search|look)(?: through| in| on)? (?:my|the|this) (?:computer|laptop|pc|disk|drive|files|documents) for|find(?: me)?|locate|search(?: for)?|look(?:ing)? for|dig up|track down|where(?:'s| is| are)|where did i save|do i have|is there|which|file search(?: for)?) (.+)$`,
  'i',
);
/** A search by words can't pick by date, size or place, nor act on what it finds. */
const BEYOND_A_SEARCH =
  /\b(yesterday|today|last|latest|recent\w*|newest|oldest|largest|biggest|large|big|duplicates?|empty|than|modified|edited|changed|online|web|internet|and|manager|out|in (my |the )?(\w+ folder|downloads)|(from|on) (my |the )?desktop)\b/;
const AROUND_THE_NAME = [
  new RegExp(` ${COMPUTER}$`, 'i'),
  / (?:saved|stored|located|anywhere|somewhere|for me)$/i,
  /^(?:all )?(?:(?:the|my|a|an|any|that) )?/i,
  new RegExp(
    `^${FILE}(?: (?:that|which))?(?: (?:called|named|titled|about|on|for|with(?: the (?:name|words?))?|contain(?:s|ing)?|mention(?:s|ing)?|has|have|is called))?(?: (?:the|my))?(?: |$)`,
    'i',
  ),
  new RegExp(` (?:${FILE}|in (?:it|them|the name))$`, 'i'),
];

/** Reads the words to search the files for. They are left out when the user gave none. */
export function readFileSearch({ text, words }: Said): Slots | undefined {
  const wanted = ASKS_TO_FIND.exec(text)?.[1];
  if (wanted === undefined || BEYOND_A_SEARCH.test(words)) return undefined;
  const name = AROUND_THE_NAME.reduce((rest, around) => rest.replace(around, ''), wanted).trim();
  if (name !== '') return { text: name };
  return /^(?:a|some) /i.test(wanted) ? {} : undefined;
}
