// The form for routines offers these choices. They are kept apart from the schemas, so that the page needn't load zod.

export const REPEATS = ['daily', 'weekdays', 'weekends', 'days', 'monthly', 'hours'] as const;

/** Says when a routine runs. Only the fields that go with `repeat` count. */
export interface Timetable {
  repeat: (typeof REPEATS)[number];
  /** This is written as "07:00". */
  time: string;
  /** Monday is 1, and Sunday is 7. */
  weekdays: number[];
  /** This is one of `MONTH_DAYS`. */
  monthDay: string;
  /** This is one of `HOUR_STEPS`. */
  hours: number;
}

export const USUAL_TIMETABLE: Timetable = {
  repeat: 'weekdays',
  time: '07:00',
  weekdays: [1],
  monthDay: '1',
  hours: 4,
};

export const WEEKDAYS = [
  'Monday',
  'Tuesday',
  'Wednesday',
  'Thursday',
  'Friday',
  'Saturday',
  'Sunday',
];

/** Every month has these days. As in cron, "L" is the last one. */
export const MONTH_DAYS = [...Array.from({ length: 28 }, (_, at) => String(at + 1)), 'L'];

/** These divide a day evenly. */
export const HOUR_STEPS = [1, 2, 3, 4, 6, 8, 12];

/** Gives "1st", "22nd" or "last day". */
export function sayMonthDay(day: string): string {
  if (day === 'L') return 'last day';
  const endings: Record<string, string> = { one: 'st', two: 'nd', few: 'rd' };
  const kind = new Intl.PluralRules('en', { type: 'ordinal' }).select(Number(day));
  return day + (endings[kind] ?? 'th');
}
