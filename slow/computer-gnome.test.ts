import { expect, test } from 'vitest';
import { ROOT } from '../test/support/home.ts';
import { start } from '../test/support/processes.ts';
import { startGnome } from './support/gnome.ts';
import { startPilot } from '../e2e/support/pilot.ts';
import { TASKS } from '../e2e/support/tasks.ts';

const THROUGH_XWAYLAND = { args: [ROOT, '--ozone-platform=x11'] };

test('on GNOME, the editor task passes through the real portal, and the overview and a real lock each stop it', async () => {
  const gnome = await startGnome();
  const pilot = await startPilot(gnome, THROUGH_XWAYLAND);
  const inFront = async () =>
    (await gnome.tree.toplevels()).find(({ active }) => active)?.application;
  for (const application of ['mousepad', 'galculator']) {
    start(application, [], { env: pilot.home.env });
    await expect.poll(inFront).toBe(application);
  }
  await pilot.begin({}, gnome.consent);
  await pilot.step('focus', { window: 'mousepad' });
  await TASKS.editor.run(pilot);
  await TASKS.editor.check(pilot);

  await gnome.overview(true);
  expect((await pilot.attempt('type', { text: 'x' })).text).toContain("aren't showing");
  await gnome.overview(false);
  await Promise.all([pilot.asking('observe'), gnome.consent()]);
  await gnome.lock();
  await pilot.untilLocked('type', { text: 'x' });
  const editor = (await gnome.tree.toplevels()).find(
    ({ application }) => application === 'mousepad',
  );
  expect(editor.title).toMatch(/^[^*]*épicerie/);
});
