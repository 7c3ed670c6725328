import { mkdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { INLINED_FILES } from '../../src/settings/workspace-files.ts';
import { MAX_INLINED } from '../../src/services/workspace/workspace.ts';
import { call } from '../support/claude-server.ts';
import { ROOT, WORKSPACE } from '../support/home.ts';
import { startJarvis } from '../support/jarvis.ts';

const at = (name) => `${WORKSPACE}/${name}`;
const RITUAL = '# First meeting';
const system = (claude) => claude.requests.at(-1).system[0].text;

test('all seven files are seeded and reach the model', async () => {
  const { ask, claude, home } = await startJarvis();
  await ask('hi', 'Hello.');
  expect(home.list(WORKSPACE)).toEqual(INLINED_FILES.toSorted());
  for (const name of INLINED_FILES) {
    expect(system(claude)).toContain(
      readFileSync(join(ROOT, 'agent-workspace', name), 'utf8').trim(),
    );
  }
});

test("an interrupted set-up is completed, with the ritual, and the user's files stay as they are", async () => {
  const { ask, claude, home } = await startJarvis({
    files: { [at('AGENTS.md')]: 'Mine.', [at('SOUL.md')]: '' },
  });
  await ask('hi', 'Hello.');
  expect([home.read(at('AGENTS.md')), home.read(at('SOUL.md'))]).toEqual(['Mine.', '']);
  expect(system(claude)).toContain(RITUAL);
});

test('an edit by hand takes effect at the next turn, appended once', async () => {
  const { ask, claude, home } = await startJarvis();
  await ask('one', 'One.');
  home.write(at('USER.md'), '\ufeffName: Zoë\r\nCity: 東京\r\n');
  await ask('two', 'Two.');
  expect(claude.lastText()).toContain('<file name="USER.md">\nName: Zoë\nCity: 東京\n</file>');
  await ask('three', 'Three.');
  expect(claude.lastText()).not.toContain('<file');
});

test('a huge file is cut with a marker, and one that cannot be read stops nothing', async () => {
  const { ask, claude, home } = await startJarvis({
    files: { [at('MEMORY.md')]: '§'.repeat(1_000_000) },
  });
  rmSync(home.path(at('USER.md')));
  mkdirSync(home.path(at('USER.md')));
  await ask('hi', 'Hello.');
  expect(/(§+)\n\[Cut at 20,000/.exec(system(claude))[1]).toHaveLength(MAX_INLINED);
  expect(system(claude)).toContain("can't be read");
});

test('once completed, the ritual stays closed though its file is restored or deleted', async () => {
  const { ask, calls, claude, home, restart } = await startJarvis();
  const ritual = home.read(at('BOOTSTRAP.md'));
  await calls(call('write_file', { path: 'BOOTSTRAP.md', content: '# Completed\n' }));

  for (const tamper of [
    () => home.write(at('BOOTSTRAP.md'), ritual),
    () => rmSync(home.path(at('BOOTSTRAP.md'))),
  ]) {
    tamper();
    await restart();
    await ask({ text: 'hi', newConversation: true }, 'Hello.');
    expect(system(claude)).not.toContain(RITUAL);
  }
});
