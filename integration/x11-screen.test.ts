import { expect, onTestFinished, test } from 'vitest';
import { shrink, toScreen } from '../src/computer-use/bitmap.ts';
import { x11BackEnd } from '../src/computer-use/x11-screen.ts';
import { Accessibility } from '../src/platform/screen/accessibility.ts';
import { LazyBus } from '../src/platform/dbus/lazy-bus.ts';
import { firstLine, run, start } from '../test/support/processes.ts';

/** Clicks a point of a screenshot of that monitor on a real X server, and gives where the pointer then is. */
async function clickOn(size, monitors, longestSide, point) {
  const server = start('Xvfb', [
    '-displayfd',
    '1',
    '-screen',
    '0',
    `${size}x24`,
    '-nolisten',
    'tcp',
    '-noreset',
  ]);
  const env = { DISPLAY: `:${await firstLine(server)}`, PATH: process.env.PATH };
  for (const [at, monitor] of monitors.entries())
    await run('xrandr', ['--setmonitor', `m${at}`, monitor, at === 0 ? 'screen' : 'none'], env);
  const screen = await x11BackEnd(env.DISPLAY, () =>
    Accessibility.open(new LazyBus(undefined)),
  ).open('act');
  onTestFinished(() => screen[Symbol.dispose]());
  const shot = shrink(await screen.capture((await screen.monitors()).at(-1)), longestSide);
  await screen.hands.move(toScreen(shot, point));
  return [
    shot.width,
    shot.height,
    /x:\d+ y:\d+/.exec(await run('xdotool', ['getmouselocation'], env))[0],
  ];
}

test('a point in a shrunk screenshot of a 4K screen lands where it was meant', async () => {
  expect(await clickOn('3840x2160', [], 1280, { x: 320, y: 180 })).toEqual([
    1280,
    720,
    'x:960 y:540',
  ]);
  const logical = { monitor: { x: 0, y: 0, width: 1920, height: 1080 }, width: 1280, height: 720 };
  expect(toScreen(logical, { x: 320, y: 180 })).toEqual({ x: 480, y: 270 });
});

test('a point in a screenshot of the second monitor lands on that monitor', async () => {
  const monitors = ['1920/500x1080/300+0+0', '1920/500x1080/300+1920+0'];
  expect(await clickOn('3840x1080', monitors, 1920, { x: 100, y: 100 })).toEqual([
    1920,
    1080,
    'x:2020 y:100',
  ]);
});
