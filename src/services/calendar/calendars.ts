// Finds the user's calendars, and reads their events.
import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { parseAddress, throwIfBug, type WebClient } from 'agent-harness';
import { explain } from '../../lib/errors.ts';
import { expandHome, type Environment, type Places } from '../../lib/places.ts';
import type { MailSettings } from '../../settings/mail.ts';
import { queryEvents } from './caldav-events.ts';
import { DavSession, refusePasswordInTheClear } from './caldav-session.ts';
import type { Span } from './ical/series.ts';
import { calendarsIn } from './local-calendars.ts';
import { accountsOf, isSubscription, type Account, type CalendarSettings } from './settings.ts';
import { calendarThread, type OnThread } from './thread.ts';
import { MAX_BYTES, type Calendar, type CalendarEvent } from './types.ts';

/** With no other calendar to write to, new events go to this file in the workspace. */
const OWN_FILE = 'calendar.ics';
export const OWN_NAME = 'Jarvis';

/** A calendar with such a name is kept for one purpose, so a new event goes there only when the user names it. */
const SPECIAL =
  /birthday|anniversar|holiday|\btasks?\b|to-?dos?\b|reminders|contacts|geburtstag|feiertag|aufgaben|anniversaire|fériés|cumpleaños|festivos/i;
const GENERAL =
  /^(?:my )?(?:personal|private?|home|default|main|calendar|kalender|calendrier|calendario|persönlich|personnel)(?: calendar)?$/i;

export interface CalendarParts {
  places: Pick<Places, 'app' | 'home' | 'workspace' | 'evolution'>;
  /** The passwords are read from here at each request, since the user may enter one at any time. */
  env: Environment;
  settings: { readonly current: object };
  web: Pick<WebClient, 'get' | 'send'>;
}

export interface Found {
  calendars: Calendar[];
  /** Each names an account or a calendar that can't be read, and says why. */
  problems: string[];
}

export interface Agenda extends Found {
  /** The earliest comes first. */
  events: CalendarEvent[];
  /** Each names an event that may be missing or wrong. */
  warnings: string[];
}

export class Calendars {
  readonly #parts: CalendarParts;
  readonly #onThread: OnThread;
  /** Finding where an account's calendars lie takes several requests, so it is remembered. */
  readonly #homes = new Map<string, string[]>();

  constructor(parts: CalendarParts) {
    this.#parts = parts;
    this.#onThread = calendarThread(parts.places.app);
  }

  get #settings(): CalendarSettings {
    // The calendar skill's declaration has the loader parse these.
    return this.#parts.settings.current as CalendarSettings;
  }

  /** Gives the user's own addresses, in lower case. */
  #addresses(): Set<string> {
    // `jarvis calendar --file` loads no skill's settings.
    const { mail, caldav } = this.#parts.settings.current as Partial<CalendarSettings> & {
      mail?: MailSettings;
    };
    const logins = caldav ? accountsOf({ caldav }).map(({ user }) => user) : [];
    const all = [mail?.address, mail?.user, ...(mail?.aliases ?? []), ...logins];
    return new Set(all.flatMap((address) => address?.toLowerCase() ?? []));
  }

  /** Lists every calendar, with those on servers first. */
  async find(signal: AbortSignal): Promise<Found> {
    const { calendars: listed, events } = this.#settings;
    const accounts = accountsOf(this.#settings);
    const [remote, local, desktop] = await Promise.all([
      gather(
        accounts,
        (account) => this.#onServer(account, signal),
        ({ url }) => `The CalDAV account at ${new URL(url).host}`,
      ),
      gather(
        listed,
        (source, at) => this.#listed(source, at),
        (_, at) => `Calendar ${at + 1}`,
      ),
      events.evolution
        ? (await import('./evolution.ts')).evolutionCalendars(this.#parts.places.evolution)
        : [],
    ]);
    signal.throwIfAborted();
    const own = this.#own();
    const all = [
      ...remote.found,
      ...local.found,
      ...(existsSync(own.path) ? [own] : []),
      ...desktop,
    ];
    // Evolution's copy of a calendar that is read from its server would only be out of date.
    const calendars = all.filter(
      (one, at) => all.findIndex((other) => placeOf(other) === placeOf(one)) === at,
    );
    return { calendars, problems: [...remote.problems, ...local.problems] };
  }

  /** Lists the calendars in a file or a folder that isn't among the user's own. */
  async at(path: string): Promise<Found> {
    return { calendars: await calendarsIn(path), problems: [] };
  }

  /** Picks the calendar for a new event. It never falls back on another when the usual one is out of reach. */
  forAdding({ calendars, problems }: Found, asked: string | undefined): Calendar {
    const name = asked ?? this.#settings.events.add_to;
    const writable = calendars.filter(({ readOnly }) => !readOnly);
    if (name === undefined) {
      const isServerDown = writable[0]?.kind !== 'server' && accountsOf(this.#settings).length > 0;
      if (problems.length > 0 && (isServerDown || writable.length === 0))
        throw new Error(`${problems.join(' ')} Nothing was added.`);
      return usualOf(writable) ?? this.#own();
    }
    const named = calendarsNamed([...writable, ...calendars, this.#own()], name)[0];
    if (named?.readOnly) throw new Error(`The calendar ${named.name} ${named.readOnly}.`);
    if (named) return named;
    const names = (writable.length > 0 ? writable : [this.#own()]).map((one) => one.name);
    throw new Error(
      [`No calendar is called "${name}". I can add to: ${names.join(', ')}.`, ...problems].join(
        ' ',
      ),
    );
  }

  /** A calendar that fails doesn't stop the others. The agenda's `calendars` are those that were read. */
  async read(found: Found, span: Span, zone: string, signal: AbortSignal): Promise<Agenda> {
    const labelOf = ({ kind, name }: Calendar): string =>
      kind === 'feed' ? name : `The calendar ${name}`;
    const { found: sources, problems } = await gather(
      found.calendars,
      async (calendar) => [{ calendar, bytes: await this.#download(calendar, span, signal) }],
      labelOf,
    );
    signal.throwIfAborted();
    const results =
      sources.length > 0 ? await this.#onThread('read', { sources, span, zone }, signal) : [];
    const agenda: Agenda = {
      calendars: [],
      events: [],
      warnings: [],
      problems: [...found.problems, ...problems],
    };
    const addresses = this.#addresses();
    const isUser = (address: string): boolean => addresses.has(address.toLowerCase());
    const firstIn = new Map<string, Calendar>();
    for (const [at, { calendar }] of sources.entries()) {
      const result = results[at] ?? { error: 'It gave no answer.' };
      if ('error' in result) {
        agenda.problems.push(`${labelOf(calendar)} can't be read: ${result.error}`);
        continue;
      }
      agenda.calendars.push(calendar);
      agenda.warnings.push(...result.warnings);
      for (const event of result.events) {
        // An event that two calendars share is told once.
        const key = `${event.uid} ${event.start} ${event.end} ${event.title}`;
        if (!firstIn.has(key)) firstIn.set(key, calendar);
        if (firstIn.get(key) !== calendar) continue;
        const isDeclined = event.declinedBy.some(isUser);
        const guests = event.people.filter((address) => !isUser(address));
        const isFree = event.isFree || isDeclined;
        agenda.events.push({ ...event, calendar, guests, isDeclined, isFree });
      }
    }
    agenda.events.sort(
      (a, b) => a.start - b.start || Number(b.allDay) - Number(a.allDay) || a.end - b.end,
    );
    return agenda;
  }

  #own(): Calendar & { path: string } {
    return {
      kind: 'file',
      name: OWN_NAME,
      path: join(this.#parts.places.workspace, OWN_FILE),
      isOwn: true,
    };
  }

  async #listed(source: string, at: number): Promise<Calendar[]> {
    const { workspace, home } = this.#parts.places;
    if (!isSubscription(source)) return calendarsIn(resolve(workspace, expandHome(source, home)));
    // It is named by its number, since its address is its password.
    return [
      {
        kind: 'feed',
        name: `Calendar ${at + 1}`,
        address: source,
        readOnly: 'is a subscription, so I can only read it',
      },
    ];
  }

  async #onServer(account: Account, signal: AbortSignal): Promise<Calendar[]> {
    const { calendarsAt, findHomes } = await import('./caldav-discovery.ts');
    const session = new DavSession(account, this.#parts.web, this.#parts.env, signal);
    const key = JSON.stringify(account);
    const homes = this.#homes.get(key) ?? (await findHomes(session));
    this.#homes.delete(key);
    const calendars = await Promise.all(
      homes.slice(0, 10).map((home) => calendarsAt(session, home)),
    );
    this.#homes.set(key, homes);
    return calendars.flat();
  }

  async #download(
    calendar: Calendar,
    span: Span,
    signal: AbortSignal,
  ): Promise<Uint8Array | undefined> {
    const { web, env } = this.#parts;
    if (calendar.kind === 'server')
      return queryEvents(new DavSession(calendar.account, web, env, signal), calendar.url, span);
    if (calendar.kind !== 'feed') return undefined;
    const url = parseAddress(calendar.address.replace(/^webcals?/i, 'https'));
    if (url.password) refusePasswordInTheClear(url);
    const page = await web.get(url, { signal, configured: true, maxBytes: MAX_BYTES });
    if (page.cut) throw new Error('It is over 20 MB.');
    if (page.status !== 200) throw new Error(`${page.url.host} answered with HTTP ${page.status}.`);
    return page.bytes;
  }
}

/** A server's calendars come before files, since the user's other devices show them. */
function usualOf(writable: Calendar[]): Calendar | undefined {
  const fit = writable.filter(({ name }) => !SPECIAL.test(name));
  const remote = fit.filter((one) => one.kind === 'server');
  const pool = remote.length > 0 ? remote : fit;
  return (
    remote.find(({ isDefault }) => isDefault) ??
    pool.find(({ name }) => GENERAL.test(name)) ??
    pool[0]
  );
}

/** An exact name wins over a part of one. */
export function calendarsNamed(calendars: Calendar[], name: string): Calendar[] {
  const plain = (text: string): string =>
    text
      .toLowerCase()
      .replace(/^(my|the) | calendar$/g, '')
      .trim();
  const exact = calendars.filter((one) => plain(one.name) === plain(name));
  return exact.length > 0
    ? exact
    : calendars.filter((one) => plain(one.name).includes(plain(name)));
}

function placeOf(calendar: Calendar): string {
  if (calendar.kind === 'feed') return calendar.address;
  const url = calendar.kind === 'server' ? new URL(calendar.url) : undefined;
  const remote = url ? url.hostname + url.pathname : calendar.kind === 'cache' && calendar.copies;
  if (remote && remote.includes('/')) return remote.replaceAll('%40', '@').replace(/\/$/, '');
  return 'path' in calendar ? calendar.path : calendar.url;
}

/** A code such as "(ECONNREFUSED)" means nothing when it is spoken. */
const withoutCode = (reason: string): string => reason.replace(/ \((?:E[A-Z_]+|UND_ERR_\w+)\)/, '');

/** Works on all at once, and keeps their order. What fails becomes a sentence. */
async function gather<Source, Result>(
  sources: Source[],
  work: (source: Source, at: number) => Promise<Result[]>,
  labelOf: (source: Source, at: number) => string,
): Promise<{ found: Result[]; problems: string[] }> {
  const outcomes = await Promise.all(
    sources.map((source, at) =>
      work(source, at).catch((error: unknown) => {
        throwIfBug(error);
        return `${labelOf(source, at)} can't be read: ${withoutCode(explain(error))}`;
      }),
    ),
  );
  return {
    found: outcomes.flatMap((one) => (typeof one === 'string' ? [] : one)),
    problems: outcomes.filter((one) => typeof one === 'string'),
  };
}
