// Words the replies and the card of the list tools.
import type { Card } from '../../src/skills/api.ts';
import { titleOf, type List } from './list-files.ts';
import { matchingItems, type Item } from './task-list.ts';

const MAX_SPOKEN = 10;
const MAX_CARD_ROWS = 50;

export const yourList = ({ name }: List): string => `your ${name.replace(/[ _-]list$/i, '')} list`;
export const textsOf = (items: Item[]): string[] => items.map(({ text }) => text);
export const counted = (count: number, noun: string): string =>
  `${count} ${noun}${count === 1 ? '' : 's'}`;

export function sayAll(
  names: string[],
  type: 'conjunction' | 'disjunction' = 'conjunction',
): string {
  const more = names.length - MAX_SPOKEN;
  const spoken = more > 1 ? [...names.slice(0, MAX_SPOKEN), `${more} more`] : names;
  return new Intl.ListFormat('en-GB', { type }).format(spoken);
}

export function sayContents(list: List, items: Item[]): string {
  const open = items.filter(({ done }) => !done);
  if (open.length > 0)
    return `You have ${counted(open.length, 'item')} on ${yourList(list)}: ${sayAll(textsOf(open))}.`;
  return items.length > 0
    ? `Everything on ${yourList(list)} is ticked off.`
    : `There is nothing on ${yourList(list)}.`;
}

export function sayWhetherOn(list: List, items: Item[], wanted: string[]): string {
  const found = wanted.flatMap((said) => matchingItems(items, said));
  const missing = wanted.filter((said) => matchingItems(items, said).length === 0);
  if (found.length === 0)
    return `No, ${yourList(list)} doesn't have ${sayAll(missing, 'disjunction')}.`;
  const names = sayAll(found.map(({ text, done }) => (done ? `${text} (ticked off)` : text)));
  return missing.length === 0
    ? `Yes, ${yourList(list)} has ${names}.`
    : `You have ${names} on ${yourList(list)}, but not ${sayAll(missing, 'disjunction')}.`;
}

/** A list that is too long for the card loses its ticked items first. */
export function checklistCard(list: List, items: Item[]): Card {
  const shown = items
    .toSorted((a, b) => Number(a.done) - Number(b.done))
    .slice(0, MAX_CARD_ROWS)
    .sort((a, b) => a.line - b.line);
  return {
    kind: 'checklist',
    title: titleOf(list),
    list: list.name,
    entries: shown.map(({ text, done }) => ({ text, done })),
    more: items.length - shown.length,
  };
}
