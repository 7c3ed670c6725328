import { expect, test } from 'vitest';
import { MAX_WAITING } from '../src/assistant/waiting.ts';
import { startBus } from '../test/support/bus.ts';
import { call, hold, startClaude } from '../test/support/claude-server.ts';
import { makeHome } from '../test/support/home.ts';

async function startDaemon(...script) {
  const [claude, bus] = [await startClaude(...script), await startBus()];
  const home = makeHome({ 'a.txt': 'keep' }, { ...claude.env, ...bus.env });
  const daemon = home.spawn(['daemon']);
  await bus.reaches('idle');
  return { claude, bus, home, daemon };
}

test('gdbus drives a turn and sees its signals', async () => {
  const { bus } = await startDaemon(
    { calls: [call('read_file', { path: '~/a.txt' }), call('delete_file', { path: '~/a.txt' })] },
    { text: ['It says ', 'keep\0.'] },
  );
  const signals = await bus.monitor();

  const [, turn] = /'(.+)'/.exec(await bus.call('Ask', 'read it'));

  const state = (name) =>
    `PropertiesChanged ('org.jarvis.Assistant1', {'State': <'${name}'>}, @as [])`;
  const tool = (name, status) => [
    state('acting'),
    `ToolStarted ('${turn}', '${name}')`,
    `ToolFinished ('${turn}', '${name}', '${status}')`,
    state('thinking'),
  ];
  await expect
    .poll(signals)
    .toEqual([
      state('thinking'),
      `TurnStarted ('${turn}', 'dbus')`,
      `Heard ('${turn}', 'read it')`,
      ...tool('read_file', 'ok'),
      ...tool('delete_file', 'denied'),
      `ReplyDelta ('${turn}', 'It says ')`,
      `ReplyDelta ('${turn}', 'keep.')`,
      `TurnFinished ('${turn}', 'done', 'It says keep.')`,
      state('idle'),
    ]);
});

test('the service is introspectable, and no method approves anything', async () => {
  const { bus } = await startDaemon();
  const ours = (await bus.gdbus('introspect', '--xml'))
    .split('<interface ')
    .filter((xml) => xml.startsWith('name="org.jarvis'));
  expect(
    ours.map((xml) => [...xml.matchAll(/<method name="(\w+)"/g)].map(([, name]) => name)),
  ).toEqual([
    ['Ask', 'Listen', 'Dictate', 'Stop', 'ListJobs', 'CancelJob', 'Say'],
    ['Submit', 'Cancel', 'SendToBackground', 'Query', 'Toggle', 'Key', 'Quit', 'HandOver'],
  ]);
  expect(await bus.property('Version')).toMatch(/\d+\.\d+\.\d+/);
});

test('bad calls get a plain error, and the daemon goes on', async () => {
  const { bus, home } = await startDaemon('Fine.');
  await expect(bus.call('Ask', 'x'.repeat(40_000))).rejects.toThrow(/InvalidRequest.*32,000/);
  await expect(bus.call('Listen')).rejects.toThrow('no microphone');
  expect((await home.jarvis('daemon')).stderr).toContain('in use by "jarvis daemon"');
  expect((await home.ask('hi')).reply).toBe('Fine.');
});

test('requests queue up to the limit, and Stop ends them all', async () => {
  const { bus, home, claude } = await startDaemon({ text: [hold()] });
  const signals = await bus.monitor();
  const asking = home.ask('first');
  await expect.poll(() => claude.requests).toHaveLength(1);
  for (let count = 0; count < MAX_WAITING; count++) await bus.call('Ask', 'one more');
  await expect(bus.call('Ask', 'one too many')).rejects.toThrow('already waiting');

  await home.jarvis('stop');

  expect(await asking).toMatchObject({ outcome: 'cancelled', code: 1 });
  await expect
    .poll(() => signals().filter((s) => /^TurnFinished.*cancelled/.test(s)))
    .toHaveLength(MAX_WAITING + 1);
  expect(claude.requests).toHaveLength(1);
});

test('Ctrl+C in ask cancels its turn in the daemon', async () => {
  const { bus, home } = await startDaemon({ text: ['So ', hold()] });
  const asking = home.spawn(['ask', 'hi']);
  await expect.poll(() => asking.stdout).toBe('So ');
  await asking.stop('SIGINT');
  await bus.reaches('idle');
  expect((await asking.done).stderr).toBe('Stopped.\n');
});

test('status --follow prints each change, and outlives the daemon', async () => {
  const { home, daemon } = await startDaemon('Hi.');
  expect(JSON.parse((await home.jarvis('status', '--json')).stdout)).toMatchObject({
    running: true,
    state: 'idle',
    muted: false,
  });
  const following = home.spawn(['status', '--follow']);
  await expect.poll(() => following.stdout).toBe('idle\n');

  await home.ask('hi');
  await daemon.stop();

  await expect.poll(() => following.stdout).toBe('idle\nthinking\nidle\noff\n');
  expect((await daemon.done).code).toBe(0);
  expect(await home.jarvis('status')).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('not running'),
  });
});

test('when the bus goes away, the daemon says so and leaves', async () => {
  const { bus, daemon } = await startDaemon();
  await bus.stop();
  expect(await daemon.done).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/bus has gone away.\n$/),
  });
});

test('memory search works through a running daemon', async () => {
  const { home } = await startDaemon(
    { calls: [call('remember', { text: 'The boat is called Petrel.' })] },
    'Noted.',
  );
  await home.ask('note that');
  const [best] = JSON.parse(
    (await home.jarvis('memory', 'search', '--json', 'name of the ship')).stdout,
  );
  expect(best).toEqual({
    text: 'The boat is called Petrel.',
    source: 'MEMORY.md',
    untrusted: false,
  });
});
