import { expect, test } from 'vitest';
import { calendar, event } from '../test/support/calendars.ts';
import { call, startClaude } from '../test/support/claude-server.ts';
import { useDesktop } from '../test/support/desktop.ts';
import { CONFIG, makeHome } from '../test/support/home.ts';
import { launch, RITUAL_OVER } from './support/app.ts';
import { inspectLooks } from './support/looks.ts';

const desktop = useDesktop();

test("the HUD shows an agenda by day, with an event's markup as text", async () => {
  const events = calendar(
    event('SUMMARY:Stand-up|DTSTART:20400305T103000|DURATION:PT15M|RRULE:FREQ=DAILY'),
    event(
      'SUMMARY:Lunch with <b>Sam</b>|LOCATION:Rosa\\, Mill Lane|DTSTART:20400305T130000|DURATION:PT1H',
      'b',
    ),
    event('SUMMARY:Conference|DTSTART;VALUE=DATE:20400306|DURATION:P3D', 'c'),
  );
  const read = call('read_calendar', { from: '2040-03-05', days: 2 });
  const claude = await startClaude({ calls: [read] }, 'You have four events.');
  const files = { ...RITUAL_OVER, 'a.ics': events, [CONFIG]: 'calendars: [~/a.ics]' };
  const home = makeHome(files, claude.env);
  const app = await launch(desktop, home);
  await home.jarvis();
  await desktop.bus.call('Ask', 'Go on then.');
  await app.hudShows('You have four events.');
  const hud = await app.page('hud');

  expect(await hud.locator('.agenda h3').allTextContents()).toEqual([
    'Monday 5 March 2040',
    'Tuesday 6 March 2040',
  ]);
  expect(await hud.locator('.agenda li').nth(1).textContent()).toContain('Lunch with <b>Sam</b>');
  await inspectLooks(app, hud, 'agenda');
});
