import { expect, test } from 'vitest';
import { barrierTo } from '../../src/computer-use/gates.ts';
import { keysymsOf, parseChord } from '../../src/computer-use/keys.ts';
import { withMenusPlaced } from '../../src/computer-use/placement.ts';
import { locate } from '../../src/platform/screen/gnome-shell.ts';
import { riskOfChord, riskOfClick, takesLines } from '../../src/computer-use/risk.ts';
import { Run } from '../../src/computer-use/run.ts';
import { call } from '../support/claude-server.ts';
import { startJarvis } from '../support/jarvis.ts';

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
  ).observe('always');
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
  expect(locate({ box, toolkit: 'Qt 6' }, [surface(5, 422, 360)])).toEqual({
    ...box,
    x: 16,
    y: 49,
  });
});

test("a menu's items are placed by its surface, or not at all, wherever the toolkit says they are", () => {
  const item = (y) => ({ popup: 'menu', box: { x: 861, y, width: 227, height: 32 } });
  const items = [item(272), item(727)];
  const [first] = withMenusPlaced(items, [{ x: 784, y: 175, width: 287, height: 568 }]);
  expect(first.box).toEqual({ x: 814, y: 216, width: 227, height: 32 });
  expect(withMenusPlaced(items, []).map(({ box }) => box.width)).toEqual([0, 0]);
});

test('with no tray app to show the chrome, nobody is asked and nothing runs', async () => {
  const { calls, dialogs } = await startJarvis();
  const results = await calls(call('computer_observe', {}), call('computer_look', {}));
  expect(results).toEqual(
    Array(2).fill({ status: 'denied', text: expect.stringContaining('only while the tray app') }),
  );
  expect(dialogs).toEqual([]);
});
