import { z } from 'zod';
import {
  Day,
  defineTool,
  explain,
  listCard,
  offload,
  parseAddress,
  readText,
  shareFound,
  time,
  type Output,
  type SkillContext,
  type SkillTool,
} from '../../src/skills/api.ts';
import { settingsOf } from '../../src/skills/declaration-api.ts';
import declaration from './declaration.ts';
import type { CalendarEvent, eventsIn } from './calendar.job.ts';
import { ringsIn } from './choosing.ts';
import { isTrusted, type Entries } from './entries.ts';
import { periodOf, secondsOfDay, type Period } from './periods.ts';
import { allOf, countOf } from './saying.ts';

const MAX_BYTES = 20_000_000;
const MAX_EVENTS = 40;
const DAY_MS = 86_400_000;
const USUAL_DAYS = 14;
/** One particular event is looked for this far ahead. */
const SEARCHED_DAYS = 366;
const NO_CALENDAR =
  'No calendar is set up. To add one, list its .ics file or address under "calendars" in config.yaml.';

export const readCalendar = (context: SkillContext, entries: Entries): SkillTool =>
  defineTool({
    name: 'read_calendar',
    inRoutines: 'briefing',
    description: "The events in the user's calendars, from now on unless given a day.",
    input: z.object({
      from: Day.optional(),
      days: z.int().min(1).max(366).optional().describe('14 if left out'),
      when: z.string().max(100).optional().describe('In their place, words such as "next week"'),
      about: z.string().max(200).optional().describe("Words from an event's title"),
      file: z.string().optional().describe('An .ics file to read in place of the calendars'),
    }),
    permission: 'read_only',
    timeoutMs: 60_000,
    runsBeside: true,
    needs: '`calendars` in the settings',
    async prepare({ from, days, when, about, file }) {
      const { paths, settings, timers } = context;
      const path = file === undefined ? undefined : await paths.find(file);
      const sources = path ? [path] : settingsOf(declaration, settings).calendars;
      const now = timers.now();
      const period = periodAsked(
        { from, when, days: days ?? (about ? SEARCHED_DAYS : USUAL_DAYS) },
        now,
      );
      return {
        summary: 'Read the calendar',
        effects: path ? [{ kind: 'read', path }] : [],
        async run({ signal }): Promise<Output> {
          if (sources.length === 0) return remindersIn(period, entries, now);
          const problems: string[] = [];
          const read = async (source: string): Promise<CalendarEvent[]> => {
            const job = {
              text: await load(source, context, signal),
              from: period.days.from,
              to: period.days.to,
            };
            return offload<typeof eventsIn>(
              new URL('calendar.job.js', import.meta.url),
              job,
              signal,
            );
          };
          const found = await Promise.all(
            sources.map((source, at) =>
              read(source).catch((error: unknown) => {
                // A calendar is named by its number, since its address is its password.
                problems.push(`Calendar ${at + 1} can't be read: ${explain(error)}`);
                return [];
              }),
            ),
          );
          if (problems.length === sources.length) throw new Error(problems.join('\n'));
          const events = found
            .flat()
            .filter((event) => fits(event, period, about, now))
            .sort((a, b) => a.start - b.start);
          const rows = events.slice(0, MAX_EVENTS).map((event) => ({
            name: event.title,
            detail: whenOf(event, now),
            place: event.place,
          }));
          const lines = rows.map(
            ({ name, detail, place }) => `${detail}: ${name}${place && ` (${place})`}`,
          );
          if (events.length > rows.length) lines.push(`[${events.length - rows.length} more.]`);
          const reply = sayEvents(events, `${about ? `for "${about}" ` : ''}${period.said}`, now);
          return {
            text: [...(lines.length > 0 ? lines : [reply]), ...problems].join('\n'),
            reply: [reply, ...problems].join(' '),
            origin: path ? undefined : 'document',
            card: rows.length > 0 ? listCard('Calendar', rows, events.length) : undefined,
          };
        },
      };
    },
  });

type Days = Period & Required<Pick<Period, 'days'>>;

function periodAsked(
  { from, when, days }: { from?: string; when?: string; days: number },
  now: time.Now,
): Days {
  if (when) {
    const named = periodOf(when, now);
    // "Am I free at three" is about today.
    const period = named.days || named.isSeries ? named : periodOf(`today ${when}`, now);
    if (period.days) return { ...period, days: period.days };
  }
  const start = from ? Date.parse(`${from}T00:00`) : now.ms;
  if (Number.isNaN(start)) throw new Error(`${String(from)} is not a date.`);
  const said = from
    ? `in the ${countOf(days, 'day')} from ${time.sayDay(start, now)}`
    : `in the next ${countOf(days, 'day')}`;
  return {
    days: { from: start, to: start + days * DAY_MS, said },
    isSeries: false,
    isWeekday: false,
    said,
  };
}

function fits(
  { title, place, start, end, allDay }: CalendarEvent,
  { clock, part }: Period,
  about: string | undefined,
  now: time.Now,
): boolean {
  if (about && shareFound(about, `${title} ${place}`) < 1) return false;
  if (allDay || end - start >= DAY_MS) return true;
  const from = secondsOfDay(start, now.zone);
  const to = from + Math.max(60, (end - start) / 1000);
  return (
    clock?.some((seconds) => seconds >= from && seconds < to) ??
    (!part || (from < part.to && to > part.from))
  );
}

/** The day is said only once when the whole period is one day. */
function sayEvents(events: CalendarEvent[], period: string, now: time.Now): string {
  if (events.length === 0) return `Your calendar has nothing ${period}.`;
  const each = events.map(
    ({ title, start, allDay }) => `${title} ${sayStart(start, allDay, period, now)}`,
  );
  return `You have ${countOf(events.length, 'event')} ${period}: ${allOf(each)}.`;
}

function sayStart(ms: number, allDay: boolean, period: string, now: time.Now): string {
  const day = time.sayDay(allDay ? ms + DAY_MS / 2 : ms, now);
  const clock = allDay ? 'all day' : `at ${time.sayTime(ms, now.zone)}`;
  return period.includes(day) ? clock : `${day.replace(/^(?=[A-Z])/, 'on ')} ${clock}`;
}

/** With no calendar, the alarms and reminders are all that Jarvis knows of the user's plans. */
function remindersIn(period: Period, entries: Entries, now: time.Now): Output {
  const found = entries
    .of('alarm', 'reminder')
    .flatMap((entry) => {
      const ms = ringsIn(entry, period, now);
      return ms === undefined ? [] : { entry, ms };
    })
    .sort((a, b) => a.ms - b.ms);
  const each = found.map(
    ({ entry, ms }) => `the ${time.nameOf(entry)} ${sayStart(ms, false, period.said, now)}`,
  );
  const plans =
    found.length > 0
      ? `${period.said.replace(/^./, (first) => first.toUpperCase())} you have ${allOf(each)}.`
      : `You have no alarms or reminders ${period.said}.`;
  const rows = found.map(({ entry, ms }) => ({
    name: entry.label || 'Alarm',
    detail: time.sayMoment(ms, now),
  }));
  const text = `${plans} ${NO_CALENDAR}`;
  return {
    text,
    reply: text,
    card: rows.length > 0 ? listCard('Alarms and reminders', rows) : undefined,
    trusted: isTrusted(...found.map(({ entry }) => entry)),
  };
}

async function load(
  source: string,
  { paths, web }: SkillContext,
  signal: AbortSignal,
): Promise<string> {
  if (!/^(https?|webcal):/i.test(source)) {
    const text = await readText(await paths.resolve(source), MAX_BYTES);
    if (text === undefined) throw new Error(`${source} does not exist.`);
    return text;
  }
  const page = await web.get(parseAddress(source.replace(/^webcal/i, 'https')), {
    signal,
    configured: true,
    maxBytes: MAX_BYTES,
  });
  if (page.status !== 200 || page.cut)
    throw new Error(
      page.cut ? 'It is over 20 MB.' : `${page.url.host} answered with HTTP ${page.status}.`,
    );
  return page.text();
}

function whenOf({ start, end, allDay }: CalendarEvent, now: time.Now): string {
  if (!allDay)
    return `${time.sayMoment(start, now)} to ${end - start < DAY_MS ? time.sayTime(end, now.zone) : time.sayMoment(end, now)}`;
  const [first, last] = [start + DAY_MS / 2, Math.max(start + DAY_MS, end) - DAY_MS / 2].map(
    (noon) => time.sayDay(noon, now),
  );
  return first === last ? `${String(first)}, all day` : `${String(first)} to ${String(last)}`;
}
