import { WebClient } from 'agent-harness';
import { expect, test } from 'vitest';
import { z } from 'zod';
import { placesOf } from '../../src/lib/places.ts';
import { Calendars } from '../../src/services/calendar/calendars.ts';
import { calendarSettings } from '../../src/services/calendar/settings.ts';
import { Floor } from '../../src/settings/local-only.ts';
import declaration from '../../skills/calendar/declaration.ts';
import { scratch } from '../support/home.ts';

const Settings = z.object(calendarSettings);

/** Reads the calendars through a network that only notes where it is asked to connect. */
async function tryToRead(given, floor = 'internet') {
  const asked = [];
  const settings = { current: { ...Settings.parse(given), residency_floor: floor } };
  const network = {
    admit: (url) => new Floor(settings).admitWebRequest(url, []),
    resolve: async (host) => asked.push(host) && [],
    fetch: () => Promise.reject(new Error('No network.')),
  };
  const calendars = new Calendars({
    places: placesOf({ HOME: scratch() }),
    env: { CALDAV_PASSWORD: 'secret' },
    settings,
    web: new WebClient(network, 'test', () => []),
  });
  const { signal } = new AbortController();
  const found = await calendars.find(signal);
  const { problems } = await calendars.read(found, { from: 0, to: 1 }, 'UTC', signal);
  return { asked, problems };
}

test('no password is sent unencrypted to another machine', async () => {
  const caldav = { url: 'http://nas.example/', user: 'sam' };
  expect(await tryToRead({ caldav, calendars: ['http://sam:secret@nas.example/a.ics'] })).toEqual({
    asked: [],
    problems: Array(2).fill(expect.stringContaining('would go to nas.example unencrypted')),
  });
});

test('Local only keeps Jarvis from a calendar server elsewhere', async () => {
  const caldav = { url: 'https://dav.example.org/', user: 'sam' };
  expect(await tryToRead({ caldav }, 'machine')).toEqual({
    asked: [],
    problems: [expect.stringContaining('Local only is on')],
  });
});

test("an account's address can't hold its password", () => {
  expect(() => Settings.parse({ caldav: { url: 'https://sam:secret@dav.example/' } })).toThrow(
    'CALDAV_PASSWORD',
  );
});

test('every account and subscription is a destination in the privacy report', () => {
  const settings = Settings.parse({
    calendars: ['~/a.ics', 'webcal://feed.example/a'],
    caldav: { url: 'https://one.example', more_accounts: [{ url: 'https://two.example' }] },
  });
  expect(
    declaration.destinations(settings).map(({ name, address }) => `${name} ${address}`),
  ).toEqual([
    '2 webcal://feed.example/a',
    'CalDAV https://one.example',
    'CalDAV https://two.example',
  ]);
});
