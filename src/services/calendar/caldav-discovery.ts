// Finds an account's calendars, from the server's name or from any address on the way to them (RFC 6764).
import type { DavSession } from './caldav-session.ts';
import { at, resourcesIn, textAt, type Resource } from './multistatus.ts';
import type { Calendar } from './types.ts';

const MAX_ANSWER_BYTES = 1_000_000;
const MAX_CALENDARS = 50;
const PROPERTIES = `<?xml version="1.0" encoding="utf-8"?>
<propfind xmlns="DAV:" xmlns:c="urn:ietf:params:xml:ns:caldav"><prop>
<resourcetype/><displayname/><current-user-principal/><current-user-privilege-set/>
<c:calendar-home-set/><c:schedule-default-calendar-URL/><c:supported-calendar-component-set/>
</prop></propfind>`;

type Found = Resource & { url: string };

/** Gives nothing when the address doesn't speak WebDAV. */
async function look(
  session: DavSession,
  address: string,
  depth: '0' | '1',
): Promise<Found[] | undefined> {
  const headers = { depth, 'content-type': 'application/xml; charset=utf-8' };
  const page = await session.send(address, { method: 'PROPFIND', headers, body: PROPERTIES });
  if (page.status > 501) throw new Error(`${page.url.host} answered with HTTP ${page.status}.`);
  if (page.status !== 207) return undefined;
  if (page.bytes.length > MAX_ANSWER_BYTES) throw new Error('Its list of calendars is over 1 MB.');
  return resourcesIn(Buffer.from(page.bytes).toString()).map((resource) => ({
    ...resource,
    url: URL.parse(resource.href, page.url.href)?.href ?? page.url.href,
  }));
}

const isCalendar = ({ properties }: Found): boolean =>
  at(properties, 'resourcetype', 'calendar').length > 0;

const linksIn = ({ properties, url }: Found, name: string): string[] =>
  at(properties, name, 'href').flatMap((href) => URL.parse(String(href), url)?.href ?? []);

/** Gives the addresses under which the calendars lie, or that of the one calendar that the settings name. */
export async function findHomes(session: DavSession): Promise<string[]> {
  const given = new URL(session.account.url);
  const wellKnown = new URL('/.well-known/caldav', given).href;
  for (const address of [given.href, wellKnown]) {
    const [start] =
      (await look(session, address, '0').catch((error: unknown) => {
        // A site's front page may send visitors to a login page elsewhere.
        if (
          address === given.href &&
          given.pathname === '/' &&
          String(error).includes(' points to ')
        )
          return undefined;
        throw error;
      })) ?? [];
    if (!start) continue;
    if (isCalendar(start)) return [start.url];
    const own = linksIn(start, 'calendar-home-set');
    if (own.length > 0) return own;
    const [principal] = linksIn(start, 'current-user-principal');
    const [user] =
      (principal === undefined ? undefined : await look(session, principal, '0')) ?? [];
    const homes = user ? linksIn(user, 'calendar-home-set') : [];
    if (homes.length > 0) return homes;
    if ((await look(session, start.url, '1'))?.some(isCalendar)) return [start.url];
  }
  throw new Error(
    `${given.host} has no CalDAV service at that address. Check the account's address.`,
  );
}

export async function calendarsAt(session: DavSession, home: string): Promise<Calendar[]> {
  // A calendar's own members are its events, which may be thousands.
  const own = await look(session, home, '0');
  const found = own?.some(isCalendar) ? own : await look(session, home, '1');
  if (!found) throw new Error(`${new URL(home).host} wouldn't list its calendars.`);
  const calendars = found.filter(isCalendar).filter(({ properties }) => {
    const kinds = at(properties, 'supported-calendar-component-set', 'comp', '@_name');
    return kinds.length === 0 || kinds.includes('VEVENT');
  });
  if (calendars.length > MAX_CALENDARS)
    throw new Error(
      `It has over ${MAX_CALENDARS} calendars. Give the addresses of those that you want.`,
    );
  // The account's inbox names the calendar that the user chose for new events (RFC 6638).
  const defaults = found.flatMap((one) => linksIn(one, 'schedule-default-calendar-URL'));
  return calendars
    .map(({ properties, url }): Calendar => {
      const rights = at(properties, 'current-user-privilege-set', 'privilege');
      const mayWrite = ['all', 'write', 'write-content', 'bind'].some((right) =>
        rights.some((one) => at(one, right).length > 0),
      );
      const name = textAt(properties, 'displayname') ?? url.split('/').findLast(Boolean) ?? '';
      return {
        kind: 'server',
        name: name
          .replace(/[\s\p{Cc}]+/gu, ' ')
          .slice(0, 80)
          .toWellFormed(),
        url: url.replace(/\/?$/, '/'),
        account: session.account,
        isDefault: defaults.some((one) => one.replace(/\/$/, '') === url.replace(/\/$/, '')),
        readOnly: mayWrite || rights.length === 0 ? undefined : 'is read-only on its server',
      };
    })
    .sort((a, b) => a.name.localeCompare(b.name));
}
