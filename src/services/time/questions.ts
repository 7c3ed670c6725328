import { attempt } from '../../lib/errors.ts';
import type { Now } from './clock.ts';
import { sayDate } from './say-date.ts';
import { standardSpelling } from './spelling.ts';
import {
  DAY,
  DEFAULT_TIME,
  plainReading,
  takeTimes,
  type Kind,
  type TimesOfDay,
} from './time-of-day.ts';
import { MONTH, monthNumber, regex, WEEKDAY, weekdayNumber } from './vocabulary.ts';

export interface TimeQuestion {
  about: 'day' | 'time';
  text: string;
  /** Gives the phrase with the answer worked in, or nothing when the words don't answer this question. */
  combine: (answer: string) => string | undefined;
}

/** Temporal is slow to load, so the wall clock is held here as a Date whose UTC fields are the user's local ones. */
type WallClock = Date;

const DAY_MS = DAY * 1000;

/**
 * Gives the question to ask when a phrase of time could well mean two things, and otherwise nothing,
 * also for a phrase that can't be read at all. It is not async. Ask again about the combined phrase,
 * since one phrase may need two questions.
 */
export function questionAbout(
  when: string,
  now: Pick<Now, 'ms' | 'zone'>,
  kind: Kind = 'reminder',
): TimeQuestion | undefined {
  const text = standardSpelling(when);
  const times = attempt(() => takeTimes(text));
  if (!times) return undefined;
  const local = new Date(`${new Date(now.ms).toLocaleString('sv', { timeZone: now.zone })}Z`);
  return (
    whichDay(text, times.rest, local, kind) ??
    whichHalf(text, times, local, kind) ??
    whatTime(text, times, local, kind)
  );
}

const secondsOf = (local: WallClock): number => (local.getTime() % DAY_MS) / 1000;
const plusDays = (local: WallClock, days: number): WallClock =>
  new Date(local.getTime() + days * DAY_MS);

function whichHalf(
  text: string,
  { clocks, rest }: TimesOfDay,
  local: WallClock,
  kind: Kind,
): TimeQuestion | undefined {
  const clock = clocks.find(
    (each) => plainReading(each, kind, rest, secondsOf(local)) === undefined,
  );
  if (!clock) return undefined;
  const { words, index, hour } = clock;
  const choices =
    hour === 12
      ? 'noon or midnight'
      : `in the morning or the ${hour < 6 ? 'afternoon' : 'evening'}`;
  return {
    about: 'time',
    text: `Is that ${words}${hour === 12 ? ',' : ''} ${choices}?`,
    combine(answer) {
      const said = standardSpelling(answer);
      const replacement = clockIn(said);
      const isAm = /\b(am|morning|midnight)\b/.test(said) || (hour === 12 && /night/.test(said));
      const isPm = !isAm && /\b(pm|afternoon|evening|night)\b/.test(said);
      const isMixed =
        /\b(am|morning)\b/.test(said) && /\b(pm|afternoon|evening|night)\b/.test(said);
      if (isMixed || !isShortAnswer(said) || !(isAm || isPm || replacement)) return undefined;
      const time =
        hour === 12 && /^(at )?(12 pm|midnight)$/.test(said) ? words : (replacement ?? words);
      const half = /[ap]m$|midnight/.test(time) ? '' : isAm ? ' am' : isPm ? ' pm' : '';
      const day =
        /\btomorrow\b/.test(said) && !/[a-z\d]/.test(rest.replace(/\b(at|for|by)\b/g, ''))
          ? ' tomorrow'
          : '';
      return `${text.slice(0, index)}${time}${half}${text.slice(index + words.length)}${day}`;
    },
  };
}

/** "What's the weather this evening" is a new request, though it has a word of an answer in it. */
const isShortAnswer = (said: string): boolean =>
  said.split(' ').length <= 7 &&
  !/\b(not|what|what's|how|when|set|remind|play|good|weather|i am)\b/.test(said);

const clockIn = (said: string): string | undefined =>
  attempt(() => takeTimes(said.replace(/^(make it|let's say|say|it's) /, '')))?.clocks[0]?.words;

/** A day with no time means 9:00, but not for an alarm, and not when that hour of today is over. */
function whatTime(
  text: string,
  { clocks, usual, rest }: TimesOfDay,
  local: WallClock,
  kind: Kind,
): TimeQuestion | undefined {
  if (clocks.length > 0) return undefined;
  const isOver =
    /^(?:(?:for|on|by|at) )?today$/.test(rest.trim()) &&
    (usual[0] ?? DEFAULT_TIME) <= secondsOf(local);
  const namesDay =
    usual.length > 0 ||
    regex`\b(today|tomorrow|every day|week(day|end)s?|${WEEKDAY}s?|${MONTH})\b`.test(rest);
  if (!isOver && !(kind === 'alarm' && namesDay)) return undefined;
  return {
    about: 'time',
    text: 'At what time?',
    combine(answer) {
      const said = standardSpelling(answer).replace(/^(make it|let's say|say|at|for) /, '');
      if (!isShortAnswer(said)) return undefined;
      if (/^in .*\b(hour|min)/.test(said)) return said;
      const named = attempt(() => takeTimes(said));
      if (!named?.clocks[0]) return undefined;
      if (/\btomorrow\b/.test(said) && isOver) return said;
      const saysHalf = named.clocks[0].readings.length === 1;
      const day = saysHalf && !text.includes('night') ? rest.trim() : text;
      return `${day} at ${said.replace(/\b(today|tomorrow)\b/, '')}`.replace(/ +/g, ' ').trim();
    },
  };
}

function whichDay(
  text: string,
  rest: string,
  local: WallClock,
  kind: Kind,
): TimeQuestion | undefined {
  if (/\b(every|from|after|before|week)\b/.test(rest)) return undefined;
  const choose = (words: string, days: WallClock[]): TimeQuestion =>
    choiceOfDays(text, words, days, local);
  const coming = (name: string): number => (weekdayNumber(name) - local.getUTCDay() + 7) % 7;

  // Someone who is still up after midnight may call the coming morning "tomorrow".
  if (
    kind === 'alarm' &&
    local.getUTCHours() < 4 &&
    /\btomorrow\b/.test(rest) &&
    !/\b(pm|afternoon|evening|night|midnight)\b/.test(text)
  )
    return choose('tomorrow', [local, plusDays(local, 1)]);

  const dated =
    regex`\b(?:(?:this|next) )?(?<weekday>${WEEKDAY}),? (?:the )?(?:(?<before>${MONTH}) (?:the )?)?(?<day>\d\d?)(?:st|nd|rd|th)?(?: (?:of )?(?<after>${MONTH}))?(?=,? *$|,? +(?:at|in|for)\b)`.exec(
      rest,
    );
  if (dated) {
    const { weekday = '', before, after, day } = dated.groups ?? {};
    const month = before ?? after;
    const date = Array.from({ length: 366 }, (_, days) => plusDays(local, days)).find(
      (each) =>
        each.getUTCDate() === Number(day) &&
        (!month || each.getUTCMonth() + 1 === monthNumber(month)),
    );
    if (!date || date.getUTCDay() === weekdayNumber(weekday) % 7) return undefined;
    const nearest = ((weekdayNumber(weekday) - date.getUTCDay() + 10) % 7) - 3;
    const near = plusDays(date, nearest);
    return choose(dated[0], [
      month && near > local ? near : plusDays(local, coming(weekday) || 7),
      date,
    ]);
  }

  // On a Monday, people disagree about "next Friday". On a Thursday or a Saturday they don't.
  const [next, name = ''] =
    regex`\bnext (${WEEKDAY})\b(?!,? +(?:the |\d|${MONTH}))`.exec(rest) ?? [];
  const days = coming(name);
  return next && days > 1 && (local.getUTCDay() || 7) + days <= 7
    ? choose(next, [plusDays(local, days), plusDays(local, days + 7)])
    : undefined;
}

function choiceOfDays(
  text: string,
  words: string,
  days: WallClock[],
  local: WallClock,
): TimeQuestion {
  const [sooner, later] = days.toSorted((a, b) => a.getTime() - b.getTime());
  const only = (fits: (day: WallClock) => boolean): WallClock | undefined =>
    days.filter(fits).length === 1 ? days.find(fits) : undefined;
  return {
    about: 'day',
    text: `Do you mean ${days.map((day) => (day === local ? 'today' : sayDate(day.getTime(), 'UTC'))).join(' or ')}?`,
    combine(answer) {
      const said = standardSpelling(answer).replace(/(?<=[a-z] )1$/, 'one');
      if (!isShortAnswer(said)) return undefined;
      const [ownDate] =
        regex`\d\d?(?:st|nd|rd|th)? (?:of )?${MONTH}\b|\b${MONTH} (?:the )?\d\d?(?:st|nd|rd|th)?`.exec(
          said,
        ) ?? [];
      if (ownDate) return text.replace(words, ownDate);
      const number = Number(/\b\d\d?(?!\d)/.exec(said)?.[0]);
      const weekday = weekdayNumber(regex`\b${WEEKDAY}\b`.exec(said)?.[0] ?? 'none');
      const isPlace = /\b(1st|2nd) one\b/.test(said);
      const chosen =
        (isPlace ? undefined : only((day) => day.getUTCDate() === number)) ??
        (number > 2 ? undefined : only((day) => (day.getUTCDay() || 7) === weekday)) ??
        (/\b(1st|former)\b/.test(said)
          ? days[0]
          : /\b(2nd|latter|last)\b/.test(said)
            ? days[1]
            : undefined) ??
        (/\b(after|later|next|following|tomorrow)\b/.test(said) ? later : undefined) ??
        (/\b(this|today|sooner|earlier)\b/.test(said) ? sooner : undefined);
      return (
        chosen && text.replace(words, sayDate(chosen.getTime(), 'UTC', 'numeric').toLowerCase())
      );
    },
  };
}
