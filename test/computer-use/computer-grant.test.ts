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
  return { computer, input, use: computer.useFor('task'), begin };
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
    await expect((await computer.plan(step, 'task')).run(running)).rejects.toThrow(
      'The screen is locked.',
    );
    expect([input, computer.granted]).toEqual([expected, false]);
  },
);

test("a grant stays confined when an instant command ends before it starts, and the next turn's is as the user then chooses", async () => {
  const { computer, use, begin } = setUp();
  (await use.confinement()).take();
  const instant = computer.useFor('instant command');
  await instant.confinement();
  instant.release();
  expect((await begin()).text).not.toContain('Bank');

  use.release();
  expect(computer.granted).toBe(false);
  await computer.useFor('task').confinement();
  expect((await begin()).text).toContain('Bank');
});

test('another turn can neither use a grant, nor end it, nor lift the bar on a run that went in circles', async () => {
  const { computer, input, use, begin } = setUp();
  await begin();
  const click = async (turn) => (await computer.plan({ kind: 'click', target }, turn)).run(running);
  const other = computer.useFor('other');
  expect(await other.refusal('step')).toContain('no grant');
  await expect(click('other')).rejects.toThrow();
  other.release();
  expect([input, use.isGranted]).toEqual([[], true]);

  const own = () => click('task');
  await expect(own().then(own).then(own)).rejects.toThrow('no effect three times');
  computer.useFor('instant command').release();
  expect(await use.refusal('grant')).toContain('no effect three times');
});
