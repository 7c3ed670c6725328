import { withDigits } from './numbers.ts';
import { MONTH, ORDINALS, PART_OF_DAY, regexAll, WEEKDAY } from './vocabulary.ts';

type Rewrite = [RegExp, string | ((whole: string, ...groups: string[]) => string)];

const SYNONYMS: Record<string, string> = {
  daily: 'every day',
  everyday: 'every day',
  nightly: 'every night',
  weekly: 'every week',
  fortnightly: 'every fortnight',
  monthly: 'every month',
  yearly: 'every year',
  annually: 'every year',
  hourly: 'every hour',
  each: 'every',
  tmr: 'tomorrow',
  tmrw: 'tomorrow',
  tomorow: 'tomorrow',
  tommorow: 'tomorrow',
  tommorrow: 'tomorrow',
  tonite: 'tonight',
  midday: 'noon',
  noonish: 'noon',
  thru: 'through',
  till: 'until',
  til: 'until',
  beginning: 'starting',
  xmas: 'christmas',
  eod: 'end of the day',
  following: 'next',
  upcoming: 'coming',
  wk: 'week',
  wks: 'weeks',
  yr: 'year',
  yrs: 'years',
};
const MEALS: Record<string, string> = { breakfast: '8 am', lunch: '12 pm', dinner: '7 pm' };
const SUFFIXES = { one: 'st', two: 'nd', few: 'rd', other: 'th' } as Record<string, string>;

const ordinal = (number: number): string =>
  `${number}${SUFFIXES[new Intl.PluralRules('en', { type: 'ordinal' }).select(number)]}`;

const DATES: Rewrite[] = [
  [/\bthirtieth\b/g, '30th'],
  [
    // The "second" of "30 second" and "every second" is a length of time.
    regexAll`(?!(?<=\b(?:every|in|after|in \d+|in a) )(?:\d+ )?second)\b(?:([23])0 )?(${ORDINALS.join('|')})\b`,
    (_, tens = '0', word = '') => ordinal(Number(tens) * 10 + ORDINALS.indexOf(word) + 1),
  ],
  [/\b([23])0 ([1-9](?:st|nd|rd|th))\b/g, '$1$2'],
  [/\b2 thousand(?: (?:and )?(\d\d?)\b)?/g, (_, rest = '0') => String(2000 + Number(rest))],
  [
    regexAll`(?<=(?:\d(?:st|nd|rd|th)|\d(?:st|nd|rd|th)? (?:of )?${MONTH}),? )20 ([1-9]\d)(?=$| in the morning)`,
    '20$1',
  ],
  [regexAll`\b(${MONTH}|${WEEKDAY})\.(?= |$)`, '$1'],
  [regexAll`(?<=\b${MONTH})(?=\d)|(?<=\d)(?=${MONTH}\b)`, ' '],
  [/\b(?:this )?coming\b/g, 'this'],
  [/\b(20\d\d)([01]\d)([0-3]\d)\b/g, '$1-$2-$3'],
  [/\b(?:twice|[2-6] times) (?:a|per|every) day\b(?=.* and )/g, 'every day'],
  [
    /\b(?:(?:at )?(?:this|the same|same) time tomorrow|tomorrow at (?:this|the same) time)$/g,
    'in 1 day',
  ],
  [/\bstarting of\b/g, 'start of'],
  [/\b(?:once|1 time) (?:a|per|every) /g, 'every '],
  [/\bevery (?:single day|24 hours)/g, 'every day'],
];

const CLOCKS: Rewrite[] = [
  [/(?<=\d)t(?=\d\d:)/g, ' '],
  [/(?<![a-z])([ap])(?:\. ?| )?m\b\.?/g, ' $1m'],
  [/(?<=\d)([ap])\b\.?/g, ' $1m'],
  [/ +/g, ' '],
  [/\bin the ([ap]m)\b/g, '$1'],
  [/ ?(?<![a-z])o'? ?clock\b/g, " o'clock"],
  [/(?<=\d) ?ish\b|\b(?:sharp|exactly|precisely|or so|on the dot|sometime)\b/g, ''],
  [/@|\b(?:at )?(?:round about|around|about|approximately|roughly)\b/g, ' at '],
  [/ +/g, ' '],
  [/\b(in|after|every) at\b/g, '$1'],
  [/^(at )?(\d\d?)h(\d\d)$/g, '$2:$3'],
  [/(?<![\d:./-])(1[0-2]|0?\d)([0-5]\d)(?= (?:[ap]m|o'clock|in the)\b)/g, '$1:$2'],
  [
    /(?<=\bat |^for |^(?!20[2-9]\d$))([01]?\d|2[0-3])([0-5]\d)(?: hours| hrs)?(?= |$)(?! (?:min|sec|day|week|\d|jan|feb|ma[ry]|apr|ju[nl]|aug|sep|oct|nov|dec))/g,
    '$1:$2',
  ],
  [/(?<![\d:./-])(\d\d?) (?:oh|o|0) (\d)\b/g, '$1:0$2'],
  [
    regexAll`(?<![\d:./-]|\b(?:on|${MONTH}) )(2[0-3]|[01]?\d)[. ]([0-5]\d)(?= ?(?:$|,|(?:[ap]m|in the|at night|on|and|for|this|next|every|until|starting|today|tomorrow|tonight|${WEEKDAY}s?|week\w+|${PART_OF_DAY})\b))`,
    '$1:$2',
  ],
  [/(?<=:\d\d) ?(?:hours|hrs|h)\b/g, ''],
  [/\bquarter (?:of|until) (?=\d)/g, 'quarter to '],
  [/\bmid day\b/g, 'noon'],
  [/\bhalf (\d\d?)\b(?! (?:hour|min|day))/g, 'half past $1'],
  [/\b(?:(?:12(?::00)?(?: o'clock)? )?noon(?: 12\b(?!:))?|noontime)\b/g, '12 pm'],
  [/\b(?:12(?::00)?(?: o'clock| am)? )?mid ?night\b/g, 'midnight'],
  [/\b(breakfast|lunch|dinner) ?time\b/g, (_, meal = '') => MEALS[meal] ?? meal],
  [/(?<=\bat )(?:breakfast|lunch|dinner)\b/g, (meal) => MEALS[meal] ?? meal],
  [/\b(?:the )?end of (?:the )?day\b/g, '11:59:59 pm'],
  [regexAll`\b(?:the )?end of (?=today|tomorrow|(?:this |next )?${WEEKDAY}\b)`, '11:59:59 pm '],
  [
    regexAll`\b(?:early|mid|late|later|1st thing)(?: in the)? (?=${PART_OF_DAY}|this|to(?:day|night|morrow))`,
    '',
  ],
  [regexAll`\bthis (${PART_OF_DAY})\b`, 'today $1'],
  [/\btonight\b/g, 'today night'],
  [/\bweek ?night(s?)\b/g, 'weekday$1 night'],
];

/** Rewrites the many ways of saying a time in one spelling: "Eight thirty p.m." gives "8:30 pm". Doing it twice changes nothing. */
export function standardSpelling(phrase: string): string {
  const words = withDigits(phrase.replaceAll('’', "'").replace(/(?<=[a-z]{3})ish\b/gi, ''))
    .replace(/[.?!]+$/, '')
    .replace(/\b[a-z]+\b/g, (word) => (Object.hasOwn(SYNONYMS, word) && SYNONYMS[word]) || word);
  return [...DATES, ...CLOCKS]
    .reduce(
      (text, [from, to]) =>
        (typeof to === 'string' ? text.replace(from, to) : text.replace(from, to)).trim(),
      words,
    )
    .replace(/ +/g, ' ');
}
