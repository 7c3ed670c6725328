/** A holiday falls on a date, some days from Easter Sunday, or on the nth day of the week of a month (-1 is the last). */
export type HolidayRule =
  | { month: number; day: number }
  | { fromEaster: number }
  | { month: number; weekday: number; nth: number; daysLater?: number };

/** Each key is a regular expression. Days that differ between English-speaking countries, such as Mother's Day, are left out. */
export const HOLIDAYS: Record<string, HolidayRule> = {
  "new year'?s? eve": { month: 12, day: 31 },
  "new year(?:'?s)?(?: day)?": { month: 1, day: 1 },
  "(?:(?:saint|st\\.?) )?valentine'?s?(?: day)?": { month: 2, day: 14 },
  "(?:saint|st\\.?) patrick'?s?(?: day)?": { month: 3, day: 17 },
  "april fool'?s?'?(?: day)?": { month: 4, day: 1 },
  'earth day': { month: 4, day: 22 },
  juneteenth: { month: 6, day: 19 },
  halloween: { month: 10, day: 31 },
  'christmas eve': { month: 12, day: 24 },
  'christmas(?: day)?': { month: 12, day: 25 },
  'boxing day': { month: 12, day: 26 },
  'ash wednesday': { fromEaster: -46 },
  'palm sunday': { fromEaster: -7 },
  'good friday': { fromEaster: -2 },
  'easter monday': { fromEaster: 1 },
  'easter(?: sunday| day)?': { fromEaster: 0 },
  '(?:martin luther king|mlk) day': { month: 1, weekday: 1, nth: 3 },
  'memorial day': { month: 5, weekday: 1, nth: -1 },
  "father'?s'? day": { month: 6, weekday: 7, nth: 3 },
  'labor day': { month: 9, weekday: 1, nth: 1 },
  'thanksgiving(?: day)?': { month: 11, weekday: 4, nth: 4 },
  'black friday': { month: 11, weekday: 4, nth: 4, daysLater: 1 },
  'cyber monday': { month: 11, weekday: 4, nth: 4, daysLater: 4 },
};

export const HOLIDAY = `(?:${Object.keys(HOLIDAYS).join('|')})`;
