import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { sayDuration } from '../../src/services/time/durations.ts';
import { call, hold } from '../support/claude-server.ts';
import { makeHome } from '../support/home.ts';
import { startJarvis } from '../support/jarvis.ts';
import { grammar } from '../support/skills.ts';

test.each([
  ['Start a 45-second timer.', 'timer.start', { seconds: 45 }],
  ['a twenty-five-minute timer', 'timer.start', { seconds: 1500 }],
  [
    'Could you set a pasta timer for a quarter of an hour, please?',
    'timer.start',
    { seconds: 900, name: 'pasta' },
  ],
  [
    'timer for two hours and a half called slow roast',
    'timer.start',
    { seconds: 9000, name: 'slow roast' },
  ],
  ['Take 2 minutes off the egg timer', 'timer.change', { seconds: -120, name: 'egg' }],
  ['How long is left on the egg timer?', 'timer.status', { name: 'egg' }],
  ['Stop the timer', 'timer.cancel', {}],
  ['Clear my timers', 'timer.cancel_all', {}],
  ['What’s the time?', 'clock.time', {}],
  ['What day is it today?', 'clock.date', {}],
  ['Turn it down a bit', 'volume.change', { percent: -10 }],
  ['lower the volume by twenty per cent', 'volume.change', { percent: -20 }],
  ['volume 0', 'volume.set', { percent: 0 }],
  ['Unmute.', 'volume.unmute', {}],
  ['Stop the music!', 'media.pause', {}],
  ['Skip this one', 'media.next', {}],
  ['Undo that.', 'undo', {}],
  ['Stop.', 'dismiss', {}],
])('"%s" is %s', (text, intent, slots) =>
  expect(grammar.match(text)).toEqual({
    intent,
    slots,
  }),
);

test.each([
  'set a timer',
  'set a timer for 5',
  'set a timer for 5 minutes and turn off the lights',
  "don't cancel the timer",
  'how do I set a timer for 5 minutes',
  'what time is it in Tokyo',
  'what time is my meeting',
  'volume 150',
  'mute the microphone',
  'pause the download',
  'next week',
  'stop the server',
  'cancel the timer and the alarm',
  'undo my last commit',
  'continue',
  '',
])('"%s" is for the model', (text) => expect(grammar.match(text)).toBeUndefined());

test('any duration works in a timer, and none with words after it', async () => {
  await fc.assert(
    fc.property(
      fc.integer({ min: 1, max: 86_399 }),
      fc.constantFrom('and lock up', 'if it rains', 'tomorrow'),
      (seconds, more) => {
        const text = `set a timer for ${sayDuration(seconds)}`;
        expect([grammar.match(text).slots, grammar.match(`${text} ${more}`)]).toEqual([
          { seconds },
          undefined,
        ]);
      },
    ),
    { seed: 5 },
  );
});

test('intent reads lines, and opens only what is installed', async () => {
  const home = makeHome(
    {
      '.local/share/applications/a.desktop':
        '[Desktop Entry]\nType=Application\nName=Firefox\nExec=true',
    },
    { XDG_DATA_DIRS: '/nowhere' },
  );
  const { stdout } = await home.spawn(['intent', '--json'], {
    input: 'open firefox\r\nopen the garage door\n\n',
  }).done;
  expect(
    stdout
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line)),
  ).toEqual([
    { intent: 'app.open', slots: { name: 'firefox' } },
    { intent: null, slots: {} },
    { intent: null, slots: {} },
  ]);
});

/** The reply to one turn, with no wait for the others. */
function answered(assistant, text) {
  const turn = assistant.ask({ text }, 'dbus');
  return new Promise((resolve) =>
    assistant.events.subscribe((event) => {
      if (event.turn === turn && event.type === 'turn_finished') resolve(event.reply);
    }),
  );
}

test('an instant command needs no model, runs beside a turn, and is in the conversation afterwards', async () => {
  const { ask, assistant, claude } = await startJarvis();
  const rest = hold();
  const slow = ask(
    'Think hard.',
    { text: ['Well.', rest], calls: [call('timer_status', {})] },
    'Done.',
  );
  await expect.poll(() => claude.requests).toHaveLength(1);

  expect(await answered(assistant(), 'Set a timer for two hours and a half')).toContain(
    '2 hours and 30 minutes',
  );
  rest.release();

  expect((await slow).outcome).toBe('done');
  expect(await ask('what time is it')).toMatchObject({
    route: 'instant',
    reply: expect.stringMatching(/^It's \d+:\d\d [AP]M.$/),
  });
  await ask('Thanks a lot.', 'Welcome.');
  expect(claude.requests).toHaveLength(3);
  expect(JSON.stringify(claude.requests[2].messages)).toMatch(
    /Done\..*Set a timer for two.*Started a timer.*what time is it/,
  );
});

test('a spoken "undo that" lets the running turn finish, and then reverses it', async () => {
  const { ask, assistant, claude, home } = await startJarvis();
  const rest = hold();
  const slow = ask(
    'Write it down.',
    { calls: [call('write_file', { path: '~/a.txt', content: 'a' })] },
    { text: ['Well.', rest] },
  );
  await expect.poll(() => claude.requests).toHaveLength(2);

  assistant().ask({ text: 'Undo that.' }, 'voice');
  await answered(assistant(), 'what time is it');
  expect(home.has('a.txt')).toBe(true);
  rest.release();

  expect([(await slow).outcome, home.has('a.txt')]).toEqual(['done', false]);
});

test('the log holds nothing of what an instant command was refused for', async () => {
  const { ask, home } = await startJarvis();
  await ask('pasta timer for nine minutes');
  await ask('cancel the sourdough timer');
  const cancel = { name: 'cancel_reminder', input: { name: 'sourdough' } };
  expect(await ask({ text: 'Cancel it', call: cancel })).toMatchObject({
    outcome: 'failed',
    error: expect.stringMatching(/sourdough|pasta/),
  });
  const log = () => home.read('.local/state/jarvis/assistant.log');
  await expect.poll(log).toContain('"failed"');
  expect(log()).not.toMatch(/sourdough|pasta/);
});

test('"stop" cancels the work', async () => {
  const { ask, claude } = await startJarvis();
  const slow = ask('Think hard.', { text: ['Well.', hold()] });
  await expect.poll(() => claude.requests).toHaveLength(1);
  expect(await ask('Stop!')).toMatchObject({ route: 'instant', outcome: 'done', reply: '' });
  expect((await slow).outcome).toBe('cancelled');
});
