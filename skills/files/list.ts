import { readdir } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { z } from 'zod';
import {
  defineTool,
  firstRows,
  nameOf,
  onDisk,
  type Output,
  type SkillContext,
  type Tool,
} from '../../src/skills/api.ts';
import { entryOf, listing, Path } from './entries.ts';
import { locate } from './loose-name.ts';

const MAX_ENTRIES = 200;
const MAX_SPOKEN = 4;

export const listFiles = ({ paths }: SkillContext): Tool =>
  defineTool({
    name: 'list_files',
    inRoutines: 'reading',
    capability: 'read',
    description: 'List a folder, with the size and the date of each entry.',
    input: z.object({ path: Path }),
    permission: 'read_only',
    timeoutMs: 10_000,
    async prepare({ path: given }) {
      const { path } = await locate(given, paths);
      return {
        summary: `List ${paths.show(path)}`,
        effects: [{ kind: 'read', path }],
        async run(): Promise<Output> {
          const names = (await readdir(onDisk(path), 'buffer')).map(nameOf).sort(hiddenLast);
          const entries = await Promise.all(
            names.slice(0, MAX_ENTRIES).map((name) => entryOf(join(path, name), name)),
          );
          const more = names.length - entries.length;
          const rest = more > 0 ? `\n[${more} more. Use search_files to narrow it down.]` : '';
          return {
            text: (listing(entries) || 'The folder is empty.') + rest,
            reply: sayListing(basename(path), names),
            card: { kind: 'files', title: paths.show(path), ...firstRows(entries, names.length) },
          };
        },
      };
    },
  });

function sayListing(folder: string, names: string[]): string {
  const visible = names.filter((name) => !name.startsWith('.'));
  if (visible.length > MAX_SPOKEN)
    return `${folder} has ${visible.length} items. The list is on the screen.`;
  if (visible.length > 0) return `${folder} has ${new Intl.ListFormat('en-GB').format(visible)}.`;
  return names.length > 0 ? `${folder} has only hidden files.` : `${folder} is empty.`;
}

const { compare } = new Intl.Collator(undefined, { numeric: true });

function hiddenLast(a: string, b: string): number {
  return Number(a.startsWith('.')) - Number(b.startsWith('.')) || compare(a, b);
}
