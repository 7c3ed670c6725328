import { expect, onTestFinished, test } from 'vitest';
import { Computer } from '../../src/computer-use/computer.ts';

const monitor = { x: 0, y: 0, width: 8, height: 8 };
const running = { signal: new AbortController().signal, turn: 'task' };

/** A screen with one editor, which records its input and locks after some of it. */
function setUp(locksAfter = Infinity) {
  const input = [];
  const field = {
    ref: ['', ''],
    role: 'field',
    name: '',
    states: ['focused', 'editable'],
    box: monitor,
  };
  const record = async (event) => void input.push(event);
  const screen = {
    monitors: async () => [monitor],
    capture: async () => ({ monitor, width: 8, height: 8, data: Buffer.alloc(256) }),
    read: async () => ({
      front: { key: '1', application: 'Editor', title: 'Notes', box: monitor },
      controls: [field],
      others: [{ key: '2', application: 'Bank', title: 'Savings' }],
    }),
    hasFocus: async () => true,
    hands: {
      ownerAt: async () => 'Editor',
      frontKey: async () => '1',
      disturbed: async () => false,
      move: () => record('move'),
      button: (_, down) => record(down ? 'press' : 'release'),
      wheel: record,
      async write(text, _into, proceed) {
        for (const char of text) await proceed().then(() => record(char));
      },
    },
    [Symbol.dispose]: () => undefined,
  };
  const computer = new Computer({
    backEnd: { open: async () => screen, lacks: async () => undefined },
    chrome: {
      offScreen: true,
      draw: async () => ({ showing: true, own: [] }),
      hide: () => undefined,
    },
    lock: { state: async () => (input.length < locksAfter ? 'unlocked' : 'locked') },
    settings: { current: { computer_use: { steps: 9, minutes: 5, screenshot_size: 8 } } },
    isConfirming: () => false,
    isSpeaking: () => false,
    emit: () => undefined,
  });
  onTestFinished(() => computer[Symbol.dispose]());
  const begin = () => computer.askToAct({ task: 'Write' }).run(running);
  return { computer, input, begin };
}

const target = { element: 1 };

test.each([
  [{ kind: 'type', text: 'secret' }, 3, ['s', 'e', 'c']],
  [{ kind: 'double_click', target }, 3, ['move', 'press', 'release']],
  [{ kind: 'scroll', target, direction: 'down', amount: 5 }, 2, ['move', 'down']],
  [{ kind: 'drag', from: target, to: target }, 1, ['move']],
  [{ kind: 'drag', from: target, to: target }, 3, ['move', 'press', 'move', 'release']],
])(
  'a lock in the middle of %j lets nothing more be pressed',
  async (step, locksAfter, expected) => {
    const { computer, input, begin } = setUp(locksAfter);
    await begin();
    await expect((await computer.plan(step)).run(running)).rejects.toThrow('The screen is locked.');
    expect([input, computer.granted]).toEqual([expected, false]);
  },
);

test('a grant stays confined when another turn finishes before it starts, and the next is as the user then chooses', async () => {
  const { computer, begin } = setUp();
  (await computer.confinement()).take();
  computer.follow({ type: 'turn_finished', turn: 'instant command' });
  expect((await begin()).text).not.toContain('Bank');

  computer.follow({ type: 'turn_finished', turn: 'task' });
  await computer.confinement();
  expect((await begin()).text).toContain('Bank');
});

test("another turn's end doesn't lift the bar on a run that went in circles", async () => {
  const { computer, begin } = setUp();
  await begin();
  const click = async () => (await computer.plan({ kind: 'click', target })).run(running);
  await expect(click().then(click).then(click)).rejects.toThrow('no effect three times');
  computer.follow({ type: 'turn_finished', turn: 'instant command' });
  expect(await computer.refusal('grant')).toContain('no effect three times');
});
