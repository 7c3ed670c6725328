import { z } from 'zod';
import {
  allOf,
  calendar,
  Day,
  defineTool,
  type Output,
  type SkillContext,
  type SkillTool,
  type time,
} from '../../src/skills/api.ts';
import { sayIfFree } from './free-time.ts';
import { inputOf } from './inputs.ts';
import { daysFrom, isWithin, periodIn, withLikelyHour, type Asked } from './period.ts';
import { agendaCard, nameOf, remindersIn, sayEvent, sayEvents, sayWarnings } from './replies.ts';
import { eventsCalled, sayNearest } from './titles.ts';

const MAX_EVENTS = 40;
const MAX_GUESTS = 10;
const MAX_WARNINGS = 10;
const USUAL_DAYS = 14;
/** One particular event is looked for this far ahead. */
export const SEARCHED_DAYS = 366;

const Tell = z.enum(['next', 'first', 'place']);
type Tell = z.infer<typeof Tell>;

/** Gives a line for the model. */
function lineOf(
  event: calendar.CalendarEvent,
  shows: { notes: boolean; calendar: boolean },
  now: time.Now,
): string {
  const { place, notes, guests } = event;
  const more = guests.length > MAX_GUESTS ? ` and ${guests.length - MAX_GUESTS} more` : '';
  return [
    `${calendar.sayTimes(event, now)}: ${nameOf(event)}${place && ` (${place})`}`,
    shows.calendar && `Calendar: ${event.calendar.name}`,
    guests.length > 0 && `Guests: ${guests.slice(0, MAX_GUESTS).join(', ')}${more}`,
    shows.notes && notes && `Notes: ${notes}`,
  ]
    .filter(Boolean)
    .join('. ');
}

/** A birthday isn't anyone's next meeting, so an all-day event counts only when there is no other. */
function earliest(events: calendar.CalendarEvent[], from: number): calendar.CalendarEvent[] {
  const coming = events.filter(({ start, isDeclined }) => start >= from && !isDeclined);
  const timed = coming.filter(({ allDay }) => !allDay);
  return (timed.length > 0 ? timed : coming).slice(0, 1);
}

function sayFound(
  events: calendar.CalendarEvent[],
  asked: Asked,
  { about, tell }: { about?: string; tell?: Tell },
  now: time.Now,
): string {
  const isFew = events.length > 0 && (tell !== undefined || (about && events.length === 1));
  if (!isFew)
    return sayEvents(events, asked, `${about ? `for "${about}" ` : ''}${asked.said}`, now);
  const each = events.slice(0, 50).map((event) => sayEvent(event, tell === 'place', now));
  const lead = tell === 'next' ? 'Next is' : tell === 'first' ? 'The first is' : 'You have';
  return `${lead} ${allOf(each)}.`;
}

export const readCalendar = ({ calendars, paths, timers }: SkillContext): SkillTool =>
  defineTool({
    name: 'read_calendar',
    inRoutines: 'briefing',
    description: "The events in the user's calendars, from now on unless given a day.",
    input: inputOf({
      from: Day.optional(),
      days: z.int().min(1).max(366).optional().describe('14 if left out'),
      when: z.string().max(100).optional().describe('In their place, words such as "next week"'),
      about: z
        .string()
        .max(200)
        .optional()
        .describe("Words from an event's title. Its notes are then given too"),
      free: z.boolean().optional().describe('True to tell whether and when the user is free then'),
      tell: Tell.optional().describe('Only the next or the first event, or where each is'),
      file: z.string().optional().describe('An .ics file to read in place of the calendars'),
    }),
    permission: 'read_only',
    timeoutMs: 90_000,
    runsBeside: true,
    async prepare({ from, days, when, about, free, tell, file }) {
      const path = file === undefined ? undefined : await paths.find(file);
      const now = timers.now();
      const named = when ? periodIn(when, now) : undefined;
      const isSearch = Boolean(about) || tell === 'next';
      const asked = named
        ? withLikelyHour(named, now)
        : daysFrom(from, days ?? (isSearch ? SEARCHED_DAYS : USUAL_DAYS), now);
      return {
        summary: 'Read the calendar',
        effects: path ? [{ kind: 'read', path }] : [],
        async run({ signal }): Promise<Output> {
          const found = await (path ? calendars.at(path) : calendars.find(signal));
          const agenda = await calendars.read(found, asked.span, now.zone, signal);
          const { problems, warnings } = agenda;
          if (agenda.calendars.length === 0 && problems.length > 0)
            throw new Error(problems.join('\n'));
          if (agenda.calendars.length === 0) return remindersIn(asked, timers.list(), now);
          const within = agenda.events.filter((event) => isWithin(event, asked));
          const fitting = about ? eventsCalled(about, within, 'read') : within;
          const events =
            tell === 'next' || tell === 'first'
              ? earliest(fitting, Math.max(asked.span.from, tell === 'next' ? now.ms : 0))
              : fitting;
          const shows = { notes: Boolean(about), calendar: found.calendars.length > 1 };
          const lines = events.slice(0, MAX_EVENTS).map((event) => lineOf(event, shows, now));
          if (events.length > lines.length) lines.push(`[${events.length - lines.length} more.]`);
          const isSure = problems.length === 0;
          const sayAnswer = (): string => {
            if (free && !about) return sayIfFree(events, asked, isSure, now);
            if (events.length > 0)
              return `${isSure ? '' : 'There may be more than this. '}${sayFound(events, asked, { about, tell }, now)}`;
            if (!isSure) return `So I can't tell what you have ${asked.said}.`;
            if (fitting.length > 0) return `Nothing more starts ${asked.said}.`;
            if (!about) return sayFound(events, asked, {}, now);
            const nearest = sayNearest(about, agenda.events, (named ?? from) !== undefined, now);
            return `I found no title like "${about}" ${asked.said}. ${nearest}`.trim();
          };
          const answer = sayAnswer();
          return {
            text: [
              ...problems,
              ...(lines.length > 0 && !free ? [] : [answer]),
              ...lines,
              ...warnings.slice(0, MAX_WARNINGS),
            ].join('\n'),
            reply: [...problems, answer, ...sayWarnings(warnings)].join(' '),
            origin: path ? undefined : 'document',
            card:
              events.length > 0 ? agendaCard('Calendar', events, asked.span.from, now) : undefined,
          };
        },
      };
    },
  });
