const DAY_MS = 86_400_000;
const THIS_YEAR = new Intl.DateTimeFormat('en-GB', {
  weekday: 'long',
  day: 'numeric',
  month: 'long',
});
const OTHER_YEAR = new Intl.DateTimeFormat('en-GB', { dateStyle: 'full' });

const startOf = (date: Date): number => new Date(date).setHours(0, 0, 0, 0);

/** Gives "today", "tomorrow", "yesterday" or "Monday 4 January". */
export function sayDay(date: Date): string {
  const now = new Date();
  const days = Math.round((startOf(date) - startOf(now)) / DAY_MS);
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

export const capitalised = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);
