import { chmodSync, linkSync, mkdirSync, rmSync, statSync, symlinkSync } from 'node:fs';
import { expect, test } from 'vitest';
import { call } from '../support/claude-server.ts';
import { CONFIG, WORKSPACE } from '../support/home.ts';
import { startJarvis } from '../support/jarvis.ts';
import { run } from '../support/processes.ts';

const [DATA, SETTINGS, STATE] = ['.local/share/jarvis', '.config/jarvis', '.local/state/jarvis'];
const modeOf = (path) => (statSync(path).mode & 0o777).toString(8);

test("each start closes Jarvis's files to other users, and no other program's", async () => {
  const theirs = [`${DATA}/theirs.db`, `${SETTINGS}/theirs.json`, `${STATE}/theirs.log`];
  const { home, restart, calls } = await startJarvis({
    files: {
      ...Object.fromEntries(theirs.map((name) => [name, ''])),
      [CONFIG]: '',
      [`${SETTINGS}/keys.json`]: '{}',
      [`${SETTINGS}/mcp.json`]: '{}',
      [`${SETTINGS}/tools/notes.txt`]: '',
      [`${WORKSPACE}/memory/2026-01-01.md`]: 'A note.',
    },
  });
  await calls(call('write_file', { path: 'MEMORY.md', content: 'Plums.' }));
  await restart(() => run('chmod', ['-R', 'a+rwX', home.dir]));

  const open = await run('find', [...[DATA, SETTINGS, STATE].map(home.path), '-perm', '/077']);
  expect(open.split('\n').sort()).toEqual(
    // The last is the user's own, and its folder is closed.
    [...theirs, `${SETTINGS}/tools/notes.txt`].map(home.path).sort(),
  );
  expect(home.list(DATA)).toEqual(
    expect.arrayContaining(['assistant.sqlite3-wal', 'memory-index.sqlite3', 'undo-copies']),
  );
  expect(modeOf(home.path('.config'))).toBe('777');
});

test('what a link leads to keeps its mode', async () => {
  const files = { 'dotfiles/jarvis.yaml': '', 'dotfiles/mcp.json': '{}', 'Notes/MEMORY.md': '' };
  const { home, restart } = await startJarvis({ files });
  await restart(() => {
    rmSync(home.path(WORKSPACE), { recursive: true });
    mkdirSync(home.path(SETTINGS), { recursive: true });
    symlinkSync(home.path('Notes'), home.path(WORKSPACE));
    symlinkSync(home.path('dotfiles/jarvis.yaml'), home.path(CONFIG));
    linkSync(home.path('dotfiles/mcp.json'), home.path(`${SETTINGS}/mcp.json`));
    for (const name of ['Notes', ...Object.keys(files)]) chmodSync(home.path(name), 0o755);
  });
  expect(['Notes', ...Object.keys(files)].map(home.path).map(modeOf)).toEqual(Array(4).fill('755'));
});
