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
