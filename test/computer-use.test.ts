import { expect, onTestFinished, test } from 'vitest';
import { shrink, toScreen } from '../src/computer-use/bitmap.ts';
import { barrierTo } from '../src/computer-use/gates.ts';
import { keysymsOf, parseChord } from '../src/computer-use/keys.ts';
import { locate } from '../src/computer-use/placement.ts';
import { riskOfChord, riskOfClick, takesLines } from '../src/computer-use/risk.ts';
import { Run } from '../src/computer-use/run.ts';
import { x11BackEnd } from '../src/computer-use/x11-screen.ts';
import { Accessibility } from '../src/desktop/accessibility.ts';
import { LazyBus } from '../src/desktop/buses.ts';
import { call } from './support/claude-server.ts';
import { startJarvis } from './support/jarvis.ts';
import { firstLine, run, start } from './support/processes.ts';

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

test('the screenshot is of the monitor that the focused window is on', async () => {
  const monitors = [0, 100].map((x) => ({ x, y: 0, width: 100, height: 50 }));
  let [monitor] = monitors;
  const watch = {
    grant: {},
    show: (change) => void (monitor = change.monitor),
    check: () => ({
      bitmap: { monitor, width: 100, height: 50, data: Buffer.alloc(20_000, monitor.x) },
    }),
  };
  const front = {
    key: '1',
    application: 'a',
    title: '',
    box: { x: 90, y: 0, width: 60, height: 40 },
  };
  await new Run(
    watch,
    { monitors: () => monitors, read: () => ({ front, controls: [], others: [] }) },
    100,
  ).observe(true);
  expect(monitor).toBe(monitors[1]);
});

test.each([
  [{}, {}, undefined],
  [{}, { lock: 'unknown' }, 'unknown'],
  [{}, { lock: 'locked', chrome: false }, 'locked'],
  [{ endsAt: NaN }, {}, 'time'],
  [{}, { chrome: false }, 'chrome'],
  [{ stepsLeft: 0 }, {}, 'budget'],
  [{ stepsLeft: 0 }, { underWay: true }, undefined],
  [{}, { confirming: true }, 'confirming'],
])('a grant with %j and the evidence %j is barred by %s', (grant, evidence, barrier) => {
  expect(
    barrierTo(
      { endsAt: 2, stepsLeft: 1, ...grant },
      { now: 1, lock: 'unlocked', chrome: true, ...evidence },
    ),
  ).toBe(barrier);
});

const control = (role, name, ...states) => ({ role, name, states });
const sceneOf = (...controls) => ({ front: { application: 'Mail' }, controls });
const field = control('field', 'To', 'focused', 'editable');

test.each([
  ['Delete', true],
  ['Move to Trash', true],
  ['Pay now', true],
  ['Löschen', true],
  ["Don't Save", true],
  ['Sender', false],
  ['Save', false],
  ['Border', false],
  ['Undelete', false],
])('a click on "%s" asks: %s', (name, asks) => {
  expect(riskOfClick(sceneOf(), control('button', name)) !== undefined).toBe(asks);
});

test.each([
  ['Enter', sceneOf(field, control('button', 'Send')), true],
  ['Enter', sceneOf(field, control('button', 'Search')), false],
  ['Enter', sceneOf(control('button', 'Cancel', 'focused'), control('button', 'Send')), false],
  ['space', sceneOf(control('button', 'Delete', 'focused')), true],
  ['alt+y', sceneOf(control('label', 'Delete 3 files?'), control('button', 'Yes')), true],
  ['ctrl+Enter', sceneOf(field), true],
  ['Delete', sceneOf(field), false],
  ['shift+Delete', sceneOf(control('icon', 'a.txt', 'focused')), true],
  ['alt+F2', sceneOf(field), true],
  ['ctrl+s', sceneOf(field, control('button', 'Send')), false],
  ['Up', sceneOf(control('terminal', '', 'focused')), true],
  ['a', { controls: [] }, true],
])('%s in case %# asks or not', (keys, scene, asks) => {
  expect(riskOfChord(scene, parseChord(keys)) !== undefined).toBe(asks);
});

test('a line break is not typed beside a Send button', () => {
  const box = control('field', '', 'editable', 'multiline');
  expect(
    [sceneOf(box), sceneOf(box, control('button', 'Send'))].map((scene) => takesLines(scene, box)),
  ).toEqual([true, false]);
});

test('keys are read as models write them', () => {
  expect(
    ['Control + S', 'Page_Down', 'ArrowLeft', 'ctrl++'].map((keys) => keysymsOf(parseChord(keys))),
  ).toEqual([[0xffe3, 0x73], [0xff56], [0xff51], [0xffe3, 0x2b]]);
  for (const keys of ['', 'hello', 'a+b', 'constructor', 'ctrl'])
    expect(() => parseChord(keys)).toThrow('is no key');
});

test('on Wayland a window is found by its size, under scaling and within a shadow', () => {
  const box = { x: 0, y: 0, width: 400, height: 300 };
  const surface = (x, width, height) => ({ x, y: 0, width, height });
  expect(
    locate({ box, toolkit: 'gtk 3' }, [
      surface(1, 400, 300),
      surface(2, 800, 600),
      surface(3, 420, 320),
    ]),
  ).toEqual(surface(2, 800, 600));
  expect(locate({ box, toolkit: 'GTK 4' }, [surface(5, 420, 320)])).toEqual({
    ...box,
    x: 15,
    y: 10,
  });
  expect(locate({ box, toolkit: 'Qt 6' }, [surface(5, 420, 320)])).toBeUndefined();
});

test('with no tray app to show the chrome, nobody is asked and nothing runs', async () => {
  const { calls, dialogs } = await startJarvis();
  const results = await calls(call('computer_observe', {}), call('computer_look', {}));
  expect(results).toEqual(
    Array(2).fill({ status: 'denied', text: expect.stringContaining('only by the tray app') }),
  );
  expect(dialogs).toEqual([]);
});
