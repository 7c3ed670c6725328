// These are pieces of regular expressions, shared by the files that find a phrase of time and those that read it.

export const WEEKDAYS = 'Monday Tuesday Wednesday Thursday Friday Saturday Sunday'.split(' ');
export const WEEKDAY = '(?:mon|tues?|wed(?:nes|s)?|thu(?:rs?)?|fri|sat(?:ur)?|sun)(?:day)?';
export const MONTH =
  '(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)';
export const PART_OF_DAY = '(?:morning|afternoon|evening|night)';
export const ORDINALS =
  'first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth twentieth'.split(
    ' ',
  );

/** Monday is 1, and a word that isn't a day of the week gives 0. */
export const weekdayNumber = (name: string): number =>
  WEEKDAYS.findIndex((day) => day.toLowerCase().startsWith(name.slice(0, 3))) + 1;

/** January is 1. */
export const monthNumber = (name: string): number =>
  'jan feb mar apr may jun jul aug sep oct nov dec'.split(' ').indexOf(name.slice(0, 3)) + 1;

/** Builds a regular expression from a template, in which backslashes need no doubling. */
export const pattern =
  (flags = '') =>
  (text: TemplateStringsArray, ...pieces: string[]): RegExp =>
    new RegExp(String.raw(text, ...pieces), flags);
export const regex = pattern();
export const regexAll = pattern('g');
