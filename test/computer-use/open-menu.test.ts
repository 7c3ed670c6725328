import { expect, onTestFinished, test } from 'vitest';
import { Computer } from '../../src/computer-use/computer.ts';

const monitor = { x: 0, y: 0, width: 8, height: 8 };
const running = { signal: new AbortController().signal, turn: 'task' };
const row = (y) => ({ x: 0, y, width: 8, height: 2 });

/** An editor whose button opens a menu that is built anew each time. */
async function setUp() {
  const world = { input: [], openings: 0, isOpen: false, lock: 'unlocked', button: 'More' };
  let pointer;
  const controls = () => [
    { ref: ['', 'button'], role: 'button', name: world.button, states: [], box: row(0) },
    ...(world.isOpen ? ['Copy', 'Delete'] : []).map((name, at) => ({
      ref: ['', `${name} ${world.openings}`],
      role: 'item',
      name,
      states: [],
      popup: `menu ${world.openings}`,
      box: row(2 + 2 * at),
    })),
  ];
  const screen = {
    monitors: async () => [monitor],
    capture: async () => ({ monitor, width: 8, height: 8, data: Buffer.alloc(256) }),
    read: async () => ({
      front: { key: '1', application: 'Editor', title: 'Notes', box: monitor },
      controls: controls(),
      others: [],
    }),
    hands: {
      ownerAt: async () => 'Editor',
      disturbed: async () => false,
      move: async (point) => void (pointer = point),
      async button(_, down) {
        if (!down) return;
        const { name, role } = controls().find(({ box }) => box.y + 1 === pointer.y);
        world.input.push(name);
        world.isOpen = role === 'button';
        world.openings++;
      },
      async chord() {
        world.input.push('Escape');
        world.isOpen = false;
      },
    },
    [Symbol.dispose]: () => undefined,
  };
  const computer = new Computer({
    backEnd: { open: async () => screen },
    chrome: { offScreen: true, draw: async () => ({ showing: true, own: [] }), hide() {} },
    lock: { state: async () => world.lock },
    settings: { current: { computer_use: { steps: 9, minutes: 5, screenshot_size: 8 } } },
    isConfirming: () => false,
    isSpeaking: () => false,
    emit: () => undefined,
  });
  onTestFinished(() => computer[Symbol.dispose]());
  const use = computer.useFor('task');
  await computer.askToAct({ task: 'Write' }).run(running);
  const plan = (element, consequence) =>
    computer.plan({ kind: 'click', target: { element }, consequence }, 'task');
  const click = async (...step) => (await plan(...step)).run(running);
  return { world, use, plan, click };
}

test('a menu is closed for a dialog, and its item keeps its number when it is opened again', async () => {
  const { world, use, click } = await setUp();
  await click(1);
  await use.clearForDialog();
  expect(world.isOpen).toBe(false);
  await click(3);
  expect([world.input, use.stepsTaken]).toEqual([['More', 'Escape', 'More', 'Delete'], 2]);
});

test('a step that had to be confirmed is never taken a second time', async () => {
  const { world, use, click } = await setUp();
  await click(1, 'sends');
  await use.clearForDialog();
  await click(2);
  expect(world.input).toEqual(['More', 'Copy']);
});

test.each([
  [{ lock: 'locked' }, 'The screen is locked.'],
  [{ button: 'Send' }, "I couldn't open it again"],
])('after the change %j during the dialog, nothing is clicked', async (change, message) => {
  const { world, use, click } = await setUp();
  await click(1);
  await use.clearForDialog();
  Object.assign(world, change);
  await expect(click(3)).rejects.toThrow(message);
  expect(world.input).toEqual(['More', 'Escape']);
});
