import {
  closeSync,
  cpSync,
  openSync,
  readFileSync,
  statSync,
  writeFileSync,
  writeSync,
} from 'node:fs';
import { join } from 'node:path';
import Database from 'better-sqlite3';
import { expect, test } from 'vitest';
import { call } from '../support/claude-server.ts';
import { makeHome, WORKSPACE } from '../support/home.ts';
import { startJarvis } from '../support/jarvis.ts';

const DATA = '.local/share/jarvis';

/** Writes noise over the first page of a table. */
function spoil(path, table) {
  const db = new Database(path);
  const page = db.prepare('SELECT rootpage FROM sqlite_schema WHERE name = ?').pluck().get(table);
  db.close();
  const file = openSync(path, 'r+');
  writeSync(file, Buffer.alloc(4096, 0xa5), 0, 4096, (page - 1) * 4096);
  closeSync(file);
}

const notices = ({ events }) => events.flatMap(({ type, text }) => (type === 'notice' ? text : []));

test.each([
  ['is no database', (path) => writeFileSync(path, 'not a database, '.repeat(500)), false],
  ['was cut short', (path) => writeFileSync(path, readFileSync(path).subarray(0, 9000)), false],
  ['has a bad page', (path) => spoil(path, 'messages'), true],
])('a database that %s is set aside with a message', async (_, damage, timerIsKept) => {
  const jarvis = await startJarvis();
  const { home } = jarvis;
  await jarvis.calls(
    call('remember', { text: 'The boat is Petrel.' }),
    call('start_timer', { duration: '15 minutes', name: 'dough' }),
  );
  let damaged;

  await jarvis.restart(() => {
    damage(home.places.database);
    damaged = readFileSync(home.places.database);
  });

  const [, aside] = /set it aside as (\S+)/.exec(notices(jarvis).join());
  expect(readFileSync(aside).equals(damaged)).toBe(true);
  expect((await jarvis.direct('timer_status')).includes('dough')).toBe(timerIsKept);
  await jarvis.ask('My ferry leaves from Oban.', 'Noted.');
  await jarvis.direct('memory_search', { query: 'ferry boat' });
  expect(JSON.stringify(jarvis.cards().at(-1).entries)).toMatch(/Petrel.*Oban|Oban.*Petrel/s);
});

test('damage that shows only in a turn is told, and set aside at the next start', async () => {
  const jarvis = await startJarvis();
  const { database } = jarvis.home.places;
  await jarvis.ask('hi', 'Hello.');
  // As a failing disk does it, which leaves the file looking untouched.
  await jarvis.restart(() => {
    spoil(database, 'usage');
    const { ino, size, ctimeMs } = statSync(database);
    writeFileSync(`${database}.sound`, `${ino}:${size}:${ctimeMs}`);
  });

  expect((await jarvis.ask('hi', 'Hello.')).error).toContain('The database is damaged');
  await jarvis.restart();

  expect(notices(jarvis)).toEqual([expect.stringContaining('set it aside')]);
  expect((await jarvis.ask('hi', 'Hello again.')).outcome).toBe('done');
});

test('a damaged index is built again', async () => {
  const jarvis = await startJarvis({
    files: { [`${WORKSPACE}/MEMORY.md`]: '- The boat is Petrel.' },
  });
  const search = () => jarvis.direct('memory_search', { query: 'boat' });
  await search();
  await jarvis.restart(() => spoil(jarvis.home.places.index, 'entries'));
  expect(await search()).toContain('Petrel');
});

test.each(['was closed', 'crashed'])(
  'the database of a newer Jarvis that %s is refused untouched',
  async (ending) => {
    const [source, home] = [makeHome({ [`${DATA}/x`]: '' }), makeHome()];
    const db = new Database(source.places.database);
    db.exec('PRAGMA journal_mode = WAL; CREATE TABLE future (x); PRAGMA user_version = 999');
    if (ending === 'was closed') db.close();
    cpSync(source.places.data, home.places.data, { recursive: true });
    db.close();
    const bytes = () =>
      home
        .list(DATA)
        .filter((name) => /sqlite3(-wal)?$/.test(name))
        .map((name) => readFileSync(join(home.places.data, name), 'hex'));
    const before = bytes();

    expect(await home.jarvis('ask', 'hi')).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('newer Jarvis'),
    });
    expect(bytes()).toEqual(before);
  },
);
