import { chmodSync } from 'node:fs';
import { expect, test } from 'vitest';
import { calendar, event } from '../../test/support/calendars.ts';
import { call } from '../../test/support/claude-server.ts';
import { useDesktop } from '../../test/support/desktop.ts';
import { CONFIG, WORKSPACE } from '../../test/support/home.ts';
import { sendJson, serve } from '../../test/support/loopback.ts';
import { watchPlayers, writeMusic } from '../../test/support/music.ts';
import { click } from '../support/app.ts';
import { inspectLooks } from '../support/looks.ts';
import { useSharedHud } from '../support/shared-hud.ts';

const SHOPPING = `${WORKSPACE}/lists/shopping.md`;
const FORECAST = {
  current: { temperature_2m: 3.6, weather_code: 61, wind_speed_10m: 12 },
  daily: {
    time: Array.from({ length: 14 }, (_, day) => `2027-01-${13 + day}`),
    weather_code: [63, 0, 2, 3, 73, 95, 45, 0, 1, 2, 3, 53, 61, 0],
    temperature_2m_min: [1, -2, 0, 2, -4, 5, 1, 0, 1, 2, 3, 4, 3, 1],
    temperature_2m_max: [5, 2, 6, 7, 0, 11, 4, 6, 7, 8, 9, 9, 8, 6],
    precipitation_probability_max: [80, 0, 5, 10, 70, 90, 0, 0, 0, 0, 10, 40, 60, 0],
  },
};
const PARIS = { name: 'Paris', latitude: 48.8, longitude: 2.3, country_code: 'FR' };
const RESULTS = [
  { url: 'https://example.org/pumps', title: 'How heat pumps work' },
  { url: 'https://news.example.com/costs', title: 'What they <b>cost' },
];

const desktop = useDesktop();
const jarvis = useSharedHud(desktop, {
  [SHOPPING]: '- [ ] milk\n- [x] eggs\n',
  'a.ics': calendar(
    event(
      'SUMMARY:Stand-up|LOCATION:Room 2|DTSTART:20200305T103000|DURATION:PT15M|RRULE:FREQ=DAILY',
    ),
  ),
  'Documents/budget.txt': 'Oats',
  'Documents/install.sh': '#!/bin/sh\n',
  'Documents/Letters/anna.txt': '',
});

/** Starts a weather service and a search engine on loopback, and sets them up with a calendar. */
async function setUpServices() {
  const site = await serve(({ url }, response) => {
    if (url.startsWith('/v1/forecast')) sendJson(response, FORECAST);
    else sendJson(response, { results: url.startsWith('/v1/search') ? [PARIS] : RESULTS });
  });
  jarvis.home.write(
    CONFIG,
    `web: {searxng: "${site.url}"}\nweather: {url: "${site.url}"}\ncalendars: [~/a.ics]`,
  );
}

/** Has the model make one call, and gives the newest card with this title. */
async function showCard(title, name, input) {
  await jarvis.afresh();
  await jarvis.ask('Go on then', { calls: [call(name, input)] }, 'Here it is.');
  await jarvis.app.hudShows('Here it is.');
  return jarvis.hud.getByRole('group', { name: title }).last();
}

const textOf = (card) => expect.poll(() => card.innerText());

test('a timer is paused, lengthened, resumed and cancelled on its card', async () => {
  const { app, hud } = jarvis;
  const card = await showCard('Timers', 'start_timer', { duration: '10 minutes', name: 'tea' });
  await inspectLooks(app, hud, 'card-timer');

  await jarvis.button('Pause the tea timer').press('Enter');
  await textOf(card).toContain('paused');
  await jarvis.press('+1 min for the tea timer');
  await textOf(card).toMatch(/10:\d\d\s+tea timer paused/);
  await jarvis.press('Resume the tea timer');
  await textOf(card).not.toContain('paused');
  expect(await hud.locator('.turn').count()).toBe(1);

  await jarvis.press('Cancel the tea timer');
  await app.hudShows(/Cancelled the tea timer\..*Undo/s);
  expect(await card.count()).toBe(0);
});

test('the weather and the agenda lead on to other days', async () => {
  const { app, hud } = jarvis;
  await setUpServices();
  const weather = await showCard('Paris', 'weather', { place: 'Paris', when: 'tomorrow' });
  await textOf(weather).toMatch(/4 °C\s+Light rain.*Today\s+5° 1°\s+80%/s);
  await inspectLooks(app, hud, 'card-weather');
  await jarvis.press('Next week');
  await app.hudShows('in Paris, France next week');
  await textOf(weather).toMatch(/Mon 18.*Sun 24/s);

  await showCard('Calendar', 'read_calendar', { days: 3 });
  await inspectLooks(app, hud, 'card-agenda');
  await jarvis.press('Tomorrow');
  await app.hudShows('You have 1 event tomorrow: Stand-up');
  await jarvis.press('This week');
  await app.hudShows(/(You have|has nothing) .*this week/);
});

test('an item is added on the card of a list, and a half-typed one outlasts Esc', async () => {
  const { app, hud, home } = jarvis;
  const card = await showCard('Shopping', 'read_list', { list: 'shopping' });
  const field = card.getByLabel('Add an item');
  await field.pressSequentially('oat');
  await field.press('Escape');
  await app.closes('hud');
  await jarvis.raise();
  await inspectLooks(app, hud, 'card-list');

  await field.press('End');
  await field.pressSequentially('s\n');
  await card.getByRole('checkbox', { name: 'oats' }).waitFor();
  expect(home.read(SHOPPING)).toContain('- [ ] oats');
  expect(await field.inputValue()).toBe('');
});

test('files, folders and sources open from their cards, and a program asks first', async () => {
  const { app, hud, home, opened } = jarvis;
  chmodSync(home.path('Documents/install.sh'), 0o755);
  const files = await showCard('~/Documents', 'list_files', { path: '~/Documents' });
  await inspectLooks(app, hud, 'card-files');
  await files.getByRole('button', { name: 'Open budget.txt' }).click();
  await expect.poll(opened).toHaveLength(1);
  await jarvis.press('Show the folder of budget.txt');
  await expect.poll(opened).toHaveLength(2);
  await files.getByRole('button', { name: 'Open install.sh' }).click();
  const dialog = await app.dialog();
  expect(await dialog.innerText('main')).toContain('install.sh, which may run it as a program');
  await click(desktop, dialog, 'Cancel');
  await app.hudShows('Cancelled');

  await setUpServices();
  await showCard(/./, 'web_search', { query: 'heat pumps' });
  await app.hudShows('How heat pumps work example.org');
  await inspectLooks(app, hud, 'card-sources');
  await hud.getByRole('link', { name: 'How heat pumps work' }).click();
  await expect
    .poll(opened)
    .toEqual([home.path('Documents/budget.txt'), home.path('Documents'), RESULTS[0].url]);
});

test('music is paused, resumed and skipped on its card', async () => {
  const { app, hud, home } = jarvis;
  const players = watchPlayers(desktop);
  const album = { artist: 'Miles Davis', album: 'Kind of Blue' };
  const music = {
    'Music/1.mp3': { ...album, title: 'So What', track: '1' },
    'Music/2.mp3': { ...album, title: 'Blue in Green', track: '2' },
  };
  await writeMusic(home, music, 100);
  const card = await showCard('Now playing', 'play_music', { query: 'Kind of Blue' });
  await inspectLooks(app, hud, 'card-music');

  await jarvis.press('Pause');
  await expect.poll(players.all).toEqual(['Paused So What']);
  await jarvis.press('Play');
  await expect.poll(players.all).toEqual(['Playing So What']);
  await jarvis.press('Next track');
  await textOf(card).toMatch(/^Now playing\s+Blue in Green/);
});
