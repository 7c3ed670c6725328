import { hash } from 'node:crypto';
import {
  calendar,
  defineTool,
  type Action,
  type Output,
  type SkillContext,
  type SkillTool,
  time,
} from '../../src/skills/api.ts';
import { settingsOf } from '../../src/skills/declaration-api.ts';
import { choose, WHICH, Which, type Chosen } from './choosing.ts';
import { sayClashes } from './clashes.ts';
import declaration from './declaration.ts';
import { movedTimes } from './event-times.ts';
import { Duration, inputOf, Location, Notes, Phrase, Place, TIMEOUT_MS, Title } from './inputs.ts';
import { onDay } from './period.ts';
import { agendaCard } from './replies.ts';

function describe({ event, isWholeSeries }: Chosen, now: time.Now): string {
  const when = calendar.sayTimes(event, now);
  if (isWholeSeries)
    return `the whole series "${event.title}" (as on ${when})`.replace(/as on (?=[a-z])/, 'as ');
  return `${event.repeats ? 'one occurrence of ' : ''}"${event.title}" (${when})`;
}

/** A server writes to an event's guests when it changes, and so may a program that syncs a file to one. */
function asMessage(
  { guests }: calendar.CalendarEvent,
  kind: string,
  summary: string,
  lines: string[],
): Pick<Action, 'permission' | 'detail' | 'effects'> {
  if (guests.length === 0) return { effects: [], detail: lines.join('\n') || undefined };
  const detail = [...lines, `Your calendar's server may send ${kind} to:`, ...guests].join('\n');
  return {
    permission: 'destructive',
    detail,
    effects: [{ kind: 'message', digest: hash('sha256', `${summary}\n${detail}`) }],
  };
}

function sayNewTimes(after: calendar.Times, isWholeSeries: boolean, now: time.Now): string {
  if (!isWholeSeries) return `It's now ${calendar.sayTimes(after, now)}`;
  const [from, to] = [after.start, after.end].map((ms) => time.sayTime(ms, now.zone));
  const hours = after.allDay ? 'all day' : `from ${from} to ${to}`;
  return `It now runs ${hours}, including ${onDay(after.start, now)}`;
}

export const changeEvent = ({ calendars, events, settings, timers }: SkillContext): SkillTool =>
  defineTool({
    name: 'change_event',
    description:
      'Move or rename a calendar event, or change its length, place or notes. What is left out stays.',
    input: inputOf({
      ...WHICH,
      when: Phrase.optional().describe(
        'The new time, such as "4 pm", "Friday", "Monday from 2 to 3 pm", "until 5 pm" or "1 hour later"',
      ),
      duration: Duration.optional(),
      title: Title.optional().describe('The new title'),
      place: Place.optional(),
      location: Location.optional(),
      notes: Notes.optional().describe('These replace its notes'),
    }),
    permission: 'writes_local',
    timeoutMs: TIMEOUT_MS,
    async prepare(input) {
      const { when, duration, title, location, place = location, notes } = input;
      const isMoved = Boolean(when) || Boolean(duration);
      if (!isMoved && (title ?? place ?? notes) === undefined)
        throw new Error('Say what to change: "when", "duration", "title", "place" or "notes".');
      const now = timers.now();
      const chosen = await choose(calendars, input, now);
      const { event, isWholeSeries } = chosen;
      const usualMs = settingsOf(declaration, settings).events.minutes * 60_000;
      const times = isMoved ? movedTimes(event, when, duration, usualMs, now) : undefined;
      const after = {
        ...event,
        ...times,
        title: title ?? event.title,
        place: place ?? event.place,
      };
      const changes = [
        times && `the time to ${calendar.sayTimes(times, now)}`,
        title && `the title to "${title}"`,
        place !== undefined && (place ? `the place to ${place}` : 'the place to none'),
        notes !== undefined && 'the notes',
      ].filter(Boolean);
      const summary = `Change ${describe(chosen, now)}: ${changes.join(', ')}`;
      return {
        summary,
        ...asMessage(event, 'an update', summary, notes ? [`Notes: ${notes}`] : []),
        async run({ turn, signal }): Promise<Output> {
          const undone = `Put "${event.title}" back as it was.`;
          await events.edit(
            event,
            isWholeSeries,
            { title, place, notes, times },
            { turn, signal, now, undone },
          );
          const { uid, start, end, allDay } = after;
          const clashes = times
            ? await sayClashes(
                calendars,
                { uid, start, end, allDay, isSeries: isWholeSeries },
                now,
                signal,
              )
            : '';
          const which = isWholeSeries
            ? 'the whole series '
            : event.repeats
              ? 'one occurrence of '
              : '';
          const where = place ? `, at ${place}` : '';
          const state = times
            ? ` ${sayNewTimes(after, isWholeSeries, now)}${where}.`
            : isWholeSeries
              ? place
                ? ` It's now at ${place}.`
                : ''
              : ` It's ${calendar.sayTimes(after, now)}${where}.`;
          return {
            text: `Changed ${which}"${event.title}"${title ? ` to "${title}"` : ''}.${state}${clashes}`,
            card: agendaCard('Changed in the calendar', [after], start, now),
            origin: 'document',
          };
        },
      };
    },
  });

export const deleteEvent = ({ calendars, events, timers }: SkillContext): SkillTool =>
  defineTool({
    name: 'delete_event',
    description: 'Delete a calendar event, or one occurrence of it.',
    input: Which,
    permission: 'destructive',
    timeoutMs: TIMEOUT_MS,
    async prepare(input) {
      const now = timers.now();
      const chosen = await choose(calendars, input, now);
      const { event, isWholeSeries } = chosen;
      const what = `${describe(chosen, now)} from the calendar ${event.calendar.name}`;
      // The dialog shows these, so that it asks again if they change while it is open.
      const lines = [
        event.place && `Place: ${event.place}`,
        event.notes && `Notes: ${event.notes}`,
      ];
      return {
        summary: `Delete ${what}`,
        ...asMessage(event, 'a cancellation', `Delete ${what}`, lines.filter(Boolean)),
        async run({ turn, signal }): Promise<Output> {
          const undone = `Put "${event.title}" back in the calendar.`;
          await events.edit(event, isWholeSeries, 'delete', { turn, signal, now, undone });
          return { text: `Deleted ${what}.`, origin: 'document' };
        },
      };
    },
  });
