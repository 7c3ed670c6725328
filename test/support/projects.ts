import { run } from './processes.ts';

/** Makes a folder of the home a git repository with one commit, and gives a git for it. */
export async function makeRepository(home, name) {
  const git = (...args) =>
    run(
      'git',
      ['-C', home.path(name), '-c', 'user.name=Test', '-c', 'user.email=test@example.org', ...args],
      home.env,
    );
  await git('init', '-q', '-b', 'main');
  await git('add', '.');
  await git('commit', '-q', '--allow-empty', '-m', 'Start');
  return git;
}
