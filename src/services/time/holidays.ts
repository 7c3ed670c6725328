import { Temporal } from 'temporal-polyfill';
import { HOLIDAY, HOLIDAYS, type HolidayRule } from './holiday-names.ts';
import { regex } from './vocabulary.ts';

type Day = Temporal.PlainDate;

const NAMED = regex`^(?:(?:this|next) )?(${HOLIDAY})(?: (?:of )?(?:(\d{4})|(this|next) year))?$`;

/** Gives the date of "Christmas Eve" or "Easter 2030". With no year, it is the next one. */
export function holidayIn(words: string, today: Day): Day | undefined {
  const [, name = '', year, relative] = NAMED.exec(words) ?? [];
  const [, rule] = Object.entries(HOLIDAYS).find(([key]) => regex`^(?:${key})$`.test(name)) ?? [];
  if (!rule) return undefined;
  if (year) return dateOf(rule, Number(year));
  const thisYear = dateOf(rule, today.year);
  const isNextYear = relative ? relative === 'next' : thisYear.dayOfYear < today.dayOfYear;
  return isNextYear ? dateOf(rule, today.year + 1) : thisYear;
}

function dateOf(rule: HolidayRule, year: number): Day {
  if ('fromEaster' in rule) return easterSunday(year).add({ days: rule.fromEaster });
  if ('day' in rule) return new Temporal.PlainDate(year, rule.month, rule.day);
  const first = new Temporal.PlainDate(year, rule.month, 1);
  return nthWeekday(first, rule.weekday, rule.nth).add({ days: rule.daysLater ?? 0 });
}

/** Finds the nth Monday, say, of the month that holds `day`. An `nth` of -1 is the last. */
export function nthWeekday(day: Day, weekday: number, nth: number): Day {
  return onOrAfter(day.with({ day: nth < 0 ? day.daysInMonth - 6 : nth * 7 - 6 }), weekday);
}

export const onOrAfter = (day: Day, weekday: number): Day =>
  day.add({ days: (weekday - day.dayOfWeek + 7) % 7 });

/** Western Easter is the Sunday after the first full moon of spring, by the church's table of moons. */
function easterSunday(year: number): Day {
  const [cycle, century] = [year % 19, Math.floor(year / 100)];
  const drift = century - Math.floor(century / 4) - Math.floor((8 * century + 13) / 25);
  const days = (19 * cycle + 15 + drift) % 30;
  const toFullMoon = days === 29 || (days === 28 && cycle > 10) ? days - 1 : days;
  return onOrAfter(new Temporal.PlainDate(year, 3, 22).add({ days: toFullMoon }), 7);
}
