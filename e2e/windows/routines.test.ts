import { expect, test } from 'vitest';
import { call, startClaude } from '../../test/support/claude-server.ts';
import { useDesktop } from '../../test/support/desktop.ts';
import { CONFIG, makeHome, WORKSPACE } from '../../test/support/home.ts';
import { launch, RITUAL_OVER } from '../support/app.ts';
import { inspectLooks } from '../support/looks.ts';
import { openMain } from '../support/main-window.ts';

const desktop = useDesktop();
const SCHEDULE = `${WORKSPACE}/.kaizen/schedule.yml`;

test('routines are made, run, paused, changed and deleted in words, and timers count down and pause', async () => {
  const claude = await startClaude();
  const files = { [CONFIG]: 'projects: [~/shop]\n', 'shop/README.md': '', 'Documents/a.md': '' };
  const home = makeHome({ ...RITUAL_OVER, ...files }, claude.env);
  const app = await launch(desktop, home);
  const { page, press, visit, field, shows } = await openMain(app, home, 'routines');
  const focused = () => page.evaluate('document.activeElement.ariaLabel');
  await shows('No routines');
  await inspectLooks(app, page, 'routines-empty');

  await press('New routine');
  await shows(/Weekdays at 7:00\s+Next runs: .*7:00 · .*7:00 · .*7:00/);
  await field('What to do').fill('Tell me what is due.');
  await press('Save');
  await shows('Give the routine a name.');
  await inspectLooks(app, page, 'routines-wrong-value');
  await page.keyboard.press('Escape');
  await press('New routine');
  expect(await field('What to do').inputValue()).toBe('Tell me what is due.');
  await field('Name').fill('Morning briefing');
  await field('When').selectOption('Chosen days');
  await press('Thu');
  await field('Time').fill('06:30');
  await press('Documents');
  await shows(/Every Monday and Thursday at 6:30[^]*It can read your calendar.*~\/Documents/);
  await inspectLooks(app, page, 'routines-form');
  home.write(
    'shop/.kaizen/schedule.yml',
    "version: 1\nagents:\n  tidy: { cadence: daily, cron: '30 9,17 * * *' } # mine\n",
  );
  home.write('shop/.kaizen/blueprints/tidy.md', 'Tidy up.');
  await press('Save');
  await shows(/Every Monday and Thursday at 6:30 · Can only read[^]*From the project ~\/shop/);
  expect(home.read(SCHEDULE)).toMatch(/morning-briefing:[^]*30 6 \* \* 1,4[^]*~\/Documents/);

  claude.add('The **rent** &amp; the gas are due.\n\n- [x] Water\n- [ ] [Rent](https://bank.test)');
  await press('Run now: Morning briefing');
  await shows('The rent & the gas are due.');
  expect(await page.getByRole('img', { name: 'To do' }).count()).toBe(1);
  await app.hudShows('the gas are due.');
  await field('Run Tidy on schedule').uncheck();
  await shows('Paused');
  await inspectLooks(app, page, 'routines-full');
  expect(await page.innerText('main')).not.toMatch(/blue-|green-|\* \*/);

  await press('Edit Tidy');
  await shows(/Every day at 9:30 and 17:30\s+Next runs/);
  await field('What to do').fill('Tidy the notes.');
  await press('Save');
  await expect.poll(focused).toBe('Edit Tidy');
  expect(home.read('shop/.kaizen/blueprints/tidy.md')).toBe('Tidy the notes.\n');
  expect(home.read('shop/.kaizen/schedule.yml')).toMatch(
    "cron: '30 9,17 * * *', enabled: false } # mine",
  );
  await press('Edit Morning briefing');
  await shows('Edit routine');
  await press('Delete');
  await press('Delete routine');
  await expect.poll(() => page.innerText('main')).not.toMatch('Your routines');
  expect(home.read(SCHEDULE)).not.toMatch('morning');
  expect(await page.evaluate('document.activeElement.tagName')).not.toBe('BODY');

  await visit('Timers');
  await shows('No timers');
  await inspectLooks(app, page, 'timers-empty');
  await press('5 minutes');
  await shows(/5 minute timer[^]*4:5\d/);
  const calls = [
    call('start_timer', { duration: '1 hour', name: 'bread' }),
    call('set_alarm', { when: 'every weekday at 6:30 am' }),
    call('set_reminder', { when: 'tomorrow at 3 pm', text: 'call the dentist' }),
  ];
  claude.add({ calls }, 'Done.');
  await home.ask('Plan my day, with bread.');
  await shows(
    /Bread timer[^]*Alarms[^]*6:30 AM[^]*Reminders\s+Call the dentist\s+Tomorrow at 3:00/,
  );
  await press('Pause the bread timer');
  await shows(/Bread timer\s+Paused/);
  await inspectLooks(app, page, 'timers-full');
  await press('Resume the bread timer');
  await shows(/Bread timer\s+Rings/);
  await press('Cancel the 5 minute timer');
  await expect.poll(focused).toBe('Pause the bread timer');
  expect(await page.innerText('main')).not.toMatch('5 minute timer');
});
