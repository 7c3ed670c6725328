import { resolve } from 'node:path';
import { WebClient } from 'agent-harness';
import { Temporal } from 'temporal-polyfill';
import { attempt, Exit, Problem } from '../../../lib/errors.ts';
import { openNetwork } from '../../../lib/network/network.ts';
import { expandHome, placesOf } from '../../../lib/places.ts';
import { redactor } from '../../../lib/secrets/keys.ts';
import { USER_AGENT } from '../../../lib/version.ts';
import { Calendars } from '../../../services/calendar/calendars.ts';
import type { CalendarEvent } from '../../../services/calendar/types.ts';
import { byDay } from '../../../services/calendar/wording.ts';
import { namedZone, UTC } from '../../../services/calendar/ical/wall-time.ts';
import { systemClock, type Now } from '../../../services/time/clock.ts';
import { dayOf, startOf, todayOf, type Day } from '../../../services/time/periods.ts';
import { Floor } from '../../../settings/local-only.ts';
import { loadDeclarations, openSettings } from '../../../skills/declarations.ts';
import { wholeNumber } from '../arguments.ts';
import { print, printJson, tell, type Format } from '../output.ts';

const MAX_DAYS = 3660;

export interface CalendarOptions extends Format {
  from?: string;
  days: string;
  file?: string;
}

export async function calendar({ from, days, file, json }: CalendarOptions): Promise<void> {
  const now = systemClock(process.env)();
  const first = firstDay(from, now);
  const last = first.add({ days: wholeNumber(days, MAX_DAYS) });
  const span = { from: startOf(first, now.zone), to: startOf(last, now.zone) };

  const places = placesOf(process.env);
  const isOwn = file === undefined;
  const settings = openSettings(places, isOwn ? await loadDeclarations(places) : []);
  if (isOwn) await settings.load();
  const env = isOwn ? await (await import('../stored-keys.ts')).withStoredKeys() : process.env;
  const floor = new Floor(settings);
  const network = openNetwork(env, (url) => floor.admit('the calendar', url.href));
  const calendars = new Calendars({
    places,
    env,
    settings,
    web: new WebClient(network, USER_AGENT, () => []),
  });

  const { signal } = new AbortController();
  const found = await (isOwn
    ? calendars.find(signal)
    : calendars.at(resolve(expandHome(file, places.home))));
  const agenda = await calendars.read(found, span, now.zone, signal);
  const { events, problems, warnings } = agenda;
  const redact = redactor(env);
  if (agenda.calendars.length === 0 && problems.length > 0)
    throw new Problem(redact(problems.join('\n')), isOwn ? Exit.failed : Exit.invalidFile);

  if (json) printJson(events.map((event) => asJson(event, now.zone)));
  else
    for (const [day, entries] of Map.groupBy(byDay(events, span.from, now), (one) => one.day)) {
      print(day);
      for (const { time, title, place } of entries)
        print(`  ${time.padEnd(20)} ${title}${place && ` (${place})`}`);
    }
  if (agenda.calendars.length === 0)
    tell(
      'No calendar is set up. Add one in Settings, under Calendars, or name a calendar file with --file.',
    );
  else if (events.length === 0 && !json) tell('There are no events in that time.');
  for (const line of [...problems, ...warnings]) tell(redact(line));
  // A script must be able to tell that the list lacks a whole calendar.
  if (problems.length > 0) process.exitCode = Exit.failed;
}

function firstDay(from: string | undefined, now: Now): Day {
  if (from === undefined) return todayOf(now);
  const day = attempt(() =>
    /^\d{4}-\d\d-\d\d$/.test(from) ? Temporal.PlainDate.from(from) : dayOf(from, now),
  );
  if (day && day.year >= 1000 && day.year < 9900) return day;
  throw new Problem(
    `"${from}" is not a day. After --from, give a day such as 2027-01-31 or "tomorrow".`,
    Exit.usage,
  );
}

/** As in iCalendar, the end of an all-day event is the day after its last. */
function asJson({ title, start, end, allDay }: CalendarEvent, zone: string): object {
  const written = (ms: number): string =>
    allDay
      ? new Date((namedZone(zone) ?? UTC).toWall(ms)).toISOString().slice(0, 10)
      : Temporal.Instant.fromEpochMilliseconds(ms).toString({
          timeZone: zone,
          smallestUnit: 'second',
        });
  return { title, start: written(start), end: written(end), allDay };
}
