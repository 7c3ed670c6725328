import { expect, test } from 'vitest';
import { call } from '../support/claude-server.ts';
import { CONFIG } from '../support/home.ts';
import { startJarvis } from '../support/jarvis.ts';
import { serve } from '../support/loopback.ts';

test('named timers are started, changed, paused, resumed and cancelled, across a restart', async () => {
  const { direct, restart, cards } = await startJarvis();
  expect(await direct('start_timer', { duration: 'two hours and a half', name: 'Roast' })).toMatch(
    /^Started a Roast timer for 2 hours and 30 minutes\. .*start it with "jarvis"/,
  );
  await direct('start_timer', { duration: 'twenty minutes' });
  expect(await direct('pause_timer')).toBe('Which one: the 20 minute timer or the Roast timer?');
  await direct('pause_timer', { name: 'roast' });
  await direct('change_timer', { name: 'roast', how: 'set', duration: '1 hour' });
  await direct('change_timer', { name: 'roast', how: 'remove', duration: '15 minutes' });
  expect(await direct('change_timer', { name: 'roast', how: 'remove', duration: '1 hour' })).toBe(
    'It has only 45 minutes left.',
  );
  await restart();

  expect(await direct('timer_status', { name: 'roast' })).toBe(
    'The Roast timer is paused with 45 minutes left.',
  );
  expect(cards().at(-1).entries).toMatchObject([
    { name: '20 minute timer', endsAt: expect.any(Number) },
    { leftMs: 2_700_000 },
  ]);
  expect(await direct('resume_timer')).toBe('Resumed, with 45 minutes left.');
  expect(await direct('cancel_timer', { name: 'twenty minutes' })).toBe(
    'Cancelled the 20 minute timer.',
  );
  expect(await direct('cancel_timer', { name: '30 minutes' })).toMatch(/None has that name.*Roast/);
  await direct('cancel_timer', { all: true });
  expect(await direct('timer_status')).toBe('No timer is set.');
  expect(await direct('start_timer', { duration: '600' })).toMatch(/Give its unit/);
});

test('alarms and reminders are set from phrases, listed and cancelled', async () => {
  const { direct } = await startJarvis({ env: { TZ: 'Europe/Berlin' } });
  expect(await direct('set_alarm', { when: 'every weekday at 6:30' })).toMatch(
    /^Set for every weekday, next .* at 6:30 AM/,
  );
  await direct('set_reminder', {
    text: 'Call the dentist',
    when: 'tomorrow at noon',
    zone: 'Europe/London',
  });
  expect(await direct('list_reminders')).toMatch(/"Call the dentist", .* at 1:00 PM/);
  expect(await direct('cancel_reminder', { name: 'dentist' })).toMatch(
    /^Cancelled the reminder "Call/,
  );
  expect(await direct('cancel_reminder', { name: '6:30 pm alarm' })).toMatch(/^None has/);
  expect(await direct('cancel_reminder', { name: '6:30 a.m.' })).toMatch(
    /^Cancelled the alarm, .*6:30 AM/,
  );
  expect(await direct('set_alarm', { when: 'at 7', zone: 'Mars/Olympus' })).toMatch(
    /Mars\/Olympus/i,
  );
});

const calendar = (...events) =>
  [
    'BEGIN:VCALENDAR',
    'VERSION:2.0',
    ...events.flatMap((lines, at) => [
      'BEGIN:VEVENT',
      `UID:${lines.uid ?? at}`,
      ...(lines.lines ?? lines),
      'END:VEVENT',
    ]),
    'END:VCALENDAR',
  ].join('\r\n');

test('calendars are read from files and addresses, with their repeats, exceptions and zones', async () => {
  const zone = 'TZID=America/New_York';
  const work = calendar(
    {
      uid: 's',
      lines: [
        'SUMMARY:Stand-up',
        `DTSTART;${zone}:20400102T090000`,
        `DTEND;${zone}:20400102T091500`,
        'RRULE:FREQ=WEEKLY',
        `EXDATE;${zone}:20400312T090000`,
      ],
    },
    {
      uid: 's',
      lines: [
        'SUMMARY:Moved',
        `RECURRENCE-ID;${zone}:20400326T090000`,
        'DTSTART:20400327T100000Z',
        'DTEND:20400327T110000Z',
      ],
    },
    ['SUMMARY:Dropped', 'STATUS:CANCELLED', 'DTSTART:20400306T100000Z', 'DTEND:20400306T110000Z'],
  );
  const server = await serve(({ url }, response) =>
    response.writeHead(url.includes('gone') ? 404 : 200).end(work),
  );
  const { calls } = await startJarvis({
    env: { TZ: 'Europe/Berlin' },
    files: {
      'home.ics': `\ufeff${calendar(['SUMMARY;LANGUAGE=fr:Fête\\, chez Zoé', 'LOCATION:Lyon', 'DTSTART;VALUE=DATE:20400310', 'DTEND;VALUE=DATE:20400311'])}`,
      [CONFIG]: `calendars: [~/home.ics, "${server.url}/work.ics", "${server.url}/gone-secret"]`,
    },
  });

  const [{ text }] = await calls(call('read_calendar', { from: '2040-03-04', days: 26 }));

  expect(text.replaceAll(',', '').split('\n')).toEqual([
    'Monday 5 March 2040 at 3:00 PM to 3:15 PM: Stand-up',
    'Saturday 10 March 2040 all day: Fête chez Zoé (Lyon)',
    'Monday 19 March 2040 at 2:00 PM to 2:15 PM: Stand-up',
    'Tuesday 27 March 2040 at 12:00 PM to 1:00 PM: Moved',
    expect.stringMatching(/^Calendar 3 can't be read: 127.0.0.1:\d+ answered with HTTP 404.$/),
  ]);
});
