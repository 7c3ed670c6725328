import { linkSync, rmSync } from 'node:fs';
import { expect, test } from 'vitest';
import { call } from '../support/claude-server.ts';
import { WORKSPACE } from '../support/home.ts';
import { startJarvis } from '../support/jarvis.ts';

const write = (path, content) => call('write_file', { path, content });
const move = (from, to) => call('move_file', { from, to });
const remove = (path) => call('delete_file', { path });

test('turns are undone one by one, the latest first, also after a restart', async () => {
  const files = {
    'a.txt': 'a\r\n',
    'b.txt': 'b',
    'c.txt': 'c',
    'old/d.txt': 'd',
    [`${WORKSPACE}/MEMORY.md`]: '- Likes tea.\n',
  };
  const { calls, ask, direct, restart, home, events } = await startJarvis({ files });
  await calls(
    call('remember', { text: 'Likes jam.' }),
    call('start_timer', { duration: '1 hour' }),
  );
  await calls(
    call('edit_file', { path: '~/a.txt', old: 'a', new: 'A' }),
    write('~/new/deep/e.txt', 'e'),
    move('~/b.txt', '~/c.txt'),
    remove('~/old'),
  );
  await ask('thanks', 'Welcome.');
  expect(
    events.filter(({ type }) => type === 'turn_finished').map(({ undoable }) => undoable),
  ).toEqual([true, true, false]);

  await restart(async () => {
    expect(await home.jarvis('undo')).toMatchObject({
      code: 0,
      stdout: 'Undid 5 changes, to old, b.txt, c.txt and 2 more.\n',
    });
  });

  expect(['a.txt', 'b.txt', 'c.txt', 'old/d.txt'].map(home.read)).toEqual(['a\r\n', 'b', 'c', 'd']);
  expect([home.has('new'), home.list('.local/share/Trash/info')]).toEqual([
    false,
    ['e.txt.trashinfo'],
  ]);
  expect(home.read(`${WORKSPACE}/MEMORY.md`)).toContain('jam');
  expect((await calls(call('undo', {})))[0].text).toMatch(
    /^Cancelled the timer. Restored your memory notes.$/,
  );
  expect([home.read(`${WORKSPACE}/MEMORY.md`), await direct('timer_status')]).toEqual([
    '- Likes tea.\n',
    'No timer is set.',
  ]);
  expect(await direct('undo')).toBe('There is nothing to undo.');
});

test('what the user changed since is left alone and named, and the rest is undone', async () => {
  const { calls, direct, home } = await startJarvis({ files: { a: 'a', b: 'b', c: 'c', d: 'd' } });
  await calls(write('~/a', 'A'), move('~/b', '~/b2'), remove('~/c'), write('~/d', 'D'));
  home.write('a', 'mine');
  home.write('b', 'mine');
  rmSync(home.path('.local/share/Trash'), { recursive: true });

  expect(await direct('undo')).toBe(
    'Restored ~/d. ~/c is no longer in the trash. Something else is now at ~/b. ~/a has changed since. The next undo tries that once more.',
  );
  expect(['a', 'b', 'b2', 'd'].map(home.read)).toEqual(['mine', 'mine', 'b', 'd']);
  rmSync(home.path('b'));
  expect(await direct('undo')).toMatch(/^Put ~\/b back.*further back.$/);
});

test("undo says what it can't reverse, and reaches past it only when asked again", async () => {
  const { calls, direct, home } = await startJarvis();
  await calls(write('~/a', 'a'));
  await calls(call('run_command', { command: 'touch b; false' }));

  expect(await direct('undo')).toBe(
    "Nothing was undone. This can't be reversed: Run in ~: touch b; false. The next undo goes further back.",
  );
  expect(home.has('a')).toBe(true);
  await direct('undo');
  expect(home.has('a')).toBe(false);
});

test('undo passes the gate, and the model is told of it', async () => {
  let answer = true;
  const { calls, direct, ask, claude, home } = await startJarvis({
    files: { '.profile': 'old' },
    answer: () => answer,
  });
  await calls(write('~/.profile', 'new'));
  answer = false;
  expect(await direct('undo')).toBe("All right, I didn't do it.");
  answer = true;
  await direct('undo');
  await ask('hi', 'Hello.');
  expect(home.read('.profile')).toBe('old');
  expect(JSON.stringify(claude.requests.at(-1).messages)).toContain('Restored ~/.profile.');
});

test('activity lists every call, who asked, and how the gate decided', async () => {
  const answers = ['always', false];
  const { calls, direct, restart, home } = await startJarvis({
    files: { a: 'a' },
    answer: () => answers.shift(),
  });
  const ls = call('run_command', { command: 'ls' });
  await calls(call('timer_status', {}), ls);
  await calls(ls, remove('~/a'), call('nothing', {}));
  await direct('timer_status');

  await restart(async () => {
    const rows = JSON.parse((await home.jarvis('activity', '--json')).stdout);
    expect(
      rows.map(({ source, caller, tool, decision, status }) =>
        [source, caller, tool, decision, status].join(' '),
      ),
    ).toEqual([
      'cli model timer_status allowed ok',
      'cli model run_command confirmed ok',
      'cli model run_command approved_earlier ok',
      'cli model delete_file denied denied',
      'cli model nothing not_judged error',
      'cli user timer_status allowed ok',
    ]);
    expect((await home.jarvis('activity', '-n', '3')).stdout).toMatch(
      /^[\d: -]+the model \(cli\) +delete_file +not allowed.*~\/a to the trash \(Not run: the user said no.*\n.*\n.*\n$/,
    );
  });
});

test("forgetting a fact leaves the undo copy of the user's own document whole", async () => {
  const files = {
    'doc.md': 'Salary at Acme\n',
    [`${WORKSPACE}/MEMORY.md`]: '## My salary at Acme is secret\n',
  };
  const { calls, direct, home } = await startJarvis({ files });
  await calls(write('~/doc.md', 'new'));
  await calls(call('forget', { query: 'salary Acme' }));
  expect(await direct('undo')).not.toContain('Acme');
  await direct('undo');
  expect([home.read('doc.md'), home.read(`${WORKSPACE}/MEMORY.md`)]).toEqual([
    'Salary at Acme\n',
    '',
  ]);
});

test("undo reverses the user's own change and not a routine's, which is undone only by its name", async () => {
  const { calls, direct, claude, home, parts } = await startJarvis({
    files: { 'draft.md': '', 'app/a': '' },
  });
  await calls(move('~/draft.md', '~/final.md'));
  claude.add({ calls: [write('report.md', 'x')] }, 'Written.');
  await parts().routines.run({ folder: home.path('app'), task: 'Report.' });

  expect([await direct('undo'), await direct('undo')]).toEqual([
    'Put ~/draft.md back.',
    'There is nothing to undo.',
  ]);
  expect(home.has('app/report.md')).toBe(true);
  expect(await direct('undo', { routine: 'task' })).toBe(
    'Moved the new ~/app/report.md to the trash.',
  );
});

test('a turn that found nothing to change keeps undo from reaching the one before', async () => {
  const { calls, direct, home } = await startJarvis({ files: { 'box/a': '' } });
  await calls(write('~/a', 'a'));
  await calls(call('make_folder', { path: '~/box' }));
  expect([await direct('undo'), home.has('a')]).toEqual([
    'That was already back as it was, so I changed nothing.',
    true,
  ]);
});

test('a call that fails between two of its changes takes the first back', async () => {
  const { calls, direct, parts } = await startJarvis();
  await calls(...['1 hour', '2 hours'].map((duration) => call('start_timer', { duration })));
  const { db } = parts().database;
  db.exec(
    `CREATE TEMP TRIGGER full BEFORE DELETE ON timers WHEN (SELECT count(*) FROM timers) = 1 BEGIN SELECT RAISE(ABORT, 'No room.'); END`,
  );
  expect(await calls(call('cancel_timer', { all: true }))).toEqual([
    { status: 'error', text: 'No room.' },
  ]);
  expect(parts().timers.list()).toHaveLength(2);
  db.exec('DROP TRIGGER full');
  expect(await direct('undo')).toContain('Cancelled the timer.');
});

test.each([
  [
    'a reminder',
    call('set_reminder', { text: 'Bins', when: 'in 2 days' }),
    'Cancelled the reminder.',
  ],
  ['a delete', remove('~/a'), 'Put ~/a back.'],
])(
  '%s whose record finds no room still counts as done, and is what undo reverses',
  async (_, change, said) => {
    const { calls, direct, parts, restart } = await startJarvis({ files: { a: 'a' } });
    await calls(write('~/earlier', 'x'));
    parts().database.db.exec(
      `CREATE TEMP TRIGGER full BEFORE INSERT ON changes BEGIN SELECT RAISE(ABORT, 'No room.'); END`,
    );
    expect(await calls(change)).toMatchObject([{ status: 'ok' }]);
    await restart();
    expect(await direct('undo')).toBe(said);
  },
);

test('forgetting a fact erases it under each name that the file has', async () => {
  const { calls, home } = await startJarvis({
    files: { [`${WORKSPACE}/MEMORY.md`]: '- Likes tea.\n- Owns a zeppelin.\n' },
  });
  linkSync(home.path(`${WORKSPACE}/MEMORY.md`), home.path('twin.md'));
  await calls(call('forget', { query: 'zeppelin' }));
  expect([home.read('twin.md'), home.list('.local/share/jarvis/undo-copies')]).toEqual([
    '- Likes tea.\n',
    [],
  ]);
});

test('an undo that was cut off is finished at the next start, and the user is told so once', async () => {
  const { calls, events, home, parts, restart } = await startJarvis({ files: { 'a.txt': 'a' } });
  await calls(move('~/a.txt', '~/b.txt'));
  const { undo, facts } = parts();
  facts.set('intents', JSON.stringify({ one: { kind: 'undo', turn: undo.plan().turn } }));

  await restart();
  await restart();

  expect(home.read('a.txt')).toBe('a');
  expect(events.filter(({ text }) => text?.includes('finished the undo'))).toHaveLength(1);
});

test('files in the workspace are named in plain words', async () => {
  const [list, other] = ['lists/shopping.md', 'plan.md'].map((file) => `${WORKSPACE}/${file}`);
  const { calls, direct, home, parts } = await startJarvis();
  await calls(write(`~/${other}`, 'Rest.'));
  expect(await direct('undo')).toBe('Moved the new plan.md to the trash.');
  await calls(write(`~/${list}`, '- [ ] milk\n'));
  expect(parts().undo.plan().summary).toContain('the changes to your shopping list');
  home.write(list, '- [x] milk\n');
  expect(await direct('undo')).toMatch(/^Nothing was undone. Your shopping list has changed since/);
});

test('Undo isn’t offered for a timer that has ended', async () => {
  const { direct, parts } = await startJarvis();
  await direct('start_timer', { duration: '1 hour' });
  const { undo, timers } = parts();
  const { turn } = undo.plan();
  expect(undo.canReverse(turn)).toBe(true);
  timers.set(timers.list()[0].id, null);
  expect([undo.canReverse(turn), await undo.offerFor(turn)]).toEqual([false, undefined]);
});
