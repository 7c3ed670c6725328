import {
  copyFileSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  truncateSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { DatabaseFile } from '../../src/store/database.ts';
import { Facts, factsCopyOf } from '../../src/store/facts.ts';
import { call } from '../support/claude-server.ts';
import { overwrite, pagesOf, zeroPage } from '../support/damage.ts';
import { CONFIG, scratch } from '../support/home.ts';
import { startJarvis } from '../support/jarvis.ts';

const MESSAGES = 600;

function fill(db) {
  db.transaction(() => {
    db.exec(`INSERT INTO conversations (seq, id, started_at, system, tools, first_message) VALUES (1, 'c', 5, '[]', '[]', 1);
      INSERT INTO facts VALUES ('conversation', 'c'), ('model', '{"name":"box","instead":"claude"}');
      INSERT INTO usage (turn, at, model, input, cached, output) VALUES ('t', 1800000000000, 'm', -70000, 0, 1);
      INSERT INTO approvals (kind, subject, summary, at) VALUES ('folder', '/a', 'Größe', 1);
      INSERT INTO routine_marks VALUES ('/a', 'tidy', '0 7 * * * ', 7)`);
    const due = { type: 'wall', local: '2030-01-01T07:00:00' };
    db.prepare('INSERT INTO timers VALUES (?, ?)').run(
      'a',
      JSON.stringify({ id: 'a', kind: 'alarm', label: '', due }),
    );
    const insert = db.prepare(
      `INSERT INTO messages (conversation, turn, at, body) VALUES ('c', ?, ?, ?)`,
    );
    for (let at = 0; at <= MESSAGES; at++)
      insert.run(
        `turn ${at}`,
        at,
        JSON.stringify({ text: 'é'.repeat(at % 100 === 50 ? 6000 : 60) }),
      );
    db.exec(`DELETE FROM messages WHERE at = ${MESSAGES}`);
  })();
}

function rowsOf(db) {
  const tables = db.prepare(`SELECT name FROM sqlite_schema WHERE type = 'table'`).pluck().all();
  const rows = (table) =>
    db
      .prepare(`SELECT * FROM ${table}`)
      .all()
      .filter(({ name }) => name !== 'salvaged');
  return Object.fromEntries(
    tables.map((table) => [table, new Set(rows(table).map((row) => JSON.stringify(row)))]),
  );
}

function filled() {
  const path = join(scratch(), 'assistant.sqlite3');
  using file = new DatabaseFile(path);
  fill(file.db);
  return { path, before: rowsOf(file.db) };
}

function reopen(path) {
  using file = new DatabaseFile(path);
  expect(file.db.pragma('integrity_check', { simple: true })).toBe('ok');
  expect(file.db.pragma('foreign_key_check')).toEqual([]);
  return { rows: rowsOf(file.db), report: new Facts(file.db).get('salvaged') };
}

const zeroFirst = (name, type) => (path) => zeroPage(path, pagesOf(path, name, type)[0].pageno);

test.each([
  ['a page of an index', zeroFirst('messages_by_turn', 'leaf')],
  ['the header', (path) => overwrite(path, 0, Buffer.alloc(100, 0xa5))],
  ['the version in the header', (path) => overwrite(path, 60, Buffer.alloc(4))],
  ['the schema page', (path) => zeroPage(path, 1)],
])('damage to %s loses nothing, and the damaged file is kept', (_, damage) => {
  const { path, before } = filled();
  damage(path);
  const damaged = readFileSync(path);
  const { rows, report } = reopen(path);
  expect([rows, report]).toEqual([before, expect.stringContaining('Nothing was lost')]);
  expect(readFileSync(/aside as (\S+)/.exec(report)[1]).equals(damaged)).toBe(true);
});

test.each([
  ['a page of rows', 'leaf', 3, (page) => page.ncell],
  ['the page that leads to all the others', 'internal', 0, () => 0],
  ['the start of a long message', 'overflow', 0, () => 1],
  ['the end of a long message', 'overflow', -1, () => 1],
])('zeroing %s costs only the rows on it, and the user is told', (_, type, at, lostWith) => {
  const { path, before } = filled();
  const page = pagesOf(path, 'messages', type).at(at);
  zeroPage(path, page.pageno);
  const { rows, report } = reopen(path);
  expect(rows.messages.size).toBe(MESSAGES - lostWith(page));
  expect([rows.messages.isSubsetOf(before.messages), rows.timers]).toEqual([true, before.timers]);
  expect(report).toContain('may be lost: past conversations.');
});

test('a file that was cut short keeps the rows before the cut', () => {
  const { path, before } = filled();
  truncateSync(path, Math.floor(readFileSync(path).length * 0.8));
  const { rows, report } = reopen(path);
  expect(rows.messages.size).toBeGreaterThan(MESSAGES / 2);
  expect([rows.timers, report]).toEqual([before.timers, expect.stringContaining('past conv')]);
});

test('messages outlive the row of their conversation', () => {
  const { path, before } = filled();
  zeroFirst('conversations', 'leaf')(path);
  expect(reopen(path).rows.messages).toEqual(before.messages);
});

test('rows that a crash left in the log are salvaged too', () => {
  const { path } = filled();
  const crashed = join(scratch(), 'assistant.sqlite3');
  const { pageno } = pagesOf(path, 'messages_by_turn', 'leaf')[0];
  using file = new DatabaseFile(path);
  new Facts(file.db).set('welcome', 'done');
  for (const ending of ['', '-wal']) copyFileSync(path + ending, crashed + ending);
  zeroPage(crashed, pageno);
  expect(reopen(crashed).rows).toEqual(rowsOf(file.db));
});

test.each(['while it copies', 'before the swap', 'during the swap'])(
  'a salvage that is killed %s is finished by the next start',
  (moment) => {
    const { path, before } = filled();
    zeroPage(path, 1);
    const aside = /aside as (\S+)/.exec(reopen(path).report)[1];
    if (moment === 'while it copies') writeFileSync(`${path}.salvaging`, 'half a database');
    else renameSync(path, `${aside}.salvaged`);
    if (moment !== 'during the swap') renameSync(aside, path);

    expect(reopen(path).rows).toEqual(before);
    const left = readdirSync(dirname(path)).filter((name) => /salvag|damaged/.test(name));
    expect(left).toEqual([expect.stringMatching(/damaged-\w+$/)]);
  },
);

test.each([
  ['its page is zeroed', zeroFirst('facts', 'leaf')],
  ['the file is emptied', (path) => truncateSync(path, 0)],
])('the choice of a local model holds when %s', async (_, damage) => {
  const jarvis = await startJarvis({
    files: { [CONFIG]: 'models:\n  box: {provider: ollama, model: m}' },
  });
  await jarvis.direct('switch_model', { name: 'box' });
  await jarvis.restart(() => damage(jarvis.home.places.database));
  await jarvis.parts().settings.load();
  expect(jarvis.parts().choice.current).toBe('box');
});

test('when the choice of model may be lost, nothing goes to the cloud until the user chooses again', async () => {
  const jarvis = await startJarvis();
  const { database, workspace } = jarvis.home.places;
  await jarvis.restart(() => {
    rmSync(factsCopyOf(database));
    zeroFirst('facts', 'leaf')(database);
  });
  await jarvis.restart();

  expect((await jarvis.ask('My secret is plum.')).error).toContain('until you choose again');
  const run = await jarvis.parts().routines.run({ folder: workspace, task: 'Tidy.' });
  expect([run.outcome, jarvis.claude.requests]).toEqual(['failed', []]);
  await jarvis.direct('switch_model', { name: 'claude' });
  expect((await jarvis.calls(call('clock', { tell: 'time' })))[0].status).toBe('ok');
});

test('when the undo history may have lost its latest change, undo says so before it reaches an earlier one', async () => {
  const { calls, direct, restart, home } = await startJarvis();
  for (let at = 0; at < 3; at++)
    await calls(
      ...[...'abcdefghij'].map((name) =>
        call('write_file', { path: `~/${name}${at}.md`, content: '' }),
      ),
    );
  const { database } = home.places;
  await restart(() => zeroPage(database, pagesOf(database, 'changes', 'leaf').at(-1).pageno));
  expect(await direct('undo')).toMatch(/^Nothing was undone.*damaged database/);
});
