import { readdir } from 'node:fs/promises';
import { basename, dirname, extname, join, parse } from 'node:path';
import { z } from 'zod';
import {
  defineTool,
  isWithin,
  onDisk,
  type Action,
  type Output,
  type Paths,
  type SkillContext,
  type Tool,
} from '../../src/skills/api.ts';
import { Path, statsOf, versionOf } from './entries.ts';
import { locate } from './loose-name.ts';

/** Across disks, a move is a copy. */
const TIMEOUT_MS = 1_800_000;
/** These files have no ending by custom, such as Makefile, LICENSE and .profile. */
const BARE_FILE_NAME = /^\.|file$|^[A-Z]+$/;

const Transfer = z.object({
  from: Path,
  to: Path.describe('End it with / to put the file in a folder, which is made if it is missing'),
  as_file: z.boolean().optional().describe('Says that a new name with no ending is not a folder'),
});

export const moveFile = (context: SkillContext): Tool =>
  defineTool({
    name: 'move_file',
    inRoutines: 'editing',
    capability: 'write',
    description: 'Move or rename a file or a folder. If `to` is a folder, it goes inside.',
    input: Transfer,
    permission: 'writes_local',
    timeoutMs: TIMEOUT_MS,
    trusted: true,
    prepare: (input) => transfer('move', input, context),
  });

export const copyFile = (context: SkillContext): Tool =>
  defineTool({
    name: 'copy_file',
    inRoutines: 'editing',
    capability: 'write',
    description: 'Copy a file or a folder. If `to` is a folder, the copy goes inside.',
    input: Transfer,
    permission: 'writes_local',
    timeoutMs: TIMEOUT_MS,
    trusted: true,
    prepare: (input) => transfer('copy', input, context),
  });

async function transfer(
  verb: 'move' | 'copy',
  given: z.infer<typeof Transfer>,
  { paths, changes }: SkillContext,
): Promise<Action> {
  const isMove = verb === 'move';
  const { path: named, isGuess } = await locate(given.from, paths, 'findEntry');
  const input = isGuess ? { ...given, to: await looseTarget(given.to, named, paths) } : given;
  const from = isMove ? named : await paths.find(named);
  const source = await statsOf(from);
  if (!source) throw new Error(`${input.from} does not exist.`);
  const target = await paths.resolve(input.to);
  const into = input.to.endsWith('/') || (await statsOf(target))?.isDirectory();
  const to = into ? join(target, basename(named)) : await paths.resolveEntry(input.to);
  if (isWithin(to, from) || isWithin(from, to))
    throw new Error(
      `${input.from} can't be ${isMove ? 'moved' : 'copied'} onto, into or over itself.`,
    );
  const replaced = await statsOf(to);
  if (!replaced && !input.as_file && !source.isDirectory() && mayMeanFolder(from, to))
    throw new Error(
      `There is no folder ${input.to}. To make it and put the file inside, give "${input.to}/". To give the file that name, set as_file.`,
    );

  // Files change freely in the workspace, so a trip through it would be a way round the gate.
  const rules = await paths.rules();
  const enters = isMove && rules.inWorkspace(to) && !rules.inWorkspace(from);
  const takesHidden = source.isDirectory() && rules.inWorkspace(from) && !rules.inWorkspace(to);
  const warning = replaced ? ', and move what is there now to the trash' : '';
  return {
    summary: `${isMove ? 'Move' : 'Copy'} ${paths.show(from)} to ${paths.show(to)}${warning}`,
    // A guess at which file was meant is shown to the user before that file is moved.
    permission:
      replaced || enters || takesHidden || (isMove && isGuess) ? 'destructive' : undefined,
    effects: [
      isMove
        ? { kind: 'remove', path: from, version: versionOf(source) }
        : { kind: 'read', path: from },
      { kind: 'write', path: to, version: versionOf(replaced), from, copies: !isMove },
    ],
    async run({ turn, signal }) {
      await changes[verb](turn, from, to, signal);
      const done = isMove ? 'Moved' : 'Copied';
      const note = replaced ? ' What it replaced is in the trash.' : '';
      const where = basename(basename(to) === basename(named) ? dirname(to) : to);
      const reply = `${done} ${basename(named)} to ${where}.${note}`;
      return isGuess ? namingTheGuess(reply) : { text: `${done}.${note}`, reply };
    },
  };
}

/** Someone who names a file loosely means a folder in their home, or a new name beside the file, and not the workspace. */
async function looseTarget(to: string, source: string, paths: Paths): Promise<string> {
  if (/^[~/]/.test(to)) return to;
  const isInHome =
    to.includes('/') || (await statsOf(await paths.resolve(`~/${to}`)))?.isDirectory();
  return isInHome ? `~/${to}` : `${dirname(source)}/${to}`;
}

/** The model must learn which file it was, and a stranger may have chosen that name. */
const namingTheGuess = (reply: string): Output => ({ text: reply, reply, trusted: false });

/** "Move setup.deb to Installers" means a folder, but "rename notes.txt to notes" doesn't. */
function mayMeanFolder(from: string, to: string): boolean {
  const name = basename(to);
  return (
    extname(from) !== '' &&
    extname(to) === '' &&
    parse(from).name !== name &&
    !BARE_FILE_NAME.test(name)
  );
}

export const makeFolder = ({ paths, changes }: SkillContext): Tool =>
  defineTool({
    name: 'make_folder',
    inRoutines: 'editing',
    capability: 'write',
    description: 'Make an empty folder, and any that are missing above it.',
    input: z.object({ path: Path }),
    permission: 'writes_local',
    timeoutMs: 15_000,
    trusted: true,
    async prepare(input) {
      const path = await paths.resolve(input.path);
      const existing = await statsOf(path);
      if (existing && !existing.isDirectory())
        throw new Error(`${input.path} exists, and is not a folder.`);
      return {
        summary: `Make the folder ${paths.show(path)}`,
        undoable: true,
        effects: existing ? [] : [{ kind: 'write', path, version: null, isFolder: true }],
        async run({ turn }) {
          if (!existing) await changes.makeFolder(turn, path);
          const name = basename(path);
          return existing
            ? { text: 'It is already there.', reply: `The folder ${name} is already there.` }
            : { text: 'Made.', reply: `Made the folder ${name}.` };
        },
      };
    },
  });

export const deleteFile = ({ paths, changes }: SkillContext): Tool =>
  defineTool({
    name: 'delete_file',
    capability: 'write',
    description: 'Move a file or a folder to the trash.',
    input: z.object({ path: Path }),
    permission: 'destructive',
    timeoutMs: TIMEOUT_MS,
    trusted: true,
    async prepare(input) {
      const { path, isGuess } = await locate(input.path, paths, 'findEntry');
      const stats = await statsOf(path);
      if (!stats) throw new Error(`${input.path} does not exist.`);
      const shown = paths.show(path);
      const filled = stats.isDirectory() && (await readdir(onDisk(path))).length > 0;
      return {
        summary: `Move ${filled ? `the folder ${shown} and all that it holds` : shown} to the trash`,
        effects: [{ kind: 'remove', path, version: versionOf(stats) }],
        async run({ turn, signal }) {
          const { diskIsFull } = await changes.trash(turn, path, signal);
          const advice = diskIsFull
            ? ' The disk is full, and emptying the trash will free the space.'
            : '';
          const reply = `Moved ${basename(path)} to the trash.${advice}`;
          return isGuess ? namingTheGuess(reply) : { text: `Moved to the trash.${advice}`, reply };
        },
      };
    },
  });
