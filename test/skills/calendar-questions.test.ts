import { once } from 'node:events';
import { createServer } from 'node:net';
import { expect, test } from 'vitest';
import { eventsCalled } from '../../skills/calendar/titles.ts';
import { calendar, event } from '../support/calendars.ts';
import { call } from '../support/claude-server.ts';
import { CONFIG } from '../support/home.ts';
import { startJarvis } from '../support/jarvis.ts';

const DAY = '5 March 2040';
const at = (hour) => `DTSTART:20400305T${hour}0000Z|DURATION:PT1H`;
const WORK = calendar(
  event(`SUMMARY:Stand-up|${at('08')}`, 'a'),
  event(`SUMMARY:Dentist|LOCATION:Mill Lane|${at('10')}`, 'b'),
  event(
    `SUMMARY:Review|${at('15')}|ORGANIZER:mailto:ann@example.org|ATTENDEE;PARTSTAT=DECLINED:mailto:Sam@example.org`,
    'c',
  ),
);

const start = (more = '', options = {}) =>
  startJarvis({
    env: { TZ: 'UTC' },
    files: {
      'birthdays.ics': calendar(),
      'work.ics': WORK,
      'personal.ics': calendar(),
      [CONFIG]: `calendars: [~/birthdays.ics, ~/work.ics, ~/personal.ics]\nmail: {address: sam@example.org}\n${more}`,
    },
    ...options,
  });

test('each question about a day gets its own answer', async () => {
  const { direct } = await start();
  const ask = async (input) =>
    (await direct('read_calendar', { when: DAY, ...input })).replaceAll(`Monday ${DAY}`, 'Monday');
  expect(await ask({ when: `${DAY} at 10`, free: true })).toBe(
    "You're busy on Monday at 10:00 AM: Dentist from 10:00 AM to 11:00 AM.",
  );
  expect(await ask({ when: `${DAY} at 8`, free: true })).toMatch(
    /^You're busy on Monday at 8:00 AM: .* You're free on Monday at 8:00 PM\.$/,
  );
  expect(await ask({ when: `${DAY} at 3`, free: true })).toBe("You're free on Monday at 3:00 PM.");
  expect(await ask({ free: true })).toBe(
    "You're free on Monday until 8:00 AM, from 9:00 AM to 10:00 AM and after 11:00 AM.",
  );
  expect(await ask({ tell: 'first' })).toBe(
    'The first is Stand-up, Monday from 8:00 AM to 9:00 AM.',
  );
  expect(await ask({ about: 'dentist appointment' })).toMatch(/Dentist, .*, at Mill Lane\.$/);
  expect(await ask({ about: 'standup' })).toMatch(/^You have Stand-up/);
  expect(await ask({ about: 'dental check' })).toMatch(/The nearest is Dentist/);
  expect(await ask({ about: 'gym' })).toMatch(/You do have Stand-up .* and Review/);
  expect(await ask({ when: 'last week' })).toBe('Your calendar has nothing last week.');
});

test('the model is told guests and calendars, may say "location", and is refused other keys', async () => {
  const { calls, home } = await start();
  const [read, refused] = await calls(
    call('read_calendar', { when: DAY }),
    call('add_event', { title: 'Fair', when: DAY, attendees: ['ann'] }),
    call('add_event', { title: 'Gym', when: DAY, location: 'Hall' }),
  );
  expect(read.text).toContain('Review (declined). Calendar: work. Guests: ann@example.org');
  expect(refused.text).toContain("doesn't take attendees");
  expect(home.read('personal.ics')).toContain('LOCATION:Hall');
  expect(home.read('personal.ics')).not.toContain('Fair');
});

test('deleting asks again when the place changed meanwhile, and never lists the user', async () => {
  const answers = [true, false, false];
  const { direct, home, dialogs } = await start('', {
    answer() {
      home.write('work.ics', WORK.replace('Mill Lane', 'High Street'));
      return answers.shift();
    },
  });
  await direct('delete_event', { event: 'dentist appointment', on: DAY });
  await direct('delete_event', { event: 'review', on: DAY });
  expect(dialogs.map(([{ detail }]) => detail)).toEqual([
    'Place: Mill Lane',
    'Place: High Street',
    "Your calendar's server may send a cancellation to:\nann@example.org",
  ]);
  expect(home.read('work.ics')).toContain('Dentist');
});

test("a change doesn't take a title that merely shares a word", () => {
  const events = [{ title: 'Team lunch', place: '' }];
  expect(eventsCalled('team meeting', events, 'change')).toEqual([]);
});

test('a server that is down is told of first, and the day is not called empty', async () => {
  const server = createServer();
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  const { direct } = await start(`caldav: {url: "http://127.0.0.1:${port}"}`);
  const said = await direct('read_calendar', { when: 'tomorrow' });
  expect(said).toMatch(/^The CalDAV account .* So I can't tell what you have tomorrow\.$/);
  expect(said).not.toMatch(/ECONN|nothing/);
});

test('undoing many events does not call them one event', async () => {
  const { calls, direct } = await start();
  await calls(...['A', 'B', 'C', 'D', 'E'].map((title) => call('add_event', { title, when: DAY })));
  expect(await direct('undo')).toBe('Undid 5 changes.');
});
