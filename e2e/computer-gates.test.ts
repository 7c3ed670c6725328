import { PNG } from 'pngjs';
import { expect, test } from 'vitest';
import { X11 } from '../src/platform/x11/x11.ts';
import { useDesktop } from '../test/support/desktop.ts';
import { CONFIG } from '../test/support/home.ts';
import { startLocker } from '../test/support/locker.ts';
import { childrenOf } from '../test/support/processes.ts';
import { mockService } from '../test/support/services.ts';
import { click } from './support/app.ts';
import { startPilot } from './support/pilot.ts';
import { openEventTester, openWindow } from './support/tasks.ts';

const desktop = useDesktop();
const LONG = 'Abc '.repeat(1200);

/** An application that fills the screen and prints each event that it gets. */
async function setUp(options) {
  const pilot = await startPilot(desktop, options);
  const xev = await openEventTester(desktop, pilot.home.env);
  await desktop.tool('wmctrl', '-i', '-r', xev.id, '-b', 'add,maximized_vert,maximized_horz');
  const count = (kind) => xev.stdout.match(new RegExp(`^${kind} event`, 'gm'))?.length ?? 0;
  let marks = 0;
  /** All input so far. A key of the test's own, sent last, shows that the application has caught up. */
  const input = async () => {
    await desktop.press('F9');
    marks += 2;
    await expect.poll(() => xev.stdout.split('F9)').length - 1).toBe(marks);
    using x = await X11.open(desktop.env.DISPLAY);
    const keys = await x.ask((done) => x.client.QueryKeymap(done));
    expect([Math.max(...keys), (await x.pointer()).held]).toEqual([0, 0]);
    return count('KeyPress') + count('ButtonPress') - marks / 2;
  };
  const typingHasBegun = () => {
    const before = count('KeyPress');
    return expect.poll(() => count('KeyPress')).toBeGreaterThan(before + 3);
  };
  return { pilot, xev, input, typingHasBegun, count };
}

test('each gate, taken away in mid-run, lets no further input through, and gives its own reason', async () => {
  const saver = await mockService(
    desktop.bus,
    'org.freedesktop.ScreenSaver',
    '/org/freedesktop/ScreenSaver',
    { methods: { GetActive: ['', 'b', 'ret = False'] } },
  );
  const answers = (code) => saver.define('GetActive', '', 'b', code);
  const { pilot, input, typingHasBegun } = await setUp();
  const barred = async (reason) => {
    const before = await input();
    for (const [name, given] of [
      ['click', { x: 300, y: 300 }],
      ['type', { text: 'no' }],
    ])
      expect(await pilot.attempt(name, given)).toMatchObject({
        failed: true,
        text: expect.stringMatching(reason),
      });
    expect(await input()).toBe(before);
  };
  const inMidTyping = async (remove, reason, grant) => {
    const start = await input();
    await pilot.begin(grant);
    const [begun, typing] = [typingHasBegun(), pilot.attempt('type', { text: LONG })];
    await begun;
    await remove();
    expect((await typing).text).toMatch(reason);
    expect((await input()) - start).toBeLessThan(LONG.length);
    await barred(reason);
  };
  const lockInMidTyping = async (lock) => {
    const [begun, ended] = [typingHasBegun(), pilot.untilLocked('type', { text: LONG })];
    await begun;
    const locked = await lock();
    await ended;
    return locked;
  };

  await pilot.ask();
  await barred(/no grant/);
  expect(await pilot.asking('observe', {}, 'Cancel')).toMatchObject({
    failed: true,
    png: undefined,
  });
  await barred(/no grant/);
  await pilot.finish();

  await pilot.begin({ minutes: 0.05 });
  await pilot.app.closes('pill');
  await barred(/time for using the screen is up/);
  await pilot.finish();

  await pilot.begin({ steps: 1 });
  expect((await pilot.step('key', { keys: 'a' })).text).toContain('0 steps left');
  await barred(/steps that were granted are used up/);
  await pilot.finish();
  await pilot.app.hudShows('used up');

  await inMidTyping(async () => {
    const [strip] = (
      await desktop.tool('sh', '-c', `xwininfo -root -children | grep ' 1280x4+0+0'`)
    ).split(' ');
    await desktop.tool('xdotool', 'windowunmap', strip);
  }, /border and the Stop button aren't showing/);
  await pilot.finish();

  await pilot.begin();
  const locker = await lockInMidTyping(() => startLocker(desktop));
  expect(await locker.unlock()).toBe('');

  const start = await input();
  await pilot.begin();
  await lockInMidTyping(() => answers('ret = True'));
  expect((await input()) - start).toBeLessThan(LONG.length);
  await answers('ret = False');
  await pilot.ask();
  await barred(/no grant/);
  await pilot.finish();

  await pilot.begin();
  await answers('raise Exception()');
  await barred(/can't tell whether the screen is locked/);
  for (const name of ['observe', 'look'])
    expect((await pilot.attempt(name)).text).toMatch(/can't tell/);
  await pilot.finish();
});

test('Stop, the hotkey, the bus and a dying shell each end the typing and leave no key held', async () => {
  const { pilot, input, typingHasBegun } = await setUp();
  const [daemon] = await childrenOf(pilot.app.pid, 'daemon.js');
  for (const [stop, state] of [
    [async () => click(desktop, await pilot.app.page('pill'), 'Stop'), 'idle'],
    [() => desktop.press('ctrl+alt+space'), 'idle'],
    [() => desktop.bus.call('Stop'), 'idle'],
    [() => process.kill(pilot.app.pid, 'SIGKILL'), 'off'],
  ]) {
    const start = await input();
    await pilot.begin();
    const begun = typingHasBegun();
    pilot.send('type', { text: LONG });
    await begun;
    await stop();
    await desktop.bus.reaches(state);
    const typed = await input();
    expect(typed - start).toBeLessThan(LONG.length);
    expect(await input()).toBe(typed);
  }
  await expect
    .poll(() => desktop.tool('sh', '-c', `grep -s '^State:.[^Z]' /proc/${daemon}/status || true`))
    .toBe('');
  // Its successor must be up before it can be ended.
  await desktop.bus.reaches('idle');
});

test("the model can't press Jarvis's own buttons, and the user's clicks pass the chrome and pause the run", async () => {
  const { pilot, xev, input, count, typingHasBegun } = await setUp();
  const { app, home } = pilot;
  const placeOf = (page, name) =>
    page.getByRole('button', { name }).evaluate((button) => {
      const { x, y } = button.getBoundingClientRect();
      return { x: globalThis.screenX + x + 9, y: globalThis.screenY + y + 9 };
    });
  await pilot.begin({ steps: 20 });
  const pill = await app.page('pill');
  expect((await pilot.attempt('click', await placeOf(pill, 'More steps'))).text).toContain(
    "Jarvis's own windows",
  );
  await click(desktop, pill, 'More steps');
  await expect.poll(() => pill.innerText('body')).toContain('50 steps left');

  home.write(CONFIG, 'permissions: strict');
  await desktop.bus.call('Ask', 'set a timer for one hour');
  const dialog = await app.dialog();
  for (const [name, given] of [
    ['click', await placeOf(dialog, 'Allow')],
    ['key', { keys: 'alt+a' }],
  ])
    expect((await pilot.attempt(name, given)).text).toContain('A confirmation is open');
  expect(await desktop.bus.state()).toBe('confirming');
  await click(desktop, dialog, 'Cancel');
  await app.closes('dialog');

  const clicks = count('ButtonPress');
  for (const [x, y] of [
    [640, 400],
    [1, 400],
    [640, 798],
  ])
    await desktop.tool('xdotool', 'mousemove', `${x}`, `${y}`, 'click', '1');
  await expect.poll(() => count('ButtonPress')).toBe(clicks + 3);

  const [begun, typing] = [typingHasBegun(), pilot.attempt('type', { text: LONG })];
  await begun;
  await desktop.tool('xdotool', 'mousemove', '500', '300');
  expect((await typing).text).toContain('The user took over');

  await pilot.step('drag', { from: { x: 200, y: 200 }, to: { x: 420, y: 310 } });
  await pilot.step('double_click', { x: 210, y: 220 });
  await pilot.step('right_click', { x: 230, y: 240 });
  await input();
  const buttons = [
    ...xev.stdout.matchAll(/^Button(\w)\w+ event.*\n.*root:\((.*)\),\n.*button (\d)/gm),
  ].map((match) => match.slice(1).join(' '));
  expect(buttons.slice(-8)).toEqual([
    'P 200,200 1',
    'R 420,310 1',
    'P 210,220 1',
    'R 210,220 1',
    'P 210,220 1',
    'R 210,220 1',
    'P 230,240 3',
    'R 230,240 3',
  ]);

  await pilot.step('right_click', { x: 230, y: 240 });
  expect((await pilot.attempt('right_click', { x: 230, y: 240 })).text).toContain(
    'no effect three times',
  );
  expect((await pilot.attempt('observe')).text).toContain('no effect three times');
  await pilot.finish();
});

test("a grant can be confined, doesn't cover a terminal, and can be for one look", async () => {
  const pilot = await startPilot(desktop);
  const { home } = pilot;
  await openWindow(
    desktop,
    home.env,
    /Shell/,
    'xterm',
    '-T',
    'Shell',
    '-e',
    'sh',
    '-c',
    'cat > "$HOME/typed"',
  );
  await pilot.ask("What's this error?");
  const look = await pilot.asking('look');
  expect(look.asked).toContain(`Take one screenshot for: "What's this error?"`);
  expect(PNG.sync.read(look.png)).toMatchObject({ width: 1280, height: 800 });
  expect((await pilot.attempt('key', { keys: 'a' })).text).toMatch(/no grant/);

  await pilot.asking('observe');
  expect(await pilot.asking('type', { text: 'rm -r x\n' }, 'Cancel')).toMatchObject({
    failed: true,
    asked: expect.stringContaining('input to a terminal'),
  });
  await pilot.asking('type', { text: 'ls\n' });
  await expect.poll(() => home.read('typed')).toBe('ls\n');
  await pilot.step('observe', { screenshot: true });
  expect((await pilot.asking('click', { x: 1200, y: 600 }, 'Cancel')).asked).toContain(
    'outside the focused window',
  );
  await pilot.finish();

  await openWindow(desktop, home.env, /galculator/, 'galculator');
  await pilot.ask();
  const { png } = await pilot.asking('observe', { screenshot: true }, 'Allow', (dialog) =>
    dialog.getByLabel('Only in Galculator').check(),
  );
  expect(PNG.sync.read(png).data.readUIntBE(0, 3)).toBe(0);
  expect((await pilot.attempt('click', { x: 1200, y: 600 })).text).toContain('only for Galculator');
  expect((await pilot.attempt('focus', { window: 'Shell' })).failed).toBe(true);
  await pilot.click(/"7"/);
  await pilot.finish();
});
