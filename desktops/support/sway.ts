import { once } from 'node:events';
import { join } from 'node:path';
import { expect, onTestFinished } from 'vitest';
import { detectDesktop } from '../../src/lib/detect-desktop.ts';
import { VirtualPointer } from '../../src/platform/wayland/virtual-pointer.ts';
import { OPEN, start } from '../../test/support/processes.ts';
import { startSwaylock } from '../../test/support/sway.ts';
import { readScreen } from '../../test/support/screen-reader.ts';
import { keyboardOf, resultFile, startSession } from './session.ts';

const SCREEN = { x: 0, y: 0, width: 1280, height: 800 };

/** Starts sway 1.10 with no monitor, and with XWayland. It has no portal. `config` adds lines to its configuration. */
export async function startSway({ layout = 'us', config = '' } = {}) {
  const base = await startSession({
    XDG_CURRENT_DESKTOP: 'sway',
    WLR_BACKENDS: 'headless',
    WLR_RENDERER: 'pixman',
  });
  const { home, env, session, tool, serve } = base;
  home.write(
    'sway.conf',
    `output * resolution ${SCREEN.width}x${SCREEN.height}
     ${config}
     exec echo $DISPLAY $WAYLAND_DISPLAY $SWAYSOCK > ${home.path('displays')}\n`,
  );
  serve('sway', '-c', home.path('sway.conf'));
  await expect.poll(() => home.read('displays')).toMatch(/\n/);
  const [DISPLAY, WAYLAND_DISPLAY, SWAYSOCK] = home.read('displays').trim().split(' ');
  Object.assign(env, { DISPLAY, WAYLAND_DISPLAY, SWAYSOCK });
  await base.publishEnvironment();

  let locker;
  return {
    ...base,
    ...(await readScreen(session)),
    ...(await plugInHands(home.env, layout)),
    swaymsg: (...args) => tool('swaymsg', ...args),
    async lock() {
      locker = startSwaylock(env);
      await locker.hasKeyboard();
    },
    unlock: () => locker.unlock(),
    /** Saves the screen in test-results/. */
    screenshot: (name) => tool('grim', resultFile(name)),
  };
}

async function plugInHands(env, layout) {
  const script = join(import.meta.dirname, 'sway_keyboard.py');
  const { child } = start('python3', [script, layout], { env, input: OPEN });
  const keyboard = keyboardOf(async (code, down) => {
    child.stdin.write(`${code} ${Number(down)}\n`);
    await once(child.stdout, 'data');
  });
  await keyboard.press('shift');
  const pointer = await VirtualPointer.open(detectDesktop(env));
  onTestFinished(() => pointer[Symbol.dispose]());
  const move = (point) => pointer.move(point, SCREEN);
  return {
    ...keyboard,
    move,
    async click(point) {
      await move(point);
      for (const down of [true, false]) await pointer.button('left', down);
    },
  };
}
