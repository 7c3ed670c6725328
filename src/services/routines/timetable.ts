// Translates between the choices of the form and the cron pattern in a schedule.
import {
  HOUR_STEPS,
  MONTH_DAYS,
  USUAL_TIMETABLE,
  type Timetable,
} from '../../protocol/timetable.ts';

const NAMED_DAYS = [
  { repeat: 'daily', field: '*', days: '1,2,3,4,5,6,7' },
  { repeat: 'weekdays', field: '1-5', days: '1,2,3,4,5' },
  { repeat: 'weekends', field: '0,6', days: '6,7' },
] as const;

export function cronOf({ repeat, time, weekdays, monthDay, hours }: Timetable): string {
  if (repeat === 'hours') return hours === 1 ? '0 * * * *' : `0 */${hours} * * *`;
  const at = time.split(':').map(Number).reverse().join(' ');
  if (repeat === 'monthly') return `${at} ${monthDay} * *`;
  const chosen = weekdays.map((day) => day % 7).sort();
  return `${at} * * ${NAMED_DAYS.find((named) => named.repeat === repeat)?.field ?? chosen.join()}`;
}

/** Gives nothing for a pattern that the form can't express. */
export function timetableOf(cron: string): Timetable | undefined {
  const [minute = '', hour = '', monthDay = '', month, weekday = ''] = cron.trim().split(/\s+/);
  if (month !== '*' || !/^\d\d?$/.test(minute)) return undefined;
  if (!/^\d\d?$/.test(hour)) {
    const hours = hour === '*' ? 1 : Number(/^\*\/(\d+)$/.exec(hour)?.[1]);
    const isPlain = Number(minute) === 0 && monthDay === '*' && weekday === '*';
    if (!isPlain || !HOUR_STEPS.includes(hours)) return undefined;
    return { ...USUAL_TIMETABLE, repeat: 'hours', hours };
  }
  const time = `${hour.padStart(2, '0')}:${minute.padStart(2, '0')}`;
  if (monthDay !== '*') {
    if (weekday !== '*' || !MONTH_DAYS.includes(monthDay)) return undefined;
    return { ...USUAL_TIMETABLE, repeat: 'monthly', time, monthDay };
  }
  const weekdays = weekdaysIn(weekday === '*' ? '1-7' : weekday);
  if (!weekdays) return undefined;
  const repeat = NAMED_DAYS.find(({ days }) => days === weekdays.join())?.repeat ?? 'days';
  return { ...USUAL_TIMETABLE, repeat, time, weekdays };
}

/** Reads a list of numbers and ranges, where both 0 and 7 mean Sunday. */
function weekdaysIn(field: string): number[] | undefined {
  const days = new Set<number>();
  for (const part of field.split(',')) {
    const [, first, last = first] = /^([0-7])(?:-([0-7]))?$/.exec(part) ?? [];
    if (first === undefined || Number(last) < Number(first)) return undefined;
    for (let day = Number(first); day <= Number(last); day++) days.add(day === 0 ? 7 : day);
  }
  return [...days].sort();
}
