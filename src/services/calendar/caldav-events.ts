// Reads and writes the events of a CalDAV calendar (RFC 4791).
import { throwIfBug, type Page } from 'agent-harness';
import { explain } from '../../lib/errors.ts';
import type { DavSession } from './caldav-session.ts';
import { CHANGED_ELSEWHERE } from './conflict.ts';
import { utc } from './ical/new-event.ts';
import type { Span } from './ical/series.ts';
import { DAY } from './ical/wall-time.ts';
import type { Snapshot } from './types.ts';

/** Gives the server's answer unparsed, since it may be large. */
export async function queryEvents(
  session: DavSession,
  url: string,
  { from, to }: Span,
): Promise<Uint8Array> {
  // The server doesn't know the user's zone, in which whole days and floating times lie.
  const body = `<?xml version="1.0" encoding="utf-8"?>
<c:calendar-query xmlns="DAV:" xmlns:c="urn:ietf:params:xml:ns:caldav"><prop><c:calendar-data/></prop>
<c:filter><c:comp-filter name="VCALENDAR"><c:comp-filter name="VEVENT">
<c:time-range start="${utc(from - DAY)}" end="${utc(to + DAY)}"/>
</c:comp-filter></c:comp-filter></c:filter></c:calendar-query>`;
  const headers = { depth: '1', 'content-type': 'application/xml; charset=utf-8' };
  let page = await session.send(url, { method: 'REPORT', headers, body });
  // A server may fail to work out one odd event. It can still hand them all over.
  if ([400, 500, 501].includes(page.status))
    page = await session.send(url, {
      method: 'REPORT',
      headers,
      body: body.replace(/<c:time-range.*/, ''),
    });
  if (page.status !== 207) throw failure(page);
  return page.bytes;
}

export async function getEvent(session: DavSession, url: string): Promise<Snapshot> {
  // A proxy that compresses the answer also alters its ETag.
  const page = await session.send(url, {
    method: 'GET',
    headers: { 'accept-encoding': 'identity' },
  });
  if (page.status === 404 || page.status === 410) return { text: null };
  if (page.status !== 200) throw failure(page);
  return { text: Buffer.from(page.bytes).toString(), etag: page.header('etag') };
}

/** Stores the text, or deletes the event, only if the server still has `expected`. Gives what the server then has. */
export async function putEvent(
  session: DavSession,
  url: string,
  expected: Snapshot,
  text: string | null,
): Promise<Snapshot> {
  if (expected.text !== null && expected.etag === undefined)
    throw new Error(
      "The server gives no ETag, so a change could overwrite someone else's. I left the event alone.",
    );
  const condition: Record<string, string> =
    expected.etag === undefined ? { 'if-none-match': '*' } : { 'if-match': expected.etag };
  const request =
    text === null
      ? { method: 'DELETE', headers: condition }
      : {
          method: 'PUT',
          headers: { ...condition, 'content-type': 'text/calendar; charset=utf-8' },
          body: text,
        };
  const page = await session.send(url, request).catch((error: unknown) => {
    throwIfBug(error);
    throw new Error(
      `${explain(error)} Look at the calendar before you try again, in case the change arrived.`,
    );
  });
  if (page.status === 412 || (page.status === 404 && expected.text !== null))
    throw new Error(CHANGED_ELSEWHERE);
  if (page.status >= 300) throw failure(page);
  if (text === null) return { text };
  // Servers rewrite what they are given. Where that can't be learnt, undo finds a difference and refuses.
  const stored = await getEvent(session, url).catch((error: unknown) => {
    throwIfBug(error);
    return undefined;
  });
  const etag = page.header('etag');
  return stored?.text && (etag === undefined || etag === stored.etag) ? stored : { text };
}

function failure({ url, status }: Page): Error {
  const why = { 403: " Your account isn't allowed to do that.", 507: ' It has no room left.' }[
    status
  ];
  return new Error(`${url.host} answered with HTTP ${status}.${why ?? ''}`);
}
