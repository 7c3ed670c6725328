import { PNG } from 'pngjs';
import { expect, test } from 'vitest';
import { startBus } from '../test/support/bus.ts';
import { startSway } from '../test/support/desktop.ts';
import { makeHome, ROOT } from '../test/support/home.ts';
import { startPilot } from './support/pilot.ts';

const THROUGH_XWAYLAND = { args: [ROOT, '--ozone-platform=x11'] };

test('on sway, one look works, and Jarvis says that it has no input', async () => {
  const own = makeHome();
  own.write('sway.conf', `exec "echo $DISPLAY > ${own.path('display')}"`);
  const [sway, bus] = [await startSway(own.path('sway.conf')), await startBus()];
  await expect.poll(() => own.read('display')).toMatch(/:\d+\n/);
  const pilot = await startPilot(
    { bus, env: { ...sway.env, ...bus.env, DISPLAY: own.read('display').trim() } },
    THROUGH_XWAYLAND,
  );
  await pilot.ask();
  expect((await pilot.attempt('observe')).text).toContain('no RemoteDesktop portal');
  const { text, png } = await pilot.asking('look');
  expect(png, text).toBeDefined();
  const { data, width } = PNG.sync.read(png);
  expect(data.readUIntBE(4 * (300 * width + 1), 3)).toBe(0xff7a00);
  await pilot.finish();
});
