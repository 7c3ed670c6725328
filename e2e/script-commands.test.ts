import { mkdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { startBus } from '../test/support/bus.ts';
import { startClaude } from '../test/support/claude-server.ts';
import { CONFIG, JARVIS, makeHome, ROOT, WORKSPACE } from '../test/support/home.ts';
import { picturesIn, pngOf } from '../test/support/pictures.ts';
import { start } from '../test/support/processes.ts';
import { one, SCHEDULE } from '../test/support/schedules.ts';

const jarvisIn = (home, folder, args, input) =>
  start(JARVIS, args, { env: home.env, cwd: home.path(folder), input }).done;

test('a script attaches files, asks from stdin apart from the conversation, and ends the daemon', async () => {
  const [claude, bus] = [await startClaude('Grey.', 'Paris.', 'Yes.'), await startBus()];
  const home = makeHome(
    { 'photo.png': pngOf(40, 20), 'note.html': '<p>Buy oats</p>', 'bad.pdf': '%PDF-broken' },
    { ...claude.env, ...bus.env },
  );
  const daemon = home.spawn(['daemon']);
  await bus.reaches('idle');

  expect(
    await home.jarvis('ask', '--attach', 'photo.png', '--attach', 'note.html', 'Describe these'),
  ).toMatchObject({ code: 0, stdout: 'Grey.\n' });
  expect([picturesIn(claude.requests[0]).length, claude.lastText()]).toEqual([
    1,
    expect.stringContaining('Buy oats'),
  ]);
  for (const name of ['bad.pdf', 'missing.txt', '.config'])
    expect(await home.jarvis('ask', '--attach', name, 'Read it')).toMatchObject({
      code: 3,
      stderr: expect.stringContaining(name),
    });

  expect(
    await jarvisIn(home, '.', ['ask', '--once'], 'Name the capital of France\n'),
  ).toMatchObject({ code: 0, stdout: 'Paris.\n' });
  expect(claude.requests[1].messages).toHaveLength(1);
  expect(claude.lastText()).toMatch(/<\/context>\nName the capital of France$/);
  await home.jarvis('ask', 'Were they grey?');
  expect(JSON.stringify(claude.requests[2].messages)).toMatch(/^(?!.*France).*Describe these/);

  expect(await home.jarvis('quit')).toMatchObject({ code: 0, stderr: '' });
  expect((await home.jarvis('status')).stdout).toBe('off\n');
  expect((await daemon.done).code).toBe(0);
  expect(await home.jarvis('quit')).toMatchObject({ code: 0, stderr: 'Jarvis is not running.\n' });
});

test('inside an attached project, its routines and manifests are the ones meant', async () => {
  const home = makeHome({
    [CONFIG]: 'projects: [~/app]',
    [SCHEDULE]: one(),
    'other/.kaizen/schedule.yml': one(),
  });
  mkdirSync(home.path('app/src'));
  const json = async (folder, ...args) =>
    JSON.parse((await jarvisIn(home, folder, [...args, '--json'])).stdout);

  expect(await json('app/src', 'routines')).toMatchObject([
    { name: 'tidy', when: 'Every day at 8:00' },
  ]);
  expect(await json('app/src', 'validate')).toMatchObject({ target: home.path('app') });
  expect(await json('other', 'validate')).toMatchObject({ target: home.path(WORKSPACE) });
  home.write(SCHEDULE, one('reads: [~/Documents]'));
  expect((await json('app', 'validate')).errors).toMatchObject([
    { key: 'agents.tidy.reads', line: 4 },
  ]);
  home.write('app/.harness/system.toml', readFileSync(join(ROOT, '.harness/system.toml')));
  expect((await jarvisIn(home, 'app/src', ['map', 'inspect'])).stdout).toContain(
    home.path('app/.harness'),
  );
});
