import { quote } from 'shell-quote';
import { expect, test } from 'vitest';
import { startBus } from '../test/support/bus.ts';
import { hold } from '../test/support/claude-server.ts';
import { JARVIS, makeHome } from '../test/support/home.ts';
import { OPEN, start } from '../test/support/processes.ts';
import { startClaudeByTopic, startsJob } from './support/job-script.ts';

const TASK = 'Research heat pumps';

async function startResearch({ onBus = false, task = TASK } = {}) {
  const research = hold();
  const claude = await startClaudeByTopic({
    'Look into it': startsJob(task),
    [TASK]: [{ text: [research, 'They work.'] }],
  });
  const bus = onBus ? await startBus() : undefined;
  const home = makeHome({}, { ...claude.env, ...bus?.env });
  const daemon = bus && home.spawn(['daemon']);
  await bus?.reaches('idle');
  const jobs = async () => JSON.parse((await home.jarvis('jobs', '--json')).stdout);
  return { home, daemon, research, jobs };
}

test('a daemon lists its job safely for a terminal, and cancels it on request but not at a stop', async () => {
  const { home, jobs } = await startResearch({ onBus: true, task: `${TASK}\n\x1b[2Jnow` });
  expect(await jobs()).toEqual([]);
  await home.ask('Look into it');
  await home.jarvis('stop');

  expect((await home.jarvis('jobs')).stdout).toMatch(
    /^1 +running +for \d+:\d\d +Research heat pumps \\u001b\[2Jnow\n/,
  );
  expect(await home.jarvis('jobs', 'cancel', '1')).toMatchObject({
    code: 0,
    stdout: expect.stringContaining('Job 1 was cancelled'),
  });
  expect(await jobs()).toMatchObject([{ id: '1', state: 'cancelled' }]);
  expect((await home.jarvis('jobs', 'cancel', '1')).code).toBe(1);
  expect((await home.jarvis('jobs', 'cancel', 'nine')).code).toBe(2);
});

test('a job that kill -9 cut short is listed as interrupted, with no daemon', async () => {
  const { home, daemon, jobs } = await startResearch({ onBus: true });
  await home.ask('Look into it');
  expect(await jobs()).toMatchObject([{ id: '1', task: TASK, state: 'running' }]);

  await daemon.stop('SIGKILL');

  expect(await jobs()).toMatchObject([{ id: '1', task: TASK, state: 'interrupted' }]);
});

test('with no daemon, ask prints its reply, waits for its job, and prints the result', async () => {
  const { home, research, jobs } = await startResearch();
  const asking = home.spawn(['ask', 'Look into it']);
  await expect.poll(() => asking.stderr).toContain('Ctrl+C cancels it');
  await expect.poll(() => asking.stdout).toBe('I will tell you.\n');

  research.release();

  expect(await asking.done).toMatchObject({ code: 0, stdout: 'I will tell you.\nThey work.\n' });
  expect(await jobs()).toMatchObject([{ id: '1', state: 'done', text: 'They work.' }]);
});

test('Ctrl+C cancels the job that ask waits for, and --json still prints one object', async () => {
  const { home, jobs } = await startResearch();
  const asking = home.spawn(['ask', '--json', 'Look into it']);
  await expect.poll(() => asking.stderr).toContain('Ctrl+C cancels it');

  asking.child.kill('SIGINT');

  const { code, stdout, stderr } = await asking.done;
  expect([code, JSON.parse(stdout).outcome]).toEqual([1, 'done']);
  expect(stderr).toContain('Job 1 was cancelled');
  expect(await jobs()).toMatchObject([{ state: 'cancelled' }]);
});

test('a typed conversation that ends waits for its job', async () => {
  const { home, research } = await startResearch();
  const talking = home.spawn([], { input: 'Look into it\n' });
  await expect.poll(() => talking.stderr).toContain('Ctrl+C cancels it');

  research.release();

  expect((await talking.done).stdout).toMatch(/I will tell you\.\nThey work\.\n$/);
});

test('at a terminal, ask says that its turn waits behind another', async () => {
  const first = hold();
  const claude = await startClaudeByTopic({ Ponder: [{ text: [first, 'One.'] }], Next: ['Two.'] });
  const bus = await startBus();
  const home = makeHome({}, { ...claude.env, ...bus.env });
  home.spawn(['daemon']);
  await bus.reaches('idle');
  await bus.call('Ask', 'Ponder');

  const line = quote([JARVIS, 'ask', 'Next question']);
  const terminal = start('script', ['-qec', line, '/dev/null'], { env: home.env, input: OPEN });
  await expect
    .poll(() => terminal.stdout)
    .toContain('Waiting for Jarvis to finish another request');
  first.release();

  expect((await terminal.done).stdout).toContain('Two.');
});
