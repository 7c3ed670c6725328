const DAY_MS = 86_400_000;
const THIS_YEAR = new Intl.DateTimeFormat('en-GB', {
  weekday: 'long',
  day: 'numeric',
  month: 'long',
});
const OTHER_YEAR = new Intl.DateTimeFormat('en-GB', { dateStyle: 'full' });

const midnightOf = (at: number): number => new Date(at).setHours(0, 0, 0, 0);

/** It is rounded, since a day on which the clocks change has 23 or 25 hours. */
export const daysAgo = (at: number): number =>
  Math.round((midnightOf(Date.now()) - midnightOf(at)) / DAY_MS);

/** Gives "today", "tomorrow", "yesterday" or "Monday 4 January". */
export function sayDay(date: Date): string {
  const now = new Date();
  const days = -daysAgo(date.getTime());
  const needsYear = date.getFullYear() !== now.getFullYear() && Math.abs(days) > 31;
  return (
    ['yesterday', 'today', 'tomorrow'][days + 1] ??
    (needsYear ? OTHER_YEAR : THIS_YEAR).format(date).replace(',', '')
  );
}

/** Gives "tomorrow at 7:00", with the time written as in a routine's schedule. */
export function sayMoment(ms: number): string {
  const date = new Date(ms);
  return `${sayDay(date)} at ${date.getHours()}:${String(date.getMinutes()).padStart(2, '0')}`;
}
