/** Gives "Friday 1 January", or with the year "Friday 1 January 2027". Every reply says a date this way. */
export function sayDate(ms: number, timeZone: string, year?: 'numeric'): string {
  return new Date(ms)
    .toLocaleDateString('en-GB', { timeZone, weekday: 'long', day: 'numeric', month: 'long', year })
    .replace(',', '');
}
