import { expect, test } from 'vitest';
import { CALDAV_PASSWORD, calendar, event, startRadicale } from '../../test/support/calendars.ts';
import { CONFIG } from '../../test/support/home.ts';
import { startProduct } from '../support/product.ts';
import { toolTest } from '../support/tool-test.ts';

toolTest(
  ['add_event', 'change_event', 'read_calendar', 'delete_event'],
  'an event on a CalDAV server is added, moved, read, printed and deleted',
  async () => {
    const server = await startRadicale();
    const { use, jarvis } = await startProduct({
      env: { TZ: 'Europe/Berlin', CALDAV_PASSWORD },
      files: { [CONFIG]: `caldav: {url: "${server.url}", user: sam}` },
    });
    await use('add_event', { title: 'Dentist', when: '5 March 2040 at 9 am' });
    await use('change_event', { event: 'dentist', on: '5 March 2040', when: '10' });
    expect(await use('read_calendar', { from: '2040-03-05' })).toMatch(
      /5 March 2040 from 10:00 AM to 11:00 AM: Dentist\. Calendar: Home$/,
    );
    expect(JSON.parse(await jarvis('calendar', '--json', '--from', '2040-03-05'))).toEqual([
      {
        title: 'Dentist',
        start: '2040-03-05T10:00:00+01:00',
        end: '2040-03-05T11:00:00+01:00',
        allDay: false,
      },
    ]);
    await use('delete_event', { on: '5 March 2040' }, { approve: true });
    expect(await server.send('GET', 'home/')).not.toContain('Dentist');
  },
);

test('an event is added and asked about with no model', async () => {
  const { jarvis, claude } = await startProduct();
  expect(await jarvis('ask', 'add lunch with Sam tomorrow at one')).toContain(
    'Added "lunch with Sam", tomorrow from 1:00 PM to 2:00 PM.',
  );
  expect(await jarvis('ask', "what's on tomorrow")).toContain('lunch with Sam at 1:00 PM');
  expect(await jarvis('ask', 'am I free tomorrow at three')).toContain(
    "You're free tomorrow at 3:00 PM.",
  );
  expect(claude.requests).toEqual([]);
});

test("the command prints a file's events, warns on stderr, and names bad input", async () => {
  const text = calendar(
    event('SUMMARY:Trip|DTSTART;VALUE=DATE:20400305|DURATION:P2D'),
    event('SUMMARY:Odd', 'b'),
  );
  const { attempt } = await startProduct({
    env: { TZ: 'Pacific/Auckland' },
    files: { 'a.ics': text, 'b.ics': 'hello' },
  });
  expect(
    await attempt('calendar', '--json', '--file', 'a.ics', '--from', '2040-03-06', '--days', '1'),
  ).toMatchObject({
    code: 0,
    stdout: '[{"title":"Trip","start":"2040-03-05","end":"2040-03-07","allDay":true}]\n',
    stderr: 'The event "Odd" can\'t be read: it has no start.\n',
  });
  expect(await attempt('calendar', '--file', 'b.ics')).toMatchObject({
    code: 3,
    stderr: expect.stringContaining('not an ICS calendar'),
  });
  expect(await attempt('calendar', '--from', '2040-02-30')).toMatchObject({ code: 2 });
});
