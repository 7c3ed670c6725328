import { expect, test } from 'vitest';
import { replayEdit } from '../../src/services/routines/replay-edit.ts';
import { call } from '../support/claude-server.ts';
import { makeRepository } from '../support/projects.ts';
import { project } from '../support/routines.ts';
import { one } from '../support/schedules.ts';

const COMMIT = [call('git_add', { paths: ['.'] }), call('git_commit', { message: 'Tidy' })];

async function repository(files) {
  const jarvis = await project(one(), { files });
  const git = await makeRepository(jarvis.home, 'app');
  const printed = async (...args) => {
    const result = await git(...args);
    return (result.stdout ?? result).trimEnd();
  };
  return { ...jarvis, git: printed };
}

test.each([
  ['the next line', 'a U c', 'a U R', 'a b c', 'a b R'],
  ['a line after one that the user added', 'a U', 'a U R', 'a', 'a R'],
  ['a line below some that the user removed', 'c d', 'c R', 'a b c d', 'a b c R'],
  ['a line that the user changed', 'a U c', 'a R c', 'a b c', undefined],
  ['the middle of what the user added', 'a U V', 'a U R V', 'a', undefined],
])("an edit of %s is parted from the user's work, or refused", (_, ...texts) => {
  const [before, after, onto, expected] = texts.map(
    (text) => text && Buffer.from(`${text.replaceAll(' ', '\n')}\n`),
  );
  expect(replayEdit(before, after, onto)).toEqual(expected);
});

test("a commit holds the routine's changes alone, and the user's stay staged or unstaged", async () => {
  const { tries, home, git } = await repository({
    'app/both.txt': 'one\ntwo\nthree\n',
    'app/staged.txt': 'old\n',
    'app/moved.txt': 'old\n',
  });
  home.write('app/staged.txt', 'staged\n');
  home.write('app/both.txt', 'staged\ntwo\nthree\n');
  await git('add', '.');
  home.write('app/both.txt', 'staged\ntwo\nunstaged\n');
  home.write('app/moved.txt', 'unstaged\n');
  home.write('app/untracked.txt', 'mine\n');

  await tries(
    call('write_file', { path: 'report.md', content: 'Report\n' }),
    call('copy_file', { from: 'report.md', to: 'second.md' }),
    call('edit_file', { path: 'both.txt', old: 'two', new: 'routine' }),
    call('move_file', { from: 'moved.txt', to: 'there.txt' }),
    ...COMMIT,
  );

  expect(await git('show', '--name-status', '--no-renames', '--format=')).toBe(
    'M\tboth.txt\nD\tmoved.txt\nA\treport.md\nA\tsecond.md\nA\tthere.txt',
  );
  expect([
    await git('show', 'HEAD:both.txt'),
    await git('show', ':both.txt'),
    home.read('app/both.txt'),
    await git('show', 'HEAD:there.txt'),
  ]).toEqual([
    'one\nroutine\nthree',
    'staged\nroutine\nthree',
    'staged\nroutine\nunstaged\n',
    'old',
  ]);
  expect(await git('status', '--short')).toBe(
    'MM both.txt\nM  staged.txt\n M there.txt\n?? untracked.txt',
  );
});

test("a change to the user's uncommitted line is refused, and nothing of theirs is committed", async () => {
  const { tries, home, git } = await repository({ 'app/a.txt': 'old\n' });
  home.write('app/a.txt', 'draft\n');
  await git('add', '.');
  const results = await tries(
    call('edit_file', { path: 'a.txt', old: 'draft', new: 'x' }),
    ...COMMIT,
  );
  expect(results.slice(1)).toEqual([
    expect.stringContaining("can't be parted"),
    expect.stringContaining('Nothing is staged'),
  ]);
  expect([await git('log', '--format=%s'), await git('show', ':a.txt')]).toEqual([
    'Start',
    'draft',
  ]);
});
