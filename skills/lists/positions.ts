// Reads the words that name an item by its place on a list.
const NUMBERS = 'one two three four five six seven eight nine ten'.split(' ');
const ORDINALS = 'first second third fourth fifth sixth seventh eighth ninth tenth'.split(' ');
const NOUN = '(?:item|thing|one|entry|task|line)';

export const POSITION =
  `(?:the |my )?(?:(?:${NOUN} number|item|entry|task|line|number) (?:\\d+|${NUMBERS.join('|')})` +
  `|(?:${ORDINALS.join('|')}|\\d+(?:st|nd|rd|th)|next|top|last|bottom) ${NOUN})`;

/** Gives 3 for "item three" and for "the third one", and -1 for "the last item". */
export function positionIn(words: string): number | undefined {
  if (!new RegExp(`^${POSITION}$`, 'i').test(words)) return undefined;
  const all = words.toLowerCase().split(' ');
  if (all.includes('last') || all.includes('bottom')) return -1;
  const digits = /\d+/.exec(words)?.[0];
  if (digits) return Number(digits);
  const ordinal = ORDINALS.findIndex((word) => all.includes(word));
  return Math.max(0, ordinal >= 0 ? ordinal : NUMBERS.indexOf(all.at(-1) ?? '')) + 1;
}

/** Ticked items aren't read aloud, so they aren't counted. */
export function itemAt<Item extends { done: boolean }>(
  items: Item[],
  position: number,
): Item | undefined {
  return position === 0
    ? undefined
    : items.filter(({ done }) => !done).at(position > 0 ? position - 1 : position);
}
