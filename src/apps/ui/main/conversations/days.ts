const DAY_MS = 86_400_000;

const midnightOf = (at: number): number => new Date(at).setHours(0, 0, 0, 0);

/** It is rounded, since a day on which the clocks change has 23 or 25 hours. */
const daysAgo = (at: number): number =>
  Math.round((midnightOf(Date.now()) - midnightOf(at)) / DAY_MS);

const MONTH = new Intl.DateTimeFormat(undefined, { month: 'long', year: 'numeric' });
const DATE = new Intl.DateTimeFormat(undefined, { dateStyle: 'long' });
const TIME = new Intl.DateTimeFormat(undefined, { timeStyle: 'short' });

const recentDay = (at: number): string | undefined =>
  ['Today', 'Yesterday'][Math.max(0, daysAgo(at))];

/** Names the heading that a conversation is listed under. */
export function periodOf(at: number): string {
  return recentDay(at) ?? (daysAgo(at) < 7 ? 'This week' : MONTH.format(at));
}

export const momentOf = (at: number): string =>
  `${recentDay(at) ?? DATE.format(at)}, ${TIME.format(at)}`;
