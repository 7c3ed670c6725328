import { expect, onTestFinished, test } from 'vitest';
import { detectDesktop } from '../src/lib/detect-desktop.ts';
import { VirtualPointer } from '../src/platform/wayland/virtual-pointer.ts';
import { startBus } from '../test/support/bus.ts';
import { startSway } from '../test/support/desktop.ts';
import { makeHome } from '../test/support/home.ts';
import { start } from '../test/support/processes.ts';
import { checkTaskOnSway } from './support/sway-task.ts';

test('on sway, Jarvis looks, does the editor task on a scaled monitor, and stops at a lock', async () => {
  const own = makeHome();
  own.write('sway.conf', `exec "echo $DISPLAY > ${own.path('display')}"`);
  const [sway, bus] = [await startSway(own.path('sway.conf'), 2), await startBus()];
  await expect.poll(() => own.read('display')).toMatch(/:\d+\n/);
  const env = { ...sway.env, ...bus.env, DISPLAY: own.read('display').trim() };
  start('/usr/libexec/at-spi-bus-launcher', ['--launch-immediately'], {
    env: { ...own.env, ...env },
  });
  // A headless seat has no devices, and programs start their input anew when its first comes or its last goes.
  sway.launch('wtype', '-s', '600000', 'x');
  const mouse = await VirtualPointer.open(detectDesktop(env));
  onTestFinished(() => mouse[Symbol.dispose]());
  await checkTaskOnSway({ ...sway, bus, env });
});
