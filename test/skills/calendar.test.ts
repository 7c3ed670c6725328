import { lstatSync, symlinkSync } from 'node:fs';
import { expect, test } from 'vitest';
import { calendar, event, writeEvolutionCache } from '../support/calendars.ts';
import { call } from '../support/claude-server.ts';
import { CONFIG, WORKSPACE } from '../support/home.ts';
import { startJarvis } from '../support/jarvis.ts';
import { serve } from '../support/loopback.ts';

const DENTIST = event(
  'SUMMARY:Dentist|DTSTART:20400305T140000Z|DTEND:20400305T150000Z|X-ODD;A=b:c',
  'dentist',
);
const YOGA = event('SUMMARY:Yoga|DTSTART:20200106T180000Z|DURATION:PT1H|RRULE:FREQ=WEEKLY', 'yoga');
const DAY = '5 March 2040';

const startWith = (text, options = {}) =>
  startJarvis({
    env: { TZ: 'UTC' },
    files: { 'home.ics': text, [CONFIG]: 'calendars: [~/home.ics]' },
    ...options,
  });

test('with no calendar, an event goes to a file in the workspace, which an undo removes', async () => {
  const { direct, home, dialogs, cards } = await startJarvis({ env: { TZ: 'Europe/Berlin' } });
  expect(await direct('add_event', { title: 'Lunch', when: `${DAY} at one`, place: 'Rosa' })).toBe(
    'Added "Lunch", Monday 5 March 2040 from 1:00 PM to 2:00 PM.',
  );
  expect(home.read(`${WORKSPACE}/calendar.ics`)).toContain('DTSTART:20400305T120000Z');
  expect(await direct('read_calendar', { when: `${DAY} at 1:30`, free: true })).toBe(
    "You're busy on Monday 5 March 2040 at 1:30 PM: Lunch from 1:00 PM to 2:00 PM.",
  );
  expect(cards().at(-1).entries).toEqual([
    { day: 'Monday 5 March 2040', time: '1:00 PM – 2:00 PM', title: 'Lunch', place: 'Rosa' },
  ]);
  expect(await direct('read_calendar', { when: `${DAY} at 2`, free: true })).toMatch(
    /^You're free/,
  );
  expect(await direct('undo')).toBe('Took "Lunch" out of the calendar.');
  expect([home.has(`${WORKSPACE}/calendar.ics`), dialogs]).toEqual([false, []]);
});

test('a move warns of a clash, and its undo after a restart keeps what was added elsewhere', async () => {
  const { direct, home, restart } = await startWith(calendar(DENTIST, YOGA));
  expect(await direct('change_event', { event: 'dentist', on: DAY, when: '5:30' })).toBe(
    'Changed "Dentist". It\'s now Monday 5 March 2040 from 5:30 PM to 6:30 PM. It clashes with Yoga from 6:00 PM to 7:00 PM.',
  );
  expect(home.read('home.ics')).toContain('X-ODD;A=b:c');
  const other = event('DTSTART:20400401', 'other');
  await restart(() =>
    home.write('home.ics', home.read('home.ics').replace('END:VCALENDAR', `${other}\r\n$&`)),
  );
  expect(await direct('undo')).toBe('Put "Dentist" back as it was.');
  expect(home.read('home.ics')).toBe(calendar(DENTIST, YOGA, other));
});

test("an undo doesn't overwrite a later change to the same event", async () => {
  const { direct, home } = await startWith(calendar(DENTIST));
  await direct('change_event', { on: DAY, title: 'Teeth' });
  const later = home.read('home.ics').replace('Teeth', 'Orthodontist');
  home.write('home.ics', later);
  expect(await direct('undo')).toContain('The event has changed since.');
  expect(home.read('home.ics')).toBe(later);
});

test('a series is asked about, and deleting one day of it asks first', async () => {
  const answers = [false, true];
  const { direct, home, dialogs } = await startWith(calendar(YOGA), {
    answer: () => answers.shift(),
  });
  expect(await direct('change_event', { event: 'yoga', when: '7 pm' })).toMatch(
    /repeats\. Only the one .*, or the whole series\?$/,
  );
  await direct('delete_event', { event: 'yoga', on: DAY });
  expect(home.read('home.ics')).toBe(calendar(YOGA));
  await direct('delete_event', { event: 'yoga', on: DAY });
  expect(dialogs[1][0].summary).toBe(
    'Delete one occurrence of "Yoga" (Monday 5 March 2040 from 6:00 PM to 7:00 PM) from the calendar home',
  );
  expect(home.read('home.ics')).toContain('EXDATE:20400305T180000Z');
});

test('a change to an event with guests asks and names them, and so does its undo', async () => {
  const meeting = DENTIST.replace(
    'X-ODD',
    'ORGANIZER:mailto:sam@example.org\r\nATTENDEE:mailto:ann@example.org\r\nX-ODD',
  );
  const { direct, home, dialogs } = await startWith(calendar(meeting));
  await direct('change_event', { on: DAY, when: '4 pm' });
  await direct('undo');
  expect(dialogs.map(([{ detail }]) => detail)).toEqual([
    expect.stringMatching(
      /^Your calendar's server may send an update to:\nsam@example.org\nann@example.org/s,
    ),
    expect.stringContaining('ann@example.org'),
  ]);
  expect(home.read('home.ics')).toMatch(/DTSTART:20400305T140000Z.*SEQUENCE:2/s);
});

test('folders of events are calendars by their names, and a linked file stays a link', async () => {
  const { direct, home } = await startJarvis({
    env: { TZ: 'UTC' },
    files: {
      '.calendars/account/1/displayname': 'Family\n',
      '.calendars/account/1/dentist.ics': calendar('X-MINE:1', DENTIST),
      '.calendars/account/1/junk.ics': 'no calendar',
      'real.ics': calendar().replaceAll('\r', ''),
      [CONFIG]: 'calendars: [~/.calendars, ~/work.ics]',
    },
  });
  symlinkSync('real.ics', home.path('work.ics'));
  expect(await direct('add_event', { title: 'Fair', when: DAY })).toBe(
    'Added "Fair" to the calendar Family, Monday 5 March 2040, all day.',
  );
  expect(await direct('read_calendar', { when: DAY })).toMatch(
    /Fair all day and Dentist at 2:00 PM\. The file junk.ics can't be read/,
  );
  await direct('add_event', { title: 'Audit', when: DAY, calendar: 'work' });
  expect(lstatSync(home.path('work.ics')).isSymbolicLink()).toBe(true);
  expect(home.read('real.ics')).toMatch(/^[^\r]*SUMMARY:Audit[^\r]*$/);
  await direct('delete_event', { event: 'dentist', on: DAY });
  expect(home.has('.calendars/account/1/dentist.ics')).toBe(false);
  await direct('undo');
  expect(home.read('.calendars/account/1/dentist.ics')).toBe(calendar('X-MINE:1', DENTIST));
});

test.each([
  ['cut off', calendar(DENTIST).slice(0, -30), /cut off/],
  [
    'in another encoding',
    Buffer.from(calendar(DENTIST.replace('Dentist', 'Café')), 'latin1'),
    /UTF-8/,
  ],
])("a file that is %s isn't written to", async (_, content, message) => {
  const { direct, home } = await startWith(content);
  expect(await direct('add_event', { title: 'Fair', when: DAY })).toMatch(message);
  expect(home.read('home.ics')).toBe(content.toString());
});

test("Evolution's own and cached calendars are read but not changed, and those that are off are left out", async () => {
  const source = (name, backend, more = '') =>
    `[Data Source]\nDisplayName=${name}\n${more}\n[Calendar]\nBackendName=${backend}\n`;
  const { direct, home } = await startJarvis({
    env: { TZ: 'UTC' },
    files: {
      '.local/share/evolution/calendar/system/calendar.ics': calendar(DENTIST),
      '.local/share/evolution/calendar/off/calendar.ics': calendar(YOGA),
      '.config/evolution/sources/off.source': source('Off', 'local', 'Enabled=false'),
      '.config/evolution/sources/old.source': '[Data Source]\n[Collection]\nCalendarEnabled=false',
      '.cache/evolution/sources/old/stale.source': source('Stale', 'caldav', 'Parent=old'),
      '.cache/evolution/sources/account/work.source': source('Team #1', 'caldav', 'Parent=account'),
    },
  });
  const office =
    'BEGIN:VTIMEZONE\nTZID:Office\nBEGIN:STANDARD\nTZOFFSETTO:+0300\nEND:STANDARD\nEND:VTIMEZONE\n';
  for (const uid of ['work', 'stale']) {
    const kept = event(`SUMMARY:${uid}|DTSTART;TZID=Office:20400305T120000`, uid);
    const deleted = event('SUMMARY:Deleted|DTSTART:20400305T120000Z');
    writeEvolutionCache(
      home,
      uid,
      [
        [kept, 0],
        [deleted, 3],
      ],
      [office],
    );
  }
  expect(await direct('read_calendar', { when: DAY })).toMatch(
    /: work at 9:00 AM and Dentist at 2:00 PM\.$/,
  );
  expect(await direct('change_event', { event: 'work', on: DAY, when: '4 pm' })).toMatch(
    /^The calendar Team #1 belongs to Evolution/,
  );
});

test("a subscription is read, and one that fails is named without its address and doesn't hide the others", async () => {
  const server = await serve(({ url }, response) =>
    response.writeHead(url.includes('gone') ? 404 : 200).end(calendar(DENTIST)),
  );
  const { calls, direct } = await startJarvis({
    env: { TZ: 'Europe/Berlin' },
    files: {
      'home.ics': `\ufeff${calendar(event('SUMMARY;LANGUAGE=fr:Fête\\, chez Zoé|LOCATION:Lyon|DTSTART;VALUE=DATE:20400310'))}`,
      [CONFIG]: `calendars: [~/home.ics, "${server.url}/work.ics", "${server.url}/gone-secret"]`,
    },
  });
  const [{ text }] = await calls(call('read_calendar', { from: '2040-03-04', days: 26 }));
  expect(text.split('\n')).toEqual([
    expect.stringMatching(/^Calendar 3 can't be read: 127.0.0.1:\d+ answered with HTTP 404.$/),
    'Monday 5 March 2040 from 3:00 PM to 4:00 PM: Dentist. Calendar: Calendar 2',
    'Saturday 10 March 2040, all day: Fête, chez Zoé (Lyon). Calendar: home',
  ]);
  expect(await direct('read_calendar', { when: `in the morning on ${DAY}`, free: true })).toMatch(
    /^Calendar 3 can't be read: .* So I can't tell whether you're free/,
  );
  expect(await direct('change_event', { on: DAY, when: '4 pm' })).toContain('is a subscription');
});

test('with no calendar, a day is told from the reminders, with how to add a calendar', async () => {
  const { direct } = await startJarvis();
  await direct('set_reminder', { text: 'bins', when: `${DAY} at 3 pm` });
  await direct('set_reminder', { text: 'rent', when: '6 March 2040 at 3 pm' });
  expect(await direct('read_calendar', { when: DAY })).toMatch(
    /^No calendar is set up\..*under Calendars\. .*2040 you have the reminder "bins" at 3:00 PM\.$/,
  );
});

test('when several events fit, nothing changes until one is named', async () => {
  const text = calendar(DENTIST, DENTIST.replace('UID:dentist', 'UID:2').replaceAll('T1', 'T0'));
  const { direct, home } = await startWith(text);
  expect(await direct('change_event', { event: 'dentist', on: DAY, place: 'Mill Lane' })).toMatch(
    /^Which one: Dentist, .* at 4:00 AM or Dentist, .* at 2:00 PM\?$/,
  );
  expect(home.read('home.ics')).toBe(text);
  expect(
    await direct('change_event', {
      event: 'Dentist',
      on: '2040-03-05 at 4:00 AM',
      place: 'Mill Lane',
    }),
  ).toMatch(/4:00 AM to 5:00 AM, at Mill Lane\.$/);
});
