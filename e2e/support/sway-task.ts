import { PNG } from 'pngjs';
import { expect } from 'vitest';
import { ROOT } from '../../test/support/home.ts';
import { start } from '../../test/support/processes.ts';
import { startSwaylock, startWatched } from '../../test/support/sway.ts';
import { startPilot } from './pilot.ts';
import { TASKS } from './tasks.ts';

const THROUGH_XWAYLAND = { args: [ROOT, '--ozone-platform=x11'] };

/** Takes the built app through a task on a sway with two monitors, a keyboard, XWayland and AT-SPI. */
export async function checkTaskOnSway(sway, moreSteps) {
  await sway.swaymsg('output HEADLESS-1 resolution 800x600 position 0 0');
  await sway.swaymsg('output HEADLESS-2 resolution 1600x1000 scale 1.25 position 800 0');
  await sway.swaymsg('focus output HEADLESS-2');
  const pilot = await startPilot(sway, THROUGH_XWAYLAND);
  const tree = () => sway.swaymsg('-t', 'get_tree');
  start('mousepad', [], { env: pilot.home.env, cwd: pilot.home.env.HOME });
  await expect.poll(tree).toContain('Mousepad');
  await sway.swaymsg('workspace elsewhere');
  const terminal = startWatched(pilot.home.env, 'foot', 'cat');
  await terminal.hasKeyboard();

  await pilot.ask();
  const { text, png } = await pilot.asking('look');
  expect(png, text).toBeDefined();
  const { data, width } = PNG.sync.read(png);
  expect(data.readUIntBE(4 * (300 * width + 1), 3)).toBe(0xff7a00);
  await pilot.finish();

  await pilot.begin();
  await pilot.step('focus', { window: 'mousepad' });
  expect(await tree(), 'sway manages no part of the chrome').not.toContain('Jarvis: screen');
  await TASKS.editor.run(pilot);
  await TASKS.editor.check(pilot);
  await pilot.until(/épicerie/);
  expect(terminal.keys()).toEqual([]);
  await moreSteps?.(pilot, terminal);

  let locker;
  const locking = expect
    .poll(tree)
    .toMatch(/\*.*épicerie/)
    .then(() => (locker = startSwaylock(sway.env, 'night-guard')));
  await Promise.all([pilot.untilLocked('type', { text: 'x'.repeat(1900) }), locking]);
  await locker.hasKeyboard();
  await locker.unlock();
  expect(locker.keys()).toEqual([]);
}
