// Works out when a new or a moved event starts and ends.
import { calendar, time } from '../../src/skills/api.ts';
import {
  isStamp,
  namesTimeOfDay,
  REPEATS,
  secondsIn,
  splitPhrase,
  type EventPhrase,
} from './event-phrase.ts';
import { withLikelyHalf } from './intents/half-of-day.ts';
import { inNamedZone } from './named-zone.ts';

const DAY_MS = 86_400_000;
const FREQUENCIES = { day: 'DAILY', week: 'WEEKLY', month: 'MONTHLY', year: 'YEARLY' };

type Due = time.Entry['due'];
type Repeat = NonNullable<Extract<Due, { type: 'wall' }>['repeat']>;

export interface Planned extends calendar.Times, Pick<calendar.NewEvent, 'repeat'> {
  /** Says how it repeats, as in "every Tuesday". */
  saidRepeat?: string;
}

const dayAt = (ms: number, now: time.Now): time.Day => time.todayOf({ ...now, ms });
const daysOf = ({ start, end }: calendar.Times): number => Math.round((end - start) / DAY_MS);

function parse(text: string, now: time.Now): { start: number; repeat?: Repeat } {
  const due = time.parseWhen({ text, kind: 'reminder' }, now);
  const repeat = due.type === 'wall' ? due.repeat : undefined;
  if (repeat?.times ?? (due.type === 'span' && due.repeats))
    throw new Error('An event can repeat once a day at most. Add one for each time.');
  // "In two hours" starts on a whole minute.
  return { start: Math.floor((now.ms + time.msLeft(due, now)) / 60_000) * 60_000, repeat };
}

/** A day with no time is the whole day. */
export function newTimes(
  title: string,
  said: string,
  duration: string | undefined,
  usualMs: number,
  here: time.Now,
): Planned {
  const { when, now } = inNamedZone(said, here);
  const phrase = { ...splitPhrase(when), ...(duration && { seconds: secondsIn(duration) }) };
  const { start: words, seconds } = phrase;
  const allDay = !namesTimeOfDay(words);
  if (allDay && seconds !== undefined && (seconds * 1000) % DAY_MS !== 0)
    throw new Error(
      'At what time does it start? Give the day with a time, such as "Friday at 2 pm".',
    );
  const { start, repeat } =
    allDay && !REPEATS.test(words) && !/\band\b/.test(words)
      ? { start: time.startOf(dayIn(words || 'today', now), now.zone), repeat: undefined }
      : parse(withLikelyHalf(words, title, now), now);
  const times = withEnd(
    start,
    allDay || phrase.isAllDay === true,
    phrase,
    { ms: usualMs, days: 1 },
    now,
  );
  if (!repeat) return times;
  const last =
    repeat.last === undefined
      ? undefined
      : time.instantOf(time.localOf(Date.parse(`${repeat.last}Z`), 'UTC'), now.zone);
  const until = last === undefined ? '' : ` until ${time.sayDay(last, now)}`;
  return {
    ...times,
    repeat: { rule: ruleOf(repeat), last },
    saidRepeat: time.sayRepeat(repeat) + until,
  };
}

/** "Next week" names no one day, and "next Friday" may name two. */
function dayIn(words: string, now: time.Now): time.Day {
  if (/^(?:(?:on|for|in) )?(?:this|next) (?:week|month|year)$/.test(words))
    throw new Error(`Which day ${words}?`);
  const question = time.questionAbout(words, now);
  if (question?.about === 'day') throw new Error(question.text);
  const day = time.dayOf(words, now);
  if (/^\d{4}-\d\d-\d\d$/.test(words) && day.toString() !== words)
    throw new Error(`${words} is not a date.`);
  return day;
}

function ruleOf({ unit, every, weekdays, day }: Repeat): string {
  // A short month has no 31st, and the event then falls on its last day.
  const lateDays = [28, 29, 30, 31].filter(
    (one) => unit === 'month' && day !== undefined && day > 28 && one <= day,
  );
  return [
    `FREQ=${FREQUENCIES[unit]}`,
    every > 1 && `INTERVAL=${every}`,
    weekdays && `BYDAY=${weekdays.map((one) => calendar.WEEKDAYS[one - 1]).join()}`,
    lateDays.length > 0 && `BYMONTHDAY=${lateDays.join()};BYSETPOS=-1`,
  ]
    .filter(Boolean)
    .join(';');
}

function withEnd(
  start: number,
  allDay: boolean,
  { seconds, endReadings, end: words }: Omit<EventPhrase, 'start'>,
  usual: { ms: number; days: number },
  now: time.Now,
): calendar.Times {
  const day = dayAt(start, now);
  // "Until Friday" is the Friday after the start.
  const then = words?.includes('tomorrow') ? now : { ...now, ms: start };
  const at = (reading: number): number =>
    time.instantOf(day.toPlainDateTime().add({ seconds: reading }), now.zone);
  let times: calendar.Times;
  if (allDay) {
    const days = seconds === undefined ? usual.days : Math.ceil((seconds * 1000) / DAY_MS);
    const after =
      words === undefined ? day.add({ days }) : time.dayOf(words, then).add({ days: 1 });
    times = { start: at(0), end: time.startOf(after, now.zone), allDay };
  } else {
    const ends = endReadings
      ?.flatMap((reading) => [at(reading), at(reading + DAY_MS / 1000)])
      .filter((ms) => ms > start);
    const named = words === undefined ? ends && Math.min(...ends) : parse(words, then).start;
    times = {
      start,
      end: seconds === undefined ? (named ?? start + usual.ms) : start + seconds * 1000,
      allDay,
    };
  }
  if (times.end < times.start || (allDay && times.end === times.start))
    throw new Error('It would end before it starts.');
  if (daysOf(times) > 366) throw new Error('An event can last a year at most.');
  return times;
}

/** What the words leave out stays as it was: the day, the time of day, or the length. */
export function movedTimes(
  event: calendar.CalendarEvent,
  said: string | undefined,
  duration: string | undefined,
  usualMs: number,
  here: time.Now,
): calendar.Times {
  const { when, now } = inNamedZone(said ?? '', here);
  const [, amount, direction] = /^(?:by )?(.+) (earlier|later)$/i.exec(when.trim()) ?? [];
  const phrase = {
    ...(amount === undefined && when ? (newEnd(when, event) ?? splitPhrase(when)) : { start: '' }),
    ...(duration && { seconds: secondsIn(duration) }),
  };
  if (REPEATS.test(phrase.start))
    throw new Error("I can't change how an event repeats. Delete it, and add it again.");
  const allDay = phrase.isAllDay === true || (event.allDay && !namesTimeOfDay(phrase.start));
  const shift =
    amount === undefined
      ? 0
      : secondsIn(amount) * (direction?.toLowerCase() === 'later' ? 1000 : -1000);
  if (allDay && (shift % DAY_MS !== 0 || ((phrase.seconds ?? 0) * 1000) % DAY_MS !== 0))
    throw new Error('It takes the whole day. Give it a time of day, or a number of days.');
  const start =
    shift === 0 ? movedStart(event, phrase.start, now) : shifted(event.start, shift, now);
  const usual = event.allDay
    ? { ms: usualMs, days: daysOf(event) }
    : { ms: event.end - event.start, days: 1 };
  return withEnd(start, allDay, phrase, usual, now);
}

/** "Until 3 am" moves only the end. "Until Monday" does so only for an event of whole days. */
function newEnd(when: string, { allDay }: calendar.Times): EventPhrase | undefined {
  const [, end] =
    /^(?:until|till|through|(?:to )?(?:end|finish)(?:s|es|ing)? (?:at|on)) (.+)$/i.exec(
      when.trim(),
    ) ?? [];
  if (!end) return undefined;
  const text = time.standardSpelling(end);
  const { clocks, rest } = time.takeTimes(/^\d\d?(?::\d\d)?$/.test(text) ? `at ${text}` : text);
  if (allDay !== (clocks.length === 0)) return undefined;
  const isClock = !allDay && /^\s*(?:at)?\s*$/.test(rest);
  return isClock ? { start: '', endReadings: clocks[0]?.readings } : { start: '', end };
}

/** Whole days go by the calendar, so the hour stays when the clocks change. */
const shifted = (start: number, ms: number, { zone }: time.Now): number =>
  ms % DAY_MS === 0
    ? time.instantOf(time.localOf(start, zone).add({ days: ms / DAY_MS }), zone)
    : start + ms;

function movedStart(event: calendar.CalendarEvent, words: string, now: time.Now): number {
  if (words === '') return event.start;
  if (isStamp(words) || /^in .*\b(min|hour)/.test(words)) return parse(words, now).start;
  const { clocks, usual, rest } = time.takeTimes(words);
  if (clocks.length > 1) throw new Error('Give one time to move it to.');
  const dayWords = rest.replace(/\b(at|on|for|to)\b|,/g, '').trim();
  // "Move my 3 o'clock to 4" means the 4 that is nearer to the old time.
  const before = event.allDay ? 13 * 3600 : time.secondsOfDay(event.start, now.zone);
  const [seconds = event.allDay ? 0 : before] = (clocks[0]?.readings ?? usual).toSorted(
    (a, b) => Math.abs(a - before) - Math.abs(b - before),
  );
  const day = dayWords ? dayIn(dayWords, now) : dayAt(event.start, now);
  const local = day.toPlainDateTime().add({ seconds, days: clocks[0]?.afterMidnight ? 1 : 0 });
  // Said on a Friday evening, "Friday at nine in the morning" is a week away.
  const isNextWeek =
    /^(?!to|yester)[a-z]+day$/.test(dayWords) &&
    !event.allDay &&
    time.instantOf(local, now.zone) < now.ms;
  return time.instantOf(local.add({ weeks: isNextWeek ? 1 : 0 }), now.zone);
}
