import { test } from 'vitest';
import { startSway } from '../test/support/desktop.ts';
import { checkHands, checkUnknownLocker } from '../test/support/sway.ts';

/** A headless seat has no keyboard, and a window gets no keys until it has one. */
async function swayWithKeyboard(monitors) {
  const sway = await startSway('/dev/null', monitors);
  sway.launch('wtype', '-s', '600000', 'x');
  return sway;
}

test('on sway, a locker of any name is seen, and gets none of the keys', async () => {
  await checkUnknownLocker(await swayWithKeyboard(1));
});

test('on sway, the mouse and keyboard reach a window on a second, scaled monitor', async () => {
  await checkHands(await swayWithKeyboard(2));
});
