import { readdir } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { z } from 'zod';
import { defineTool, type SkillContext, type Tool } from '../../src/skills/api.ts';
import { Path, statsOf, versionOf } from './entries.ts';

/** Across disks, a move is a copy. */
const TIMEOUT_MS = 120_000;

export const moveFile = ({ paths, changes }: SkillContext): Tool =>
  defineTool({
    name: 'move_file',
    description: 'Move or rename a file or a folder. If `to` is a folder, it goes inside.',
    input: z.object({ from: Path, to: Path }),
    permission: 'writes_local',
    timeoutMs: TIMEOUT_MS,
    trusted: true,
    async prepare(input) {
      const from = await paths.resolveEntry(input.from);
      const source = await statsOf(from);
      if (!source) throw new Error(`${input.from} does not exist.`);
      const target = await paths.resolve(input.to);
      const into = input.to.endsWith('/') || (await statsOf(target))?.isDirectory();
      const to = into ? join(target, basename(from)) : await paths.resolveEntry(input.to);
      if (`${to}/`.startsWith(`${from}/`) || from.startsWith(`${to}/`)) {
        throw new Error(`${input.from} can't be moved onto, into or over itself.`);
      }
      const replaced = await statsOf(to);
      const warning = replaced ? ', and move what is there now to the trash' : '';
      // Files change freely in the workspace, so a trip through it would be a way round the gate.
      const rules = await paths.rules();
      const enters = rules.inWorkspace(to) && !rules.inWorkspace(from);
      const takesHidden = source.isDirectory() && rules.inWorkspace(from) && !rules.inWorkspace(to);
      return {
        summary: `Move ${paths.show(from)} to ${paths.show(to)}${warning}`,
        permission: replaced || enters || takesHidden ? 'destructive' : undefined,
        effects: [
          { kind: 'remove', path: from, version: versionOf(source) },
          { kind: 'write', path: to, version: versionOf(replaced), from },
        ],
        async run({ turn, signal }) {
          await changes.move(turn, from, to, signal);
          return { text: replaced ? 'Moved. What it replaced is in the trash.' : 'Moved.' };
        },
      };
    },
  });

export const deleteFile = ({ paths, changes }: SkillContext): Tool =>
  defineTool({
    name: 'delete_file',
    description: 'Move a file or a folder to the trash.',
    input: z.object({ path: Path }),
    permission: 'destructive',
    timeoutMs: TIMEOUT_MS,
    trusted: true,
    async prepare(input) {
      const path = await paths.resolveEntry(input.path);
      const stats = await statsOf(path);
      if (!stats) throw new Error(`${input.path} does not exist.`);
      const shown = paths.show(path);
      const filled = stats.isDirectory() && (await readdir(path)).length > 0;
      return {
        summary: `Move ${filled ? `the folder ${shown} and all that it holds` : shown} to the trash`,
        effects: [{ kind: 'remove', path, version: versionOf(stats) }],
        async run({ turn }) {
          await changes.trash(turn, path);
          return { text: 'Moved to the trash.' };
        },
      };
    },
  });
