import { readFileSync, statSync } from 'node:fs';
import { expect, test, vi } from 'vitest';
import { HOUSEKEEPING, Journal } from '../../src/store/journal.ts';
import { age } from '../support/ageing.ts';
import { call } from '../support/claude-server.ts';
import { CONFIG } from '../support/home.ts';
import { startWindowApi } from '../support/window-api.ts';

const edit = (path) => call('edit_file', { path, old: 'old', new: 'new' });
const said = (text, untrusted = false) => ({
  role: 'user',
  content: [{ type: 'text', text }],
  untrusted,
});

/** Gives a Jarvis whose one conversation, about a zebra, edited a file and ended 100 days ago. */
async function withOldHistory() {
  const jarvis = await startWindowApi({ files: { 'a.txt': 'old', 'b.txt': 'old' } });
  const { ask, afresh, parts, windowApi } = jarvis;
  const calls = [edit('~/a.txt'), call('start_timer', { duration: '1 hour', name: 'okapi' })];
  const { turn } = await ask('Tell me of the zebra', { calls }, 'It has stripes.');
  afresh();
  const db = () => parts().database.db;
  age(db(), 100);
  return {
    ...jarvis,
    turn,
    db,
    count: (table) => db().prepare(`SELECT count(*) FROM ${table}`).pluck().get(),
    keep: (what, value) =>
      windowApi('setSetting', { path: ['storage', `keep_${what}_days`], value }),
    store(id, turnId, ...messages) {
      parts().conversations.create({ id, system: [], tools: [] });
      for (const message of messages) parts().conversations.append(id, turnId, message);
    },
  };
}

test('nothing is removed until the user chooses a time, and counting removes nothing', async () => {
  const { windowApi, count, home } = await withOldHistory();
  expect(await windowApi('oldHistory', { days: 30 })).toEqual({ conversations: 1, calls: 2 });
  expect(await windowApi('oldHistory', { days: 101 })).toEqual({ conversations: 0, calls: 0 });
  expect(await windowApi('oldUndoCopies', { days: 30 })).toMatchObject({ copies: 1 });
  expect(await windowApi('cleanUp')).toBe('done');
  expect([count('conversations'), count('activity'), home.list(home.places.undo).length]).toEqual([
    1, 2, 1,
  ]);
});

test('old history leaves no word in the files and gives its space back, and newer history stays', async () => {
  const { windowApi, ask, afresh, count, keep, store, db, home, parts, turn } =
    await withOldHistory();
  store('large', 'large', ...Array(40).fill(said('.'.repeat(50_000))));
  age(db(), 40);
  await ask('Tell me of the giraffe', 'It is tall.');
  afresh();
  await parts().search.sync();
  const before = await windowApi('spaceUsed');

  await keep('history', 30);
  expect(await windowApi('cleanUp')).toBe('done');

  expect([count('conversations'), count('activity'), count('usage')]).toEqual([1, 0, 1]);
  for (const path of [home.places.database, home.places.index]) {
    expect(readFileSync(path, 'latin1')).toMatch('giraffe');
    expect(readFileSync(path, 'latin1')).not.toMatch(/zebra|stripes/);
    expect(statSync(`${path}-wal`).size).toBeLessThan(50_000);
  }
  expect(db().prepare('SELECT group_concat(change) FROM changes').pluck().get()).not.toMatch(
    /okapi/i,
  );
  expect((await windowApi('spaceUsed')).history).toBeLessThan(before.history - 1_500_000);
  expect(parts().undo.canReverse(turn)).toBe(true);
});

test('the conversation in use stays with its calls, however old it is', async () => {
  const { windowApi, calls, count, keep, db, parts } = await withOldHistory();
  await calls(edit('~/b.txt'));
  age(db(), 100);
  await keep('history', 7);
  expect(await windowApi('oldHistory', { days: 7 })).toEqual({ conversations: 1, calls: 2 });
  await windowApi('cleanUp');
  expect([count('conversations'), count('activity')]).toEqual([1, 1]);
  expect(parts().conversations.load(parts().facts.get('conversation')).messages).toHaveLength(4);
});

test('the clean-up waits while a routine runs, and runs by itself when Jarvis is idle', async () => {
  const { windowApi, count, keep, parts, assistant } = await withOldHistory();
  const run = {
    id: 'r',
    name: 'tidy',
    folder: '/',
    profile: 'p',
    startedAt: 1,
    reply: 'Found a gnu',
    tokens: 0,
  };
  parts().routineLog.save({ ...run, outcome: 'running' });
  await keep('history', 30);
  expect([await windowApi('cleanUp'), count('conversations')]).toEqual(['postponed', 1]);

  parts().routineLog.save({ ...run, outcome: 'done' });
  assistant().tidyWhenIdle();
  await vi.waitUntil(() => count('conversations') + count('routine_runs') === 0, {
    timeout: 30_000,
  });
});

test('a clean-up that was cut off is finished later, even if history is then kept for ever', async () => {
  const { windowApi, count, keep, parts, restart, home } = await withOldHistory();
  await keep('history', 30);
  const { conversations } = parts();
  const remove = conversations.delete.bind(conversations);
  conversations.delete = (id) => {
    remove(id);
    throw new Error('The power went.');
  };
  await expect(windowApi('cleanUp')).rejects.toThrow('power');
  await restart(() => home.write(CONFIG, ''));
  expect(count('activity')).toBe(2);
  await windowApi('cleanUp');
  expect(count('activity')).toBe(0);
});

test('a database that is too large to rewrite at once shrinks at the next start', async () => {
  const { windowApi, keep, store, db, restart, home } = await withOldHistory();
  const result = (length) => ({
    role: 'tool',
    callId: 'a',
    status: 'ok',
    text: '.'.repeat(length),
    untrusted: false,
  });
  store('old', 'old', result(8_000_000));
  age(db(), 40);
  store('new', 'new', result(41_000_000));
  await keep('history', 30);
  expect(await windowApi('cleanUp')).toBe('shrinks at next start');
  await restart();
  expect(statSync(home.places.database).size).toBeLessThan(43_000_000);
  expect(await windowApi('cleanUp')).toBe('done');
});

test('removing history never makes a file count as more trusted', async () => {
  const { windowApi, keep, store, db, parts, home, restart } = await withOldHistory();
  // Each of these turns has its untrusted text in an old conversation, and trusted text in one that stays.
  const turns = ['background', HOUSEKEEPING];
  for (const turn of turns) store(`old ${turn}`, turn, said('Planted', true));
  age(db(), 40);
  for (const turn of turns) {
    store(`new ${turn}`, turn, said('Harmless'));
    new Journal(db()).record(turn, { kind: 'write', path: `/${turn}`, earlier: null, sha256: '' });
  }
  await keep('history', 30);
  await windowApi('cleanUp');
  await restart();

  const { fileHistory, conversations } = parts();
  expect(conversations.load('old background')).toBeUndefined();
  expect(turns.map((turn) => fileHistory.wasTrusted(turn))).toEqual([false, false]);
  for (const path of [...turns.map((turn) => `/${turn}`), home.path('a.txt')])
    expect(fileHistory.authorOf(path)).toBe('jarvis after untrusted text');
});

test('"undo that" doesn’t take an old routine’s change for the user’s own', async () => {
  const { windowApi, keep, db, parts, turn } = await withOldHistory();
  parts().routineLog.save({
    id: 'r',
    name: 'tidy',
    folder: '/',
    profile: 'p',
    startedAt: 1,
    outcome: 'done',
    reply: 'Found a gnu',
    tokens: 0,
  });
  new Journal(db()).record('r', { kind: 'write', path: '/r', earlier: null, sha256: '' });
  await keep('history', 30);
  await windowApi('cleanUp');
  expect([parts().undo.plan().turn, parts().routineLog.latest(1)[0].reply]).toEqual([turn, '']);
});

test('old undo copies go, and their undo is no longer offered and says why', async () => {
  const { windowApi, calls, direct, keep, home, parts, turn } = await withOldHistory();
  await calls(edit('~/b.txt'));
  home.write(`${home.places.undo}/needed-after-a-crash`, '');
  await keep('undo', 30);
  await windowApi('cleanUp');

  expect(home.list(home.places.undo)).toHaveLength(2);
  expect(parts().undo.canReverse(turn)).toBe(false);
  expect((await windowApi('activity')).entries.map(({ undo }) => undo)).toEqual([
    'offered',
    'copy removed',
  ]);
  await direct('undo');
  expect(await direct('undo')).toMatch(
    "~/a.txt can't be restored, because its undo copy has been removed. The next undo goes further back.",
  );
  expect([home.read('a.txt'), home.read('b.txt')]).toEqual(['new', 'old']);
});

test('clearing the caches leaves the models, and a time that makes no sense is refused', async () => {
  const { windowApi, home, keep } = await withOldHistory();
  const { skillCaches, promptCache, models } = home.places;
  for (const folder of [skillCaches, promptCache, models])
    home.write(`${folder}/a/b`, 'x'.repeat(9000));
  const before = await windowApi('spaceUsed');
  expect(before.caches).toBeGreaterThan(0);
  await windowApi('clearCaches');
  expect(await windowApi('spaceUsed')).toMatchObject({ caches: 0, models: before.caches / 2 });
  await expect(keep('history', 0)).rejects.toThrow('Enter a number of at least 1.');
});
