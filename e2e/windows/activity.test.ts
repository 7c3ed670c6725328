import Database from 'better-sqlite3';
import { expect, test } from 'vitest';
import { ActivityLog } from '../../src/store/activity.ts';
import { age } from '../../test/support/ageing.ts';
import { call, startClaude } from '../../test/support/claude-server.ts';
import { useDesktop } from '../../test/support/desktop.ts';
import { CONFIG, makeHome, WORKSPACE } from '../../test/support/home.ts';
import { launch, RITUAL_OVER } from '../support/app.ts';
import { inspectLooks } from '../support/looks.ts';
import { openMain } from '../support/main-window.ts';

const desktop = useDesktop();

const INVARIANT = 'A price is a whole number of cents.';
const MAP = `version = 1
[system]
name = "shop"
summary = "A shop."

[[components]]
id = "prices"
title = "Prices"
kind = "domain"
paths = ["src/**"]

[[components.invariants]]
id = "whole-cents"
statement = "${INVARIANT}"
evidence = ["src/price.js"]
`;

/** Fills the log with more calls from yesterday than the page shows at first. */
function logYesterday({ places }) {
  const db = new Database(places.database);
  const call = { type: 'tool_started', call: 'a', name: 'read_file', decision: 'allowed' };
  db.transaction(() => {
    for (let at = 0; at < 100; at++)
      new ActivityLog(db).record(
        { ...call, turn: `old ${Math.floor(at / 5)}`, summary: `Read ~/note ${at}.md` },
        { source: 'voice', caller: 'model' },
      );
    db.exec(`UPDATE activity SET status = 'ok'`);
    age(db, 1);
  })();
  db.close();
}

test('Activity tells what happened and offers Undo where it works, and Privacy and Usage follow', async () => {
  const claude = await startClaude();
  const home = makeHome(
    {
      ...RITUAL_OVER,
      [CONFIG]: 'follow_up: false\nprojects: [~/shop]\n',
      'shop/.harness/system.toml': MAP,
      'shop/src/price.js': '1',
      [`${WORKSPACE}/.kaizen/schedule.yml`]:
        'version: 1\nagents:\n  morning: { cadence: daily, tool_profile: blue-briefing, budget: 20000 }\n',
      [`${WORKSPACE}/.kaizen/blueprints/morning.md`]: 'Say what is due.',
    },
    claude.env,
  );
  const app = await launch(desktop, home);
  let main = await openMain(app, home, 'usage');
  await main.shows('No tokens used');
  main = await openMain(app, home, 'activity');
  await main.shows('No activity yet');
  if (process.env.SCREENSHOTS) await inspectLooks(app, main.page, 'activity-empty');
  logYesterday(home);
  const turn = (...calls) => {
    claude.add({ calls }, 'Done.');
    return home.ask('Go on.');
  };
  const undoIn = (text) =>
    main.page.getByRole('listitem').filter({ hasText: text }).getByRole('button', { name: 'Undo' });

  await turn(call('write_file', { path: '~/list.md', content: 'Eggs' }));
  await turn(call('start_timer', { duration: '1 hour', name: 'bread' }));
  const command = turn(call('run_command', { command: 'true' }));
  const dialog = await app.dialog();
  await dialog.getByLabel('until I revoke').check();
  await dialog
    .getByRole('button', { name: 'Allow' })
    .evaluate((button) => void setTimeout(() => button.click()));
  await command;
  await turn(call('write_clipboard', { text: 'Eggs' }));
  await main.shows(
    /Today[^]*Copied text to the clipboard[^]*You allowed this[^]*from the command line/,
  );
  expect([await undoIn('clipboard').count(), await undoIn('true').count()]).toEqual([0, 0]);

  claude.add(
    { calls: [call('write_file', { path: '~/shop/src/price.js', content: '2' })] },
    'I read the map first.',
  );
  await home.jarvis();
  await app.page('hud');
  await desktop.bus.call('Ask', 'Change the price.');
  const held = new RegExp(`Didn’t replace ~/shop/src/price.js\\s+Held\\s+[^]*${INVARIANT}`);
  await app.hudShows(held);
  await main.shows(held);
  await inspectLooks(app, main.page, 'activity');

  await undoIn('list.md').press('Enter');
  await main.shows('Moved the new ~/list.md to the trash.');
  expect([
    home.has('list.md'),
    await undoIn('list.md').count(),
    await undoIn('bread').count(),
  ]).toEqual([false, 0, 1]);
  expect(await main.page.locator(':focus').innerText()).toMatch('Created ~/list.md');

  expect(await main.page.innerText('main')).not.toMatch('note 0.md');
  await main.press('Show older activity');
  await main.shows(/Yesterday[^]*Read ~\/note 0.md/);
  await expect.poll(() => main.page.locator(':focus').innerText()).toMatch('note 0.md');

  claude.add('The rent is due.');
  await home.jarvis('routines', 'run', 'morning');
  main = await openMain(app, home, 'usage');
  await main.shows(/Today\s+1,320[^]*Conversations\s+1,200\s+Routine morning\s+120/);
  await inspectLooks(app, main.page, 'usage');

  await main.visit('Privacy');
  await main.shows(
    /Web searches\s+DuckDuckGo, at html.duckduckgo.com\s+Internet[^]*Until you revoke it/,
  );
  expect(await main.page.innerText('main')).not.toMatch(/floor|embedded|residency/i);
  await inspectLooks(app, main.page, 'privacy');
  await main.field('Data may go to').selectOption('This computer only');
  await main.shows(/doesn’t allow this.\s+Blocked/);
  expect(home.read(CONFIG)).toMatch('residency_floor: machine');
  await main.press('Revoke');
  await main.shows('No lasting approvals');
});
