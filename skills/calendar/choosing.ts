// Finds the one event that a loose description means, or asks which.
import { z } from 'zod';
import { calendar, eitherOf, time, ToolQuestion, type SkillContext } from '../../src/skills/api.ts';
import { inputOf, LOOKUP_MS, Phrase } from './inputs.ts';
import { daysFrom, isWithin, periodIn } from './period.ts';
import { SEARCHED_DAYS } from './read.ts';
import { eventsCalled, sayNearest } from './titles.ts';

const MAX_CHOICES = 8;

export const WHICH = {
  event: Phrase.optional().describe('Words from its present title'),
  on: Phrase.optional().describe('When it is now, such as "Friday" or "tomorrow at 3 pm"'),
  scope: z
    .enum(['occurrence', 'series'])
    .optional()
    .describe('For a repeating event: only that day, or every day of it'),
  calendar: Phrase.optional().describe("Its calendar's name, if several have it"),
};
export const Which = inputOf(WHICH);
type Which = z.infer<typeof Which>;

export interface Chosen {
  event: calendar.CalendarEvent;
  isWholeSeries: boolean;
}

/** Narrows a list to those that pass the test, if any does. */
const preferring = <T>(all: T[], test: (one: T) => boolean): T[] =>
  all.some(test) ? all.filter(test) : all;

export async function choose(
  calendars: SkillContext['calendars'],
  input: Which,
  now: time.Now,
): Promise<Chosen> {
  const { event: words, on, scope, calendar: name } = input;
  if (!words && !on)
    throw new Error('Say which event: give words from its title as "event", or its time as "on".');
  const named = on ? periodIn(on, now) : undefined;
  const asked = named ?? daysFrom(time.todayOf(now).toString(), SEARCHED_DAYS, now);
  const signal = AbortSignal.timeout(LOOKUP_MS);
  const all = await calendars.find(signal);
  const found = {
    ...all,
    calendars: name ? calendar.calendarsNamed(all.calendars, name) : all.calendars,
  };
  const { events, problems } = await calendars.read(found, asked.span, now.zone, signal);

  const isExact = ({ title }: calendar.CalendarEvent): boolean =>
    title.toLowerCase() === words?.toLowerCase();
  const within = events.filter((one) => isWithin(one, asked));
  let fitting = preferring(within, isExact);
  if (words && !fitting.some(isExact)) fitting = eventsCalled(words, within, 'change');
  fitting = preferring(
    fitting,
    ({ start }) => asked.hours?.some(({ from }) => from === start && asked.period.clock) ?? false,
  );
  if (!named) fitting = preferring(fitting, ({ end }) => end > now.ms);
  const [first] = fitting;
  if (!first) {
    const none = `I found no event${words ? ` for "${words}"` : ''} ${named?.said ?? 'in the coming year'}${name ? ` in a calendar called "${name}"` : ''}.`;
    const nearest = sayNearest(words, events, named !== undefined, now);
    const told =
      problems.length > 0 ? [...problems, "So I can't tell whether that event is there."] : [none];
    throw new Error([...told, nearest].join(' ').trim());
  }

  const inputFor = (one: calendar.CalendarEvent): Which => ({
    ...input,
    event: one.title,
    on: `${time.todayOf({ ...now, ms: one.start }).toString()}${one.allDay ? '' : ` at ${time.sayTime(one.start, now.zone)}`}`,
    calendar: one.calendar.name,
  });
  const series = [...Map.groupBy(fitting, ({ item, uid }) => `${item} ${uid}`).values()];
  // With a day named, each occurrence is a choice of its own. With none, each series is.
  const isBySeries = scope === 'series' || !named;
  const options = isBySeries
    ? series.flatMap((ones) => (first.uid === '' ? ones : ones.slice(0, 1)))
    : fitting;
  const isInSeveral = options.some((one) => one.calendar !== first.calendar);
  const labelOf = (one: calendar.CalendarEvent): string =>
    `${one.title}, ${one.allDay ? time.sayDay(one.start, now) : time.sayMoment(one.start, now)}${isInSeveral ? `, in ${one.calendar.name}` : ''}`;
  // Those that can't be told apart are as good as one.
  const choices = new Map(options.slice(0, MAX_CHOICES).map((one) => [labelOf(one), one]));
  // A series that its title alone picks out is given no day, so that the next question is about its scope.
  const answerFor = (one: calendar.CalendarEvent): Which =>
    one.repeats && !named && options.every((other) => other === one || other.title !== one.title)
      ? { ...inputFor(one), on: undefined }
      : inputFor(one);
  if (choices.size > 1)
    throw new ToolQuestion(
      `Which one: ${eitherOf([...choices.keys()])}?`,
      Array.from(choices, ([label, one]) => ({ label, input: answerFor(one) })),
    );

  calendar.checkWritable(first.calendar, first.uid);
  if (first.repeats && !scope && !named)
    throw new ToolQuestion(
      `"${first.title}" repeats. Only the one ${time.sayMoment(first.start, now)}, or the whole series?`,
      [
        { label: 'only that one', input: { ...inputFor(first), scope: 'occurrence' } },
        { label: 'the whole series', input: { ...inputFor(first), scope: 'series' } },
      ],
    );
  const isWholeSeries = first.repeats && scope === 'series';
  // A series is moved by one of its usual occurrences.
  const usual = isWholeSeries
    ? fitting.find(({ uid, isException }) => uid === first.uid && !isException)
    : undefined;
  return { event: usual ?? first, isWholeSeries };
}
