import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import Database from 'better-sqlite3';
import { expect } from 'vitest';
import { scratch } from './home.ts';
import { start } from './processes.ts';

export const CALDAV_PASSWORD = 'pässword: with spaces';

/** Each event is its lines, with "|" between them. */
export const event = (lines, uid = 'a') =>
  ['BEGIN:VEVENT', `UID:${uid}`, ...lines.split('|'), 'END:VEVENT'].join('\r\n');

export const calendar = (...parts) =>
  ['BEGIN:VCALENDAR', 'VERSION:2.0', 'PRODID:test', ...parts, 'END:VCALENDAR', ''].join('\r\n');

/** Writes a copy of a remote calendar as Evolution keeps it. Each event comes with its offline state. */
export function writeEvolutionCache(home, uid, events, zones = []) {
  const folder = join(home.env.XDG_CACHE_HOME ?? home.path('.cache'), 'evolution/calendar', uid);
  mkdirSync(folder, { recursive: true });
  const db = new Database(join(folder, 'cache.db'));
  db.exec('CREATE TABLE ECacheObjects (ECacheOBJ, ECacheState); CREATE TABLE timezones (zone)');
  for (const row of events) db.prepare('INSERT INTO ECacheObjects VALUES (?, ?)').run(row);
  for (const zone of zones) db.prepare('INSERT INTO timezones VALUES (?)').run(zone);
  db.close();
}

/** A real CalDAV server on loopback, whose user "sam" has the calendars Home and Work, and a list of tasks. */
export async function startRadicale() {
  const folder = scratch();
  writeFileSync(join(folder, 'users'), `sam:${CALDAV_PASSWORD}\n`);
  writeFileSync(
    join(folder, 'config'),
    [
      '[server]\nhosts = 127.0.0.1:0',
      `[auth]\ntype = htpasswd\nhtpasswd_filename = ${folder}/users\nhtpasswd_encryption = plain\ndelay = 0`,
      `[storage]\nfilesystem_folder = ${folder}/collections`,
      '[logging]\nlevel = info',
    ].join('\n'),
  );
  const server = start('radicale', ['--config', join(folder, 'config')]);
  await expect.poll(() => server.stderr).toContain('server ready');
  const url = `http://127.0.0.1:${/Listening on '\[?127\.0\.0\.1\]?:(\d+)/.exec(server.stderr)[1]}`;
  const authorization = `Basic ${Buffer.from(`sam:${CALDAV_PASSWORD}`).toString('base64')}`;
  /** Makes a request as another of the user's programs would. */
  const send = async (method, path, body) => {
    const response = await fetch(`${url}/sam/${path}`, {
      method,
      body,
      headers: { authorization },
    });
    const text = await response.text();
    expect(response.status, text).toBeLessThan(300);
    return text;
  };
  for (const [name, kind] of Object.entries({ Home: 'VEVENT', Work: 'VEVENT', Chores: 'VTODO' }))
    await send(
      'MKCALENDAR',
      `${name.toLowerCase()}/`,
      `<c:mkcalendar xmlns="DAV:" xmlns:c="urn:ietf:params:xml:ns:caldav"><set><prop><displayname>${name}</displayname>
      <c:supported-calendar-component-set><c:comp name="${kind}"/></c:supported-calendar-component-set></prop></set></c:mkcalendar>`,
    );
  return { url, send };
}
