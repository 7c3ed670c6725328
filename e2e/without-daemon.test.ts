import { statSync } from 'node:fs';
import { expect, test } from 'vitest';
import { startBus } from '../test/support/bus.ts';
import { call, hold, startClaude } from '../test/support/claude-server.ts';
import { CONFIG, JARVIS, makeHome, NO_SEARCH, WORKSPACE } from '../test/support/home.ts';
import { OPEN, run } from '../test/support/processes.ts';
import { inTerminal } from './support/terminal.ts';

/** Has the model run this command through `jarvis ask`, allows it, and gives what the model got. */
async function allowCommand(command, files) {
  const claude = await startClaude({ calls: [call('run_command', { command })] }, 'Finished.');
  const home = makeHome(files, claude.env);
  const terminal = inTerminal(home, 'ask go');
  await terminal.type('[y/N]', 'y\n');
  expect((await terminal.done).code).toBe(0);
  return { home, result: claude.results()[0].content };
}

test('twenty commands at once each get their turn', async () => {
  const home = makeHome();
  const reports = await Promise.all(Array.from({ length: 20 }, () => home.ask('what time is it')));
  expect(reports.map(({ code, outcome }) => [code, outcome])).toEqual(Array(20).fill([0, 'done']));
});

test('commands and a daemon say that they wait for a long turn, and Ctrl+C ends a wait', async () => {
  const turn = hold();
  const [claude, bus] = [await startClaude({ text: [turn, 'One.'] }, 'Two.'), await startBus()];
  const home = makeHome({}, { ...claude.env, ...bus.env });
  const first = home.ask('one');
  await expect.poll(() => claude.requests).toHaveLength(1);
  const waiting = [['ask', '--json', 'never'], ['ask', 'two'], ['activity'], ['daemon']].map(
    (args) => home.spawn(args),
  );
  for (const one of waiting) await expect.poll(() => one.stderr).toContain('Waiting for it');
  const [stopped, second, activity] = waiting;

  await stopped.stop('SIGINT');
  turn.release();

  expect(JSON.parse((await stopped.done).stdout).outcome).toBe('cancelled');
  expect([(await first).reply, (await second.done).stdout]).toEqual(['One.', 'Two.\n']);
  expect([(await stopped.done).code, (await activity.done).code]).toEqual([1, 0]);
  await bus.reaches('idle');
});

test('a typed conversation that holds the data folder is named, with what to do', async () => {
  const home = makeHome();
  await inTerminal(home, '').shows('> ');
  expect(await home.jarvis('ask', 'hi')).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/typed conversation.*Ask there, or end it/),
  });
});

test('a typed conversation goes on when the daemon that it used has stopped', async () => {
  const [claude, bus] = [await startClaude('One.', 'Two.'), await startBus()];
  const home = makeHome({}, { ...claude.env, ...bus.env });
  const daemon = home.spawn(['daemon']);
  await bus.reaches('idle');
  const talk = home.spawn([], { input: OPEN });
  talk.child.stdin.write('one\n');
  await expect.poll(() => talk.stdout).toBe('One.\n');
  await daemon.stop();
  talk.child.stdin.end('two\n');
  expect(await talk.done).toMatchObject({ code: 0, stdout: 'One.\nTwo.\n' });
});

test("a command that Jarvis runs doesn't wait for the turn that runs it", async () => {
  const { result } = await allowCommand(`"${JARVIS}" activity`);
  expect(result).toContain('which started this command');
});

test('progress frames collapse, and the model and the card get the exit code and the error', async () => {
  const command = String.raw`for n in $(seq 1500); do printf '\r\033[K\033[32m%s of 1500\033[0m' $n; done; printf '\nNo space\n' >&2; exit 2`;
  const claude = await startClaude({ calls: [call('run_readonly', { command })] }, 'It failed.');
  const bus = await startBus();
  const home = makeHome({}, { ...claude.env, ...bus.env });
  home.spawn(['daemon']);
  await bus.reaches('idle');
  const signals = await bus.monitor();
  await home.ask('build');
  await expect
    .poll(() => signals().find((signal) => /card\W+kind/.test(signal)))
    .toMatch(/Exit code 2\.\W+n1500 of 1500\W+nNo space/);
  expect(claude.results()[0].content).toBe('Exit code 2.\n1500 of 1500\nNo space');
});

test('a detached program that prints after Jarvis has gone finishes, and its output is not stored', async () => {
  const { home } = await allowCommand('setsid sh job.sh &', {
    'job.sh': `until [ -e go ] || [ ! -e job.sh ]; do sleep 0.1; done
      head -c 50000000 /dev/zero && echo more >&2 && touch finished`,
  });
  home.write('go', '');

  await expect.poll(() => home.has('finished')).toBe(true);
  expect(await run('find', [home.dir, '-size', '+5M'])).toBe('');
});

test('the default answers for a model that was removed, and the doctor reports it', async () => {
  const switching = { calls: [call('switch_model', { name: 'deep' })] };
  const claude = await startClaude(switching, 'Switched.', 'Hello.', 'Again.');
  const home = makeHome({ [CONFIG]: 'models: {deep: {provider: claude}}' }, claude.env);
  await home.ask('use deep');
  home.write(CONFIG, NO_SEARCH);

  const findings = JSON.parse((await home.jarvis('doctor', '--json')).stdout);
  expect(findings.find(({ check }) => check === 'provider')).toMatchObject({
    status: 'warning',
    detail: expect.stringContaining('deep, is no longer in your settings'),
  });
  expect((await home.ask('hi')).reply).toMatch(/deep, is no longer in your settings.*\n\nHello\.$/);
  expect((await home.ask('hi')).reply).toBe('Again.');
});

test("Jarvis's files are private under any umask, which the user's own files still get", async () => {
  const saving = { calls: [call('write_file', { path: '~/Documents/a.md', content: 'A' })] };
  const claude = await startClaude(saving, 'Saved.');
  const home = makeHome({ [`${WORKSPACE}/USER.md`]: 'Copied in.' }, claude.env);
  await run('sh', ['-c', 'umask 0; exec "$0" ask save', JARVIS], home.env);
  const { data, database, workspace, config, state } = home.places;
  expect(
    [data, workspace, config, state, database, home.path('Documents/a.md')].map((path) =>
      (statSync(path).mode & 0o777).toString(8),
    ),
  ).toEqual(['700', '700', '700', '700', '600', '666']);
});
