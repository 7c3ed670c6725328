import { daysAgo } from '../../common/day-names.ts';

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
