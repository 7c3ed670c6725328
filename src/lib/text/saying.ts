/** A spoken reply names at most this many things, and the card shows the rest. */
const MOST_SAID = 4;

const someOf = (items: string[]): string[] =>
  items.length > MOST_SAID + 1
    ? [...items.slice(0, MOST_SAID), `${items.length - MOST_SAID} more`]
    : items;

export const allOf = (items: string[]): string =>
  new Intl.ListFormat('en-GB').format(someOf(items));

export const eitherOf = (items: string[]): string =>
  new Intl.ListFormat('en-GB', { type: 'disjunction' }).format(someOf(items));

export const countOf = (count: number, noun: string): string =>
  `${count} ${noun}${count === 1 ? '' : 's'}`;

/** The article goes by the sound: "an egg", "an hour" and "an 8", but "a unit" and "a one-off". */
const STARTS_WITH_VOWEL = /^(?!uni|us[eu]|uk|eu|one\b|once)(?:[aeiou]|hour|honest|8|1[18]\b)/i;

export const withArticle = (words: string): string =>
  `${STARTS_WITH_VOWEL.test(words) ? 'an' : 'a'} ${words}`;
