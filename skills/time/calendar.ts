import { z } from 'zod';
import {
  Day,
  defineTool,
  explain,
  listCard,
  offload,
  parseAddress,
  readText,
  time,
  type Output,
  type SkillContext,
  type SkillTool,
} from '../../src/skills/api.ts';
import { settingsOf } from '../../src/skills/declaration-api.ts';
import declaration from './declaration.ts';
import type { CalendarEvent, eventsIn } from './calendar.job.ts';

const MAX_BYTES = 20_000_000;
const MAX_EVENTS = 40;
const DAY_MS = 86_400_000;

export const readCalendar = (context: SkillContext): SkillTool =>
  defineTool({
    name: 'read_calendar',
    inRoutines: 'briefing',
    description: "The events in the user's calendars, from now on unless given a day.",
    input: z.object({
      from: Day.optional(),
      days: z.int().min(1).max(366).default(14),
      file: z.string().optional().describe('An .ics file to read in their place'),
    }),
    permission: 'read_only',
    timeoutMs: 60_000,
    needs: '`calendars` in the settings',
    async prepare({ from, days, file }) {
      const { paths, settings, timers } = context;
      const path = file === undefined ? undefined : await paths.find(file);
      const sources = path ? [path] : settingsOf(declaration, settings).calendars;
      if (sources.length === 0)
        throw new Error(
          'No calendar is set. The user can list .ics files or addresses under "calendars" in config.yaml.',
        );
      const now = timers.now();
      const start = from ? Date.parse(`${from}T00:00`) : now.ms;
      if (Number.isNaN(start)) throw new Error(`${String(from)} is not a date.`);
      return {
        summary: 'Read the calendar',
        effects: path ? [{ kind: 'read', path }] : [],
        async run({ signal }): Promise<Output> {
          const problems: string[] = [];
          const read = async (source: string): Promise<CalendarEvent[]> => {
            const job = {
              text: await load(source, context, signal),
              from: start,
              to: start + days * DAY_MS,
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
          const events = found.flat().sort((a, b) => a.start - b.start);
          const rows = events.slice(0, MAX_EVENTS).map((event) => ({
            name: event.title,
            detail: whenOf(event, now),
            place: event.place,
          }));
          const lines = rows.map(
            ({ name, detail, place }) => `${detail}: ${name}${place && ` (${place})`}`,
          );
          if (events.length > rows.length) lines.push(`[${events.length - rows.length} more.]`);
          return {
            text: [
              ...(lines.length > 0 ? lines : [`Nothing in those ${days} days.`]),
              ...problems,
            ].join('\n'),
            origin: path ? undefined : 'document',
            card: rows.length > 0 ? listCard('Calendar', rows, events.length) : undefined,
          };
        },
      };
    },
  });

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
