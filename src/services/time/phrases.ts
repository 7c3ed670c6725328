import * as chrono from 'chrono-node/en';
import { Temporal } from 'temporal-polyfill';
import { attempt } from '../../lib/errors.ts';
import type { Now } from './clock.ts';
import { instantOf, localOf, nextAfter, spanOf } from './due.ts';
import { parseDuration } from './durations.ts';
import type { Due, Repeat, Wall } from '../../store/timer-entries.ts';
import { withDigits } from './numbers.ts';
import { LIMITS, spellOutEvery, takeRepeat } from './repeats.ts';
import { readingOf } from './wrong-clock.ts';

const DEFAULT_HOUR = 9;
/** Nobody means "at 3" of the night, unless it is an alarm. */
const LAST_AFTERNOON_HOUR = 6;
const SHORTEST_REPEAT_SECONDS = 60;
const LONGEST_SECONDS = 10 * 366 * 86_400;
const PARTS_OF_DAY = { morning: 9, afternoon: 15, evening: 19, night: 21, tonight: 21 };
const ORDINALS =
  'first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth twentieth'.split(
    ' ',
  );
/** Matches a second time of day, or a length of time, which the date library would swallow. */
const UNREAD =
  /\d ?[ap]m\b|\d:\d\d|\b(morning|afternoon|evening|night|tonight|noon|midnight|hours?|minutes?|seconds)\b|\bfor\b.*\b(day|week|fortnight|month|year)s?\b/;
/** Matches an end or a range, which nothing here can store. */
const ENDS = /\b(until|till?|up to|between|during|within|ending)\b|\bfrom [\d: ]+([ap]m )?to \d/;
const MONTH = /\b(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)/;
const FILLER = /\b(at|on|the|in|this|for|by|of|from|starting|around|about|sharp)\b|[\s,.]/g;

export interface Phrase {
  text: string;
  kind: 'alarm' | 'reminder';
  zone?: string;
}

/**
 * Works out when "in ten minutes", "tomorrow at half past seven" or "every weekday at 8:15" is due.
 * It must understand every word.
 */
export function parseWhen({ text: said, kind, zone }: Phrase, now: Now): Due {
  // Models like to give a timestamp. One with an offset is first turned into the time on the wall.
  const instant = attempt(() => Temporal.Instant.from(said.trim()));
  const words = instant
    ? localOf(instant.epochMilliseconds, zone ?? now.zone).toString({ smallestUnit: 'second' })
    : said;
  const text = spellOutEvery(withDigits(words))
    .replace(/^(at )?(\d\d?)h(\d\d)$/, '$2:$3')
    .replace(/^every 24 hours/, 'every day');
  const span = parseSpan(text, now);
  if (span) return span;

  const local = localOf(now.ms, zone ?? now.zone);
  if (ENDS.test(text)) throw new Error(LIMITS);
  const { repeat, rest } = takeRepeat(text);
  const { times, rest: dateWords, afterMidnight } = takeTime(rest, kind);
  const [ownWords = '', startWords = ''] = repeat ? dateWords.split(/\bstarting\b/) : [dateWords];
  const hasStart = startWords.replace(FILLER, '') !== '';
  if (repeat) checkDateOfSeries(ownWords, repeat, hasStart);
  const named = UNREAD.test(dateWords)
    ? null
    : parseDate(hasStart ? startWords : ownWords, local, hasStart ? undefined : repeat);
  // "Friday night at one" is on Saturday's date.
  const date =
    named && afterMidnight && !repeat && !(dateWords.includes('today') && local.hour < 5)
      ? named.add({ days: 1 })
      : named;

  if (date === null || (!repeat && !date && times.length === 0)) {
    throw new Error(
      `I don't understand "${said}". Give a time such as "in 20 minutes", "tomorrow at 7:30 pm" or "every weekday at 8 am".`,
    );
  }
  const [likeliest = new Temporal.PlainTime(DEFAULT_HOUR)] = times;
  const wall = (at: Temporal.PlainDateTime): Wall => ({
    type: 'wall',
    local: at.toString(),
    zone,
    asOf: readingOf(now),
  });
  const today = local.toPlainDate();
  if (repeat) {
    const day =
      repeat.unit === 'month' || repeat.unit === 'year'
        ? (dayOfMonth(ownWords) ?? (date ?? today).day)
        : undefined;
    const start = date ?? today;
    const inMonth = hasStart && day ? start.with({ day }) : start;
    const firstDay =
      day && inMonth.day < start.day ? start.add({ months: 1 }).with({ day }) : inMonth;
    const first = wall(firstDay.toPlainDateTime(likeliest));
    const meant = { ...(afterMidnight ? shiftedToNextDay(repeat) : repeat), day };
    // "Every other Monday" starts with the next one.
    const next = nextAfter(first, { ...meant, every: 1 }, now);
    return { ...next, repeat: meant, from: hasStart ? next.local : undefined };
  }

  const coming = (
    days: Temporal.PlainDate[],
    choices = [...times, likeliest],
  ): Temporal.PlainDateTime[] =>
    days
      .flatMap((day) => choices.map((time) => day.toPlainDateTime(time)))
      .filter((at) => instantOf(at, zone ?? now.zone) > now.ms);
  const isWeekday = /(?<!to|yester)day\b/.test(dateWords);
  // With no date, "at seven" is the next seven, be that morning or evening.
  const [first] = !date
    ? coming([today, today.add({ days: 1 })])
    : isWeekday
      ? coming([date, date.add({ weeks: 1 })], [likeliest])
      : coming([date]);
  if (!first) throw new Error(`"${said}" has already passed.`);
  if (first.year > local.year + 100) throw new Error("I don't understand a time that far off.");
  return wall(first);
}

/** Beside its start, a series can name only its day of the month or of the year. Any other date would be a limit. */
function checkDateOfSeries(words: string, { unit }: Repeat, hasStart: boolean): void {
  if (words.replace(FILLER, '') === '') return;
  const namesDay =
    /\b\d\d?(st|nd|rd|th)?\b/.test(words) || ORDINALS.some((one) => words.includes(one));
  const isDayOfYear =
    MONTH.test(words) && namesDay && !/\d{4}|\b(this|next|by|for)\b/.test(words) && !hasStart;
  if (
    unit === 'month'
      ? !dayOfMonth(words) || /\b(by|for)\b/.test(words)
      : unit !== 'year' || !isDayOfYear
  )
    throw new Error(LIMITS);
}

function shiftedToNextDay(repeat: Repeat): Repeat {
  const weekdays = repeat.weekdays?.map((day) => (day % 7) + 1).sort();
  return weekdays ? { ...repeat, weekdays } : repeat;
}

function parseSpan(text: string, now: Now): Due | undefined {
  const [, every, words = ''] =
    /^(?:(every) |in |after )?(.*?)(?: from now| time)?$/.exec(text) ?? [];
  const seconds = parseDuration(every ? words.replace(/^(?=hour|minute)/, '1 ') : words);
  if (!seconds) return undefined;
  if (seconds > LONGEST_SECONDS) throw new Error("I don't understand a time that far off.");
  // Days are counted on the calendar, where one may have 23 hours.
  if (seconds % 86_400 === 0 && /day|week/.test(words)) {
    const local = localOf(now.ms, now.zone).add({ days: seconds / 86_400 });
    return every
      ? undefined
      : { type: 'wall', local: local.toString({ smallestUnit: 'second' }), asOf: readingOf(now) };
  }
  if (every && seconds < SHORTEST_REPEAT_SECONDS)
    throw new Error('I can repeat once a minute at most.');
  return { ...spanOf(seconds, now), ...(every && { repeats: true }) };
}

/** Gives the times of day that the words could mean, the likeliest first. */
function takeTime(
  words: string,
  kind: Phrase['kind'],
): { times: Temporal.PlainTime[]; rest: string; afterMidnight?: boolean } {
  const text = words
    .replace(/(?<=\d)t(?=\d\d:)/, ' ')
    .replace(/\b([ap])\.m\b\.?/g, '$1m')
    .replace(/\b(12 )?(noon|midday)\b/, '12 pm')
    .replace(/\b(12 )?midnight\b/, '12 am')
    .replace(
      /\b(?:a )?(half|quarter|\d\d?)(?: minutes?)? (past|after|to|before) (\d\d?)\b/,
      (_, amount: string, side: string, hour: string) => {
        const minutes = amount === 'half' ? 30 : amount === 'quarter' ? 15 : Number(amount);
        return `${hour}:00${/past|after/.test(side) ? '+' : '~'}${minutes}`;
      },
    )
    .replace(
      /(?<![\d:-]|\b(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]* )(\d\d?)(?:\.| oh | )(\d\d?)(?= ?(?:[ap]m\b|$|in the|on |starting|to(?:day|morrow|night)))/,
      (whole, hour: string, minute: string) =>
        minute.length === 2 || whole.includes('oh') ? `${hour}:${minute.padStart(2, '0')}` : whole,
    );
  const part = /\b(morning|afternoon|evening|night|tonight)s?\b/.exec(text);
  const clock =
    /(?<![\d:.-])(\d\d?)(?::(\d\d)(?::\d\d)?(?:([+~])(\d\d?)(?![\d:]))? ?([ap]m\b)?| ?([ap]m\b)| o'? ?clock(?: ([ap]m\b))?)|(?:\bat |^ *)(\d\d?)(?= *$| +(?:starting|in|on|at|this|next|to\w+|\w+day)\b)/.exec(
      text,
    );
  const rest = text
    .replace(clock?.[0] ?? '', ' ')
    .replace(part?.[0] ?? '', part?.[1] === 'tonight' ? ' today ' : ' ');
  const usual = part ? PARTS_OF_DAY[part[1] as keyof typeof PARTS_OF_DAY] : undefined;
  if (!clock) return { times: usual ? [new Temporal.PlainTime(usual)] : [], rest };

  const written = clock[1] ?? clock[8] ?? '';
  const [hour, minute] = [Number(written), Number(clock[2] ?? 0)];
  if (hour > 23 || minute > 59) throw new Error(`${clock[0].trim()} is not a time of day.`);
  const smallHours = usual === PARTS_OF_DAY.night && hour % 12 < 5;
  const spoken = clock[5] ?? clock[6] ?? clock[7];
  const ofPart = usual && (usual < 12 || smallHours ? 'am' : 'pm');
  const half = spoken ?? ofPart;
  const isAfterNoon = spoken ? spoken === 'pm' : hour > 12;
  const contradicts = isAfterNoon
    ? usual === PARTS_OF_DAY.morning
    : spoken && ofPart === 'pm' && usual !== PARTS_OF_DAY.night;
  if (contradicts || (hour > 12 && spoken === 'am'))
    throw new Error(`I don't understand which half of the day ${clock[0].trim()} is in.`);
  const second = Number(/:\d\d:([0-5]\d)/.exec(clock[0])?.[1] ?? 0);
  const [am, pm] = [hour % 12, (hour % 12) + 12];
  const afternoon = hour === 12 || (kind === 'reminder' && hour <= LAST_AFTERNOON_HOUR);
  const hours =
    hour > 12 || (written.startsWith('0') && !half)
      ? [hour]
      : half
        ? [half === 'am' ? am : pm]
        : afternoon
          ? [pm]
          : [am, pm];
  const shift = { minutes: Number(clock[4] ?? 0) * (clock[3] === '~' ? -1 : 1) };
  const times = hours.map((each) => new Temporal.PlainTime(each, minute, second).add(shift));
  const isNight = smallHours || words.includes('midnight');
  return { times, rest, afterMidnight: isNight && times.every((time) => time.hour < 12) };
}

function dayOfMonth(words: string): number | undefined {
  const bare = words.replace(FILLER, '');
  if (bare === 'lastday') return 31;
  const day = parseInt(/^\d\d?(st|nd|rd|th)?$/.exec(bare)?.[0] ?? '') || ORDINALS.indexOf(bare) + 1;
  return day >= 1 && day <= 31 ? day : undefined;
}

function nextOn(day: number, from: Temporal.PlainDate): Temporal.PlainDate {
  return day >= from.day && day <= from.daysInMonth
    ? from.with({ day })
    : nextOn(day, from.with({ day: 1 }).add({ months: 1 }));
}

/** Gives undefined for no words, and null for words that are not a date. */
function parseDate(
  words: string,
  local: Temporal.PlainDateTime,
  repeat: Repeat | undefined,
): Temporal.PlainDate | null | undefined {
  if (words.replace(FILLER, '') === '') return undefined;
  const today = local.toPlainDate();
  const day = dayOfMonth(words);
  // A repeat, like "the last day", makes do with the end of a short month.
  if (day) return repeat || words.includes('last') ? today.with({ day }) : nextOn(day, today);
  const text = words
    .replace(/\b([23])0 (?=[a-z]+(?:st|nd|rd|th)\b)/, (_, tens: string) =>
      tens === '2' ? 'twenty ' : 'thirty ',
    )
    .replace(/\b(?:the )?day after tomorrow/, 'in 2 days')
    .replace(/\s+/g, ' ')
    .trim();
  // The library reads its reference in the process's zone, so it is given that day's noon there.
  const [found] = chrono.parse(text, new Date(today.year, today.month - 1, today.day, 12), {
    forwardDate: true,
  });
  if (
    !found ||
    text.replace(found.text, '').replace(FILLER, '') !== '' ||
    found.end ||
    found.start.isCertain('hour')
  )
    return null;
  const [year, month, date] = (['year', 'month', 'day'] as const).map(
    (field) => found.start.get(field) ?? 1,
  );
  const result = new Temporal.PlainDate(year ?? 1, month ?? 1, date ?? 1);
  // The library lets a date win over a day of the week that disagrees with it.
  const weekday = found.start.isCertain('weekday') ? found.start.get('weekday') : null;
  return weekday === null ||
    weekday === result.dayOfWeek % 7 ||
    /\b(before|after|from)\b/.test(text)
    ? result
    : null;
}
