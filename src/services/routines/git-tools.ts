import { join, relative, resolve } from 'node:path';
import { defineTool, type Permission, type Tool } from 'agent-harness';
import { z } from 'zod';
import { isSecret } from '../../policy/rules/paths.ts';
import { Git } from '../../lib/processes/git.ts';
import { isWithin, type Environment } from '../../lib/places.ts';
import type { OwnChange, OwnChanges } from './own-changes.ts';
import { OwnCommit } from './own-commit.ts';

const PLAIN_DIFF = ['--no-ext-diff', '--no-textconv', '--no-color', '--ignore-submodules=all'];
const MAX_FILES = 500;

const Paths = z.array(z.string().min(1)).max(MAX_FILES);

/**
 * These tools run local git, and the model can't choose options. They never show or stage secrets, or stage the user's
 * own work.
 */
export function gitTools(folder: string, env: Environment, own: OwnChanges): Tool[] {
  /** The run keeps its own list of staged files, since the index holds what the user has staged. */
  const chosen = new Set<string>();
  const changesTo = (paths: Set<string>): Map<string, OwnChange> =>
    new Map([...own.files].filter(([path]) => paths.has(path)));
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
      'Show the changes that are not staged, or those that you have staged.',
      'read_only',
      z.strictObject({ staged: z.boolean().default(false), paths: Paths.default([]) }),
      async (git, { staged, paths }) => {
        const options = [...PLAIN_DIFF, '--no-renames'];
        if (staged) {
          await using commit = await OwnCommit.prepare(git, changesTo(chosen));
          return await commit.diff(...options, '--', ...within(paths));
        }
        const files = (await git.list('diff', '--name-only', ...options, '--', ...within(paths)))
          .filter(isOpen)
          .slice(0, MAX_FILES);
        return files.length === 0 ? '' : git.run('diff', ...options, '--', ...files);
      },
    ),
    tool(
      'add',
      'Stage your own changes to files or folders. Changes that the user made are left out.',
      'writes_local',
      z.strictObject({ paths: Paths.min(1) }),
      async (git, { paths }) => {
        const wanted = within(paths);
        const listed = await git.list(
          'ls-files',
          '--modified',
          '--others',
          '--exclude-standard',
          '--',
          ...wanted,
        );
        const tracked = await git.list('ls-files', '--cached', '--', ...wanted);
        const changed = new Set([...listed, ...tracked.filter((path) => own.files.has(path))]);
        // A folder here is another repository, which has settings of its own.
        const files = [...changed].filter((path) => isOpen(path) && !path.endsWith('/'));
        if (files.length === 0) return '';
        // Without its filter, an encrypted file would be committed in the clear.
        const filtered = (await git.list('check-attr', 'filter', '--', ...files)).some(
          (value, at) => at % 3 === 2 && value !== 'unspecified' && value !== 'unset',
        );
        if (filtered)
          throw new Error(
            'One of these files needs a git filter, which a routine never runs. Nothing was staged.',
          );
        const staged = [...changesTo(new Set(files))]
          .filter(([path, { origin }]) => isOpen(origin ?? path))
          .map(([path]) => path);
        // It is tried out now, so that one file can't spoil the commit of the others.
        await using _ = await OwnCommit.prepare(git, changesTo(new Set([...chosen, ...staged])));
        for (const path of staged) chosen.add(path);
        const moved = staged.map((path) => own.files.get(path)?.origin);
        const left = files.filter((path) => !staged.includes(path) && !moved.includes(path));
        return [
          staged.length > 0 ? `Staged ${staged.join(', ')}.` : '',
          left.length > 0
            ? `Left out, since the changes aren't yours: ${left.slice(0, MAX_FILES).join(', ')}.`
            : '',
        ].join(' ');
      },
    ),
    tool(
      'commit',
      'Commit what you have staged.',
      'writes_local',
      z.strictObject({ message: z.string().trim().min(1).max(10_000) }),
      async (git, { message }) => {
        await using commit = await OwnCommit.prepare(git, changesTo(chosen));
        const made = await commit.make(message);
        for (const path of chosen) own.files.delete(path);
        chosen.clear();
        return `Committed ${made.slice(0, 12)}.`;
      },
    ),
  ];
}
