import { Temporal } from 'temporal-polyfill';
import { attempt } from '../../lib/errors.ts';
import type { Due, Repeat, Wall } from '../../store/timer-entries.ts';
import type { Now } from './clock.ts';
import { dateWordsOf, parseDate } from './dates.ts';
import { instantOf, localOf, nextAfter, spanOf } from './due.ts';
import { parseDuration } from './durations.ts';
import { questionAbout } from './questions.ts';
import { LIMITS, takeRepeat } from './repeats.ts';
import { lastOf, startOf, takeEnd, type End } from './series.ts';
import { standardSpelling } from './spelling.ts';
import {
  DAY,
  DEFAULT_TIME,
  END_OF_NIGHT,
  plainReading,
  takeTimes,
  type Kind,
} from './time-of-day.ts';
import { regex, WEEKDAY } from './vocabulary.ts';
import { readingOf } from './wrong-clock.ts';

const SHORTEST_REPEAT_SECONDS = 60;
const LONGEST_SECONDS = 10 * 366 * DAY;
const TOO_FAR = "I don't understand a time that far off.";
/** Matches a range of hours or a deadline, which nothing here can store. */
const RANGE = /\b(between|during|within)\b|\bfrom [\d: ]+([ap]m )?(to|until) \d[\d:]*( [ap]m|$)/;
const ONLY_WEEKDAY = regex`^(this )?${WEEKDAY}$`;
const SEVERAL_WEEKDAYS = regex`^${WEEKDAY}( ${WEEKDAY})+$`;

export interface Phrase {
  text: string;
  kind: Kind;
  zone?: string;
}

/** Its message is the question to ask the user. */
export class AmbiguousTime extends Error {}

type Moment = Temporal.PlainDateTime;

interface Time {
  time: Temporal.PlainTime;
  afterMidnight: boolean;
}

/** The phrase is read at this moment. `now.zone` is the zone that the phrase is in. */
interface Reading {
  said: string;
  now: Now;
  local: Moment;
}

/**
 * Works out when "in ten minutes", "tomorrow at half past seven" or "every weekday at 8:15" is due.
 * It must understand every word. For a phrase that could mean two things, it throws `AmbiguousTime`.
 */
export function parseWhen({ text: said, kind, zone }: Phrase, userNow: Now): Due {
  const now = { ...userNow, zone: zone ?? userNow.zone };
  // Models like to give a timestamp. One with an offset is first turned into the time on the wall.
  const instant = attempt(() => Temporal.Instant.from(said.trim()));
  const text = standardSpelling(
    instant
      ? localOf(instant.epochMilliseconds, now.zone).toString({ smallestUnit: 'second' })
      : said,
  );
  const span = parseSpan(text, userNow);
  if (span) return span;
  if (RANGE.test(text)) throw new Error(LIMITS);

  const reading = { said, now, local: localOf(now.ms, now.zone) };
  const question = questionAbout(text, now, kind);
  if (question?.about === 'day') throw new AmbiguousTime(question.text);
  // Nobody should answer a question about the hour of a phrase that is then refused.
  const wall = parseWall(text, kind, reading);
  if (question) throw new AmbiguousTime(question.text);
  if (!wall) throw new Error(`"${said}" has already passed.`);
  return { ...wall, zone, asOf: readingOf(now) };
}

/** Gives nothing for a time that has passed. */
function parseWall(text: string, kind: Kind, reading: Reading): Wall | undefined {
  const { said, local } = reading;
  const { end, rest: endless } = takeEnd(text, local.toPlainDate());
  const { repeat, rest } = takeRepeat(endless.replace(/ +/g, ' ').trim());
  const { clocks, usual, rest: dateWords } = takeTimes(rest);
  const secondsNow = local.hour * 3600 + local.minute * 60 + local.second;
  const dayWords = takeTimes(text).rest;
  const at = (seconds: number, afterMidnight = false): Time => ({
    time: new Temporal.PlainTime().add({ seconds }),
    afterMidnight,
  });
  const named = [
    ...clocks.map((clock) =>
      at(
        plainReading(clock, kind, dayWords, secondsNow) ?? clock.readings.at(-1) ?? 0,
        clock.afterMidnight,
      ),
    ),
    ...usual.map((seconds) => at(seconds)),
  ];
  const times = named.length > 0 ? named : [at(DEFAULT_TIME)];
  const words = dateWordsOf(dateWords);
  if (repeat) return series(repeat, end, times, dateWords, reading);
  // "At 8 am for a week" can only mean each day.
  if (end && words === '' && named.length > 0)
    return series({ unit: 'day', every: 1 }, end, times, '', reading);
  if (end) throw new Error(LIMITS);
  // "On Monday and Thursday" is a series that lasts one week.
  const weekdays = SEVERAL_WEEKDAYS.test(words) && takeRepeat(`every ${words}`).repeat;
  if (weekdays)
    return series(weekdays, { length: Temporal.Duration.from({ weeks: 1 }) }, times, '', reading);
  if (words === '' && named.length === 0) throw notUnderstood(said);
  return once(times, words, reading);
}

const notUnderstood = (said: string): Error =>
  new Error(
    `I don't understand "${said}". Give a time such as "in 20 minutes", "tomorrow at 7:30 pm" or "every weekday at 8 am".`,
  );

/** A series with one time of day keeps that in `local` alone. */
function timesOf(times: Time[]): Pick<Repeat, 'times'> {
  const all = [...new Set(times.map(({ time }) => time.toString()))].sort();
  return all.length > 1 ? { times: all } : {};
}

function once(times: Time[], words: string, { said, now, local }: Reading): Wall | undefined {
  const today = local.toPlainDate();
  const date = words === '' ? today : parseDate(words, today);
  if (!date) throw notUnderstood(said);
  if (date.year > local.year + 100) throw new Error(TOO_FAR);
  const isComing = (moment: Moment): boolean => instantOf(moment, now.zone) > now.ms;
  const on = (day: Temporal.PlainDate, { time, afterMidnight }: Time): Moment => {
    const moment = day.toPlainDateTime(time);
    // "Friday night at one" is on Saturday's date, but "tonight at three" may be said after midnight.
    const isThisNight = words === 'today' && local.hour < END_OF_NIGHT && isComing(moment);
    const isNextDay = words === '' ? !isComing(moment) : afterMidnight && !isThisNight;
    return isNextDay ? moment.add({ days: 1 }) : moment;
  };
  const days = ONLY_WEEKDAY.test(words) ? [date, date.add({ weeks: 1 })] : [date];
  const moments = days
    .map((day) =>
      times.map((time) => on(day, time)).sort((a, b) => Temporal.PlainDateTime.compare(a, b)),
    )
    .find((all) => all.every(isComing));
  const [first, last] = [moments?.[0]?.toString(), moments?.at(-1)?.toString()];
  if (!first) return undefined;
  if (first === last) return { type: 'wall', local: first };
  const repeat: Repeat = { unit: 'day', every: 1, ...timesOf(times), last };
  return { type: 'wall', local: first, from: first, repeat };
}

function series(
  pattern: Repeat,
  end: End | undefined,
  times: Time[],
  words: string,
  { said, now, local }: Reading,
): Wall {
  const start = startOf(words, pattern, local.toPlainDate());
  if (!start) throw notUnderstood(said);
  const afterMidnight = times.filter((time) => time.afterMidnight).length;
  // One set of weekdays can't hold both Friday's noon and the midnight that follows it.
  if (pattern.weekdays && afterMidnight > 0 && afterMidnight < times.length)
    throw new Error(LIMITS);
  const repeat = {
    ...(afterMidnight > 0 ? shiftedToNextDay(pattern) : pattern),
    day: start.day,
    ...timesOf(times),
  };
  const earliest = start.firstDay.toPlainDateTime(repeat.times?.[0] ?? times[0]?.time);
  // "Every other Monday" starts with the next one.
  const first = nextAfter(
    { type: 'wall', local: earliest.toString() },
    { ...repeat, every: 1 },
    now,
  ).local;
  const last =
    end && lastOf(Temporal.PlainDateTime.from(first), repeat, end, local.toPlainDate()).toString();
  return {
    type: 'wall',
    local: first,
    repeat: { ...repeat, last },
    from: start.hasStart || end ? first : undefined,
  };
}

function shiftedToNextDay(repeat: Repeat): Repeat {
  const weekdays = repeat.weekdays?.map((day) => (day % 7) + 1).sort();
  return weekdays ? { ...repeat, weekdays } : repeat;
}

function parseSpan(text: string, now: Now): Due | undefined {
  const [, every, words = ''] =
    /^(?:(every) |in |after |for |at )?(?:another )?(.*?)(?: from now| later|'?s? time)?$/.exec(
      text,
    ) ?? [];
  const seconds = parseDuration(every ? words.replace(/^(?=hour|minute)/, '1 ') : words);
  if (!seconds) return undefined;
  if (seconds > LONGEST_SECONDS) throw new Error(TOO_FAR);
  // Days are counted on the calendar, where one may have 23 hours.
  if (seconds % DAY === 0 && /day|week/.test(words)) {
    const local = localOf(now.ms, now.zone).add({ days: seconds / DAY });
    return every
      ? undefined
      : { type: 'wall', local: local.toString({ smallestUnit: 'second' }), asOf: readingOf(now) };
  }
  if (every && seconds < SHORTEST_REPEAT_SECONDS)
    throw new Error('I can repeat once a minute at most.');
  return { ...spanOf(seconds, now), ...(every && { repeats: true }) };
}
