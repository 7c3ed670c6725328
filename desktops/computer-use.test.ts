import { writeFileSync } from 'node:fs';
import { PNG } from 'pngjs';
import { expect, onTestFinished, test } from 'vitest';
import { TASKS } from '../e2e/support/tasks.ts';
import { startGnome } from './support/gnome.ts';
import { standInForScreenCast } from './support/kde-screen-cast.ts';
import { startKde } from './support/kde.ts';
import { startPilotOn } from './support/pilot.ts';
import { resultFile } from './support/session.ts';

async function open(desktop, program, ...args) {
  const application = desktop.serve(program, ...args);
  await expect.poll(desktop.inFront).toBe(program);
  return application;
}

function expectBorder({ png, text }, name) {
  expect(png, text).toBeDefined();
  writeFileSync(resultFile(name), png);
  const { data, width } = PNG.sync.read(png);
  expect(data.readUIntBE(4 * (400 * width + 1), 3)).toBe(0xff7a00);
}

test('on GNOME, a look asks once, the editor task passes through the real portal, and the overview and a real lock each stop it', async () => {
  const gnome = await startGnome();
  const pilot = await startPilotOn(gnome);
  for (const program of ['mousepad', 'gnome-text-editor']) await open(gnome, program);
  await pilot.ask();
  const share = () =>
    gnome.activate(
      /portal/,
      ({ role, name, states }) =>
        role === 'button' && /Share/.test(name) && states.includes('sensitive'),
    );
  expectBorder((await Promise.all([pilot.asking('look'), share()]))[0], 'gnome-look.png');
  expectBorder(await pilot.asking('look'), 'gnome-look.png');
  await pilot.finish();

  await pilot.begin({}, gnome.consent);
  // GTK 4 misplaces the controls of a menu by more than their size.
  await pilot.click(/"(Main )?Menu"/);
  await pilot.click(/button "Zoom in"/);
  await pilot.until(/button "(?!100)1\d\d%"/);
  await pilot.step('key', { keys: 'Escape' });
  await pilot.step('focus', { window: 'mousepad' });
  await TASKS.editor.run(pilot);
  await TASKS.editor.check(pilot);

  await gnome.overview(true);
  expect((await pilot.attempt('type', { text: 'x' })).text).toContain("aren't showing");
  await gnome.overview(false);
  await pilot.asking('observe');
  await gnome.lock();
  await pilot.untilLocked('type', { text: 'x' });
  const editor = (await gnome.tree.toplevels()).find(
    ({ application }) => application === 'mousepad',
  );
  expect(editor.title).toMatch(/^[^*]*épicerie/);
});

test('on KDE, elements are clicked in GTK and Qt on two monitors, the wheel turns by notches, and a real lock stops it', async () => {
  const kde = await startKde({ monitorCount: 2 });
  await standInForScreenCast(kde);
  const pilot = await startPilotOn(kde);
  await open(kde, 'mousepad');
  const LINE = 'line\n';
  kde.home.write('long.txt', LINE.repeat(200));
  const kwrite = await open(kde, 'kwrite', kde.home.path('long.txt'));
  // With unsaved text it would answer a polite signal with a question.
  onTestFinished(() => kwrite.stop('SIGKILL'));
  await kde.useShortcut('Window to Next Screen');

  const first = await pilot.begin({ screenshot: true, steps: 60 }, kde.consent);
  expectBorder(first, 'kde-second-monitor.png');
  expect(first.text).toContain('The screenshot is 1280 by 800.');
  const field = () => kde.control(/kwrite/, ({ role }) => role === 'field');
  const element = await pilot.element(/field "long.txt"/);
  const lineInTheMiddle = async () => {
    await pilot.step('click', { element });
    return Math.floor((await field()).caret / LINE.length);
  };
  const before = await lineInTheMiddle();
  await pilot.step('scroll', { element, direction: 'down', amount: 10 });
  // Qt scrolls three lines for each notch.
  expect((await lineInTheMiddle()) - before).toBe(30);

  await pilot.click(/menu "Selection"/);
  const selectAll = {
    element: await pilot.element(/item "Select All"/),
    consequence: 'overwrites',
  };
  const chosen = await pilot.asking('click', selectAll);
  expect(chosen.failed, chosen.text).toBe(false);
  await pilot.step('type', { text: 'Zoé was here' });
  await pilot.step('key', { keys: 'ctrl+s' });
  await expect.poll(() => kde.home.read('long.txt').trim()).toBe('Zoé was here');

  await pilot.step('focus', { window: 'mousepad' });
  await TASKS.editor.run(pilot);
  await TASKS.editor.check(pilot);

  await kde.lock();
  await pilot.untilLocked('type', { text: 'x' });
  const editor = (await kde.tree.toplevels()).find(({ application }) => application === 'mousepad');
  expect(editor.title).toMatch(/^[^*]*épicerie/);
});
