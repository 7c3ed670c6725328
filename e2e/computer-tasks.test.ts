import { PNG } from 'pngjs';
import { expect, onTestFinished, test } from 'vitest';
import { useDesktop } from '../test/support/desktop.ts';
import { click } from './support/app.ts';
import { startPilot } from './support/pilot.ts';
import { openWindow, TASKS } from './support/tasks.ts';

const desktop = useDesktop();

const isChrome = ({ data, width }, x, y) => data.readUIntBE(4 * (y * width + x), 3) === 0xff7a00;

test('an editor, a calculator and a form in a browser are used by their elements', async () => {
  const pilot = await startPilot(desktop);
  const signals = await desktop.bus.monitor();
  for (const { open, run, check } of Object.values(TASKS)) {
    const opened = await open(desktop, pilot.home.env);
    const first = await pilot.begin({ task: 'Do my chores' });
    expect(first.asked).toMatch(/"Do my chores". For at most 5 minutes and 30 steps/);
    await run(pilot);
    await check(pilot, opened, desktop);
    await pilot.finish();
    await opened.stop();
  }
  const changes = signals().filter((signal) => signal.startsWith('ComputerUseChanged'));
  expect([...changes.slice(0, 2), changes.at(-1)].join()).toMatch(
    /true, uint32 30.*true, uint32 29.*false, uint32 0/,
  );
  expect(JSON.stringify(pilot.claude.requests)).not.toContain('hunter2');
  const activity = JSON.parse((await pilot.home.jarvis('activity', '--json')).stdout);
  expect(
    activity
      .filter(({ summary }) => /^Click.*"(File|Send)"/.test(summary))
      .map(({ decision }) => decision),
  ).toEqual(['approved_earlier', 'confirmed']);
});

test('the chrome and the highlight show, text is right in any layout, only the step that replaces asks, and a stale element or a password is refused', async () => {
  const pilot = await startPilot(desktop, { config: 'computer_use: { steps: 60 }' });
  const { env } = pilot.home;
  onTestFinished(() => desktop.tool('setxkbmap', 'us'));
  const editor = await openWindow(desktop, { ...env, GDK_SCALE: '2' }, /Mousepad/, 'mousepad');
  await desktop.tool('xdotool', 'windowsize', '--sync', editor.id, '800', '560');
  const shot = PNG.sync.read((await pilot.begin({ screenshot: true })).png);
  expect(
    [
      [1, 400],
      [1278, 400],
      [640, 1],
      [640, 798],
      [640, 737],
      [640, 400],
    ].map(([x, y]) => isChrome(shot, x, y)),
  ).toEqual([true, true, true, true, true, false]);
  const pill = await pilot.app.page('pill');
  expect(await pill.innerText('body')).toMatch(/Do the task\.\s+60 steps left\s+Stop/);
  expect(await pill.getByRole('button', { name: 'More steps' }).isVisible()).toBe(true);

  for (const layout of ['fr', 'de', 'ru,us']) {
    await desktop.tool('setxkbmap', layout);
    await pilot.step('key', { keys: 'ctrl+a' });
    const text = `Zoé a 2 quiz @ midi ${layout}`;
    await pilot.step('type', { text });
    await pilot.until(new RegExp(`= "${text}"`));
  }

  const frames = await desktop.film();
  await pilot.click(/menu "Edit"/);
  const { x, y } = await desktop.pointer();
  const ringed = (frame) =>
    [-1, 1].every((side) =>
      Array.from({ length: 80 }, (_, at) => isChrome(frame, x + side * at, y))
        .slice(0, x - 8)
        .includes(true),
    );
  expect((await frames()).some(ringed)).toBe(true);
  const paste = await pilot.element(/item "Paste"/);
  await pilot.step('key', { keys: 'Escape' });
  const [stale, after] = await pilot.batch(
    ['computer_click', { element: paste }],
    ['computer_type', { text: 'blind' }],
  );
  expect([stale.text, after.text]).toEqual([
    expect.stringContaining('is stale'),
    'Not run, since the step before it failed.',
  ]);

  await pilot.click(/menu "Search"/);
  await pilot.click(/item "Find and Replace/);
  await pilot.until(/Window "Find and Replace/);
  await pilot.step('type', { element: await pilot.element(/combo "Search for/), text: 'quiz' });
  await pilot.step('type', { element: await pilot.element(/combo "Replace with/), text: 'tests' });
  const [replace, close] = [
    await pilot.element(/button "Replace"/),
    await pilot.element(/button "Close"/),
  ];
  expect((await pilot.asking('click', { element: replace }, 'Cancel')).asked).toContain(
    '"Replace" may delete',
  );
  expect((await pilot.asking('click', { element: close, consequence: 'sends' })).asked).toContain(
    'this sends something',
  );

  await TASKS.form.open(desktop, env);
  await pilot.step('observe');
  await pilot.until(/password "PIN" \(off limits\)/);
  const pin = await pilot.element(/password/);
  await pilot.click(/field "Name"/);
  await pilot.step('key', { keys: 'Tab' });
  for (const [name, input] of [
    ['click', { element: pin }],
    ['type', { text: 'x' }],
    ['key', { keys: 'ctrl+c' }],
  ])
    expect((await pilot.attempt(name, input)).text).toContain('password field');
  expect((await pilot.step('focus', { window: 'mousepad' })).text).toMatch(
    /^Window .* of Mousepad/,
  );
  await pilot.finish();
  await pilot.app.closes('pill');
});

test('a menu is closed while a dialog asks about one of its items, and opened again for the click', async () => {
  const pilot = await startPilot(desktop);
  await openWindow(desktop, pilot.home.env, /Mousepad/, 'mousepad');
  await pilot.begin();
  /** The dialog gets the user's real input only when no menu holds it. */
  const choose = async (item, answer) => {
    const result = pilot.attempt('click', { element: await pilot.element(item) });
    await answer(await pilot.app.dialog());
    return result;
  };
  const allow = (dialog) => click(desktop, dialog, 'Allow');
  const selectText = async (text) => {
    await pilot.step('type', { text });
    await pilot.step('key', { keys: 'ctrl+a' });
  };

  await selectText('first');
  await pilot.click(/menu "Edit"/);
  const refused = await choose(/item "Delete Selection"/, async () => {
    await expect.poll(desktop.focusedWindow).toBe('Jarvis: confirm');
    await desktop.press('Escape');
  });
  expect(refused.text).toContain('the user said no');
  expect((await choose(/item "Delete Selection"/, allow)).text).toMatch(/^\d+ field \(focused\)$/m);

  // This menu is built anew each time that it opens.
  await selectText('second');
  await pilot.step('right_click', { element: await pilot.element(/field/) });
  expect((await choose(/item "Delete( Selection)?"/, allow)).text).toMatch(
    /^\d+ field \(focused\)$/m,
  );
  await pilot.finish();
});
