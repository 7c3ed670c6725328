import { lstat } from 'node:fs/promises';
import { join, relative, resolve } from 'node:path';
import { defineTool, type Permission, type Tool } from 'agent-harness';
import { z } from 'zod';
import { isSecret } from '../policy/path-rules.ts';
import { Git } from '../system/git.ts';
import { isWithin, type Environment } from '../system/places.ts';

const PLAIN_DIFF = ['--no-ext-diff', '--no-textconv', '--no-color', '--ignore-submodules=all'];
const MAX_FILES = 500;

const Paths = z.array(z.string().min(1)).max(MAX_FILES);

/** Local git, with no option of the model's choosing. Secrets are neither shown nor staged. */
export function gitTools(folder: string, env: Environment): Tool[] {
  const tool = <Input extends z.ZodObject>(
    verb: string,
    description: string,
    permission: Permission,
    input: Input,
    run: (git: Git, input: z.output<Input>) => Promise<string>,
  ): Tool =>
    defineTool({
      name: `git_${verb}`,
      description,
      input,
      permission,
      timeoutMs: 60_000,
      prepare: (given) => ({
        summary: `git ${verb} in ${folder}`,
        effects: [],
        run: async () => ({
          text: (await run(await Git.open(folder, env, true), given)).trim() || 'Nothing.',
        }),
      }),
    });
  const within = (paths: string[]): string[] =>
    paths.map((path) => {
      if (!isWithin(resolve(folder, path), folder))
        throw new Error(`${path} is outside ${folder}.`);
      return relative(folder, resolve(folder, path)) || '.';
    });
  const isOpen = (path: string): boolean => !isSecret(join(folder, path), { secrets: [] });
  return [
    tool('status', 'List the changed files.', 'read_only', z.strictObject({}), (git) =>
      git.run('status', '--short', '--branch', '--ignore-submodules=all'),
    ),
    tool(
      'log',
      'List the latest commits.',
      'read_only',
      z.strictObject({ count: z.int().min(1).max(200).default(20) }),
      (git, { count }) =>
        git.run('log', `--max-count=${count}`, '--date=iso', '--format=%h %ad %an: %s'),
    ),
    tool(
      'diff',
      'Show the changes that are not staged, or those that are.',
      'read_only',
      z.strictObject({ staged: z.boolean().default(false), paths: Paths.default([]) }),
      async (git, { staged, paths }) => {
        const options = [...PLAIN_DIFF, '--no-renames', ...(staged ? ['--cached'] : [])];
        const files = (await git.list('diff', '--name-only', ...options, '--', ...within(paths)))
          .filter(isOpen)
          .slice(0, MAX_FILES);
        return files.length === 0 ? '' : git.run('diff', ...options, '--', ...files);
      },
    ),
    tool(
      'add',
      'Stage files or folders.',
      'writes_local',
      z.strictObject({ paths: Paths.min(1) }),
      async (git, { paths }) => {
        const changed = new Set(
          await git.list(
            'ls-files',
            '--modified',
            '--others',
            '--exclude-standard',
            '--',
            ...within(paths),
          ),
        );
        const files: string[] = [];
        // A folder here is another repository, which has settings of its own.
        for (const path of changed)
          if (
            isOpen(path) &&
            !(await lstat(join(folder, path)).catch(() => undefined))?.isDirectory()
          )
            files.push(path);
        if (files.length === 0) return '';
        // Without its filter, an encrypted file would be committed in the clear.
        const filtered = (await git.list('check-attr', 'filter', '--', ...files)).some(
          (value, at) => at % 3 === 2 && value !== 'unspecified' && value !== 'unset',
        );
        if (filtered)
          throw new Error(
            'One of these files needs a git filter, which a routine never runs. Nothing was staged.',
          );
        await git.run('update-index', '--add', '--remove', '--', ...files);
        return `Staged ${files.join(', ')}.`;
      },
    ),
    tool(
      'commit',
      'Commit what is staged.',
      'writes_local',
      z.strictObject({ message: z.string().trim().min(1).max(10_000) }),
      (git, { message }) => commit(git, message),
    ),
  ];
}

/** By the plumbing, which has no hook, editor or signer to start. */
async function commit(git: Git, message: string): Promise<string> {
  const line = async (...args: string[]): Promise<string> => (await git.run(...args)).trim();
  const quietly = (...args: string[]): Promise<string> => line(...args).catch(() => '');
  if (await quietly('rev-parse', '--quiet', '--verify', 'MERGE_HEAD'))
    throw new Error('A merge is under way, which the user must finish.');
  if ((await git.list('diff', '--cached', '--name-only', ...PLAIN_DIFF)).length === 0)
    throw new Error('Nothing is staged.');
  const [parent, tree] = [await quietly('rev-parse', '--verify', 'HEAD'), await line('write-tree')];
  const author =
    (await quietly('config', 'user.email')) && (await quietly('config', 'user.name'))
      ? []
      : ['-c', 'user.name=Jarvis', '-c', 'user.email=jarvis@localhost'];
  const made = await line(
    ...author,
    'commit-tree',
    '--no-gpg-sign',
    ...(parent ? ['-p', parent] : []),
    '-m',
    message,
    tree,
  );
  await git.run(...author, 'update-ref', '-m', 'commit: by a routine', 'HEAD', made, parent);
  return `Committed ${made.slice(0, 12)}.`;
}
