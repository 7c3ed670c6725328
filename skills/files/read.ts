import { readdir } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { z } from 'zod';
import {
  contentVersion,
  defineTool,
  listCard,
  maskSecrets,
  nameOf,
  offload,
  onDisk,
  readStart,
  readTextFile,
  type Output,
  type SkillContext,
  type Tool,
} from '../../src/skills/api.ts';
import { entryOf, listing, Path } from './entries.ts';
import { locate } from './loose-name.ts';
import type { pdfText } from './pdf.job.ts';

const PAGE = 30_000;
const MAX_ENTRIES = 200;
const MAX_SPOKEN = 4;

export const readFile = ({ paths, redact, fileHistory }: SkillContext): Tool =>
  defineTool({
    name: 'read_file',
    inRoutines: 'reading',
    capability: 'read',
    description: 'Read a text file or a PDF. A long one comes a page at a time.',
    input: z.object({
      path: Path,
      offset: z.number().min(0).optional().describe('The character to start at'),
    }),
    permission: 'read_only',
    timeoutMs: 30_000,
    async prepare({ path: given, offset = 0 }) {
      const { path, isGuess } = await locate(given, paths);
      return {
        summary: `Read ${paths.show(path)}`,
        effects: [{ kind: 'read', path }],
        async run({ signal }): Promise<Output> {
          // The version is taken first, so that a change during the read counts as one that wasn't seen.
          const version = await contentVersion(path);
          // Keys are hidden before the text is cut into pages, since half a key has no shape.
          const text = await maskSecrets(redact(await textOf(path, signal)));
          const end = offset + PAGE;
          const rest = `\n[${text.length - end} more characters. Go on with offset ${end}.]`;
          return {
            text:
              (isGuess ? `[This is ${paths.show(path)}.]\n` : '') +
              text.slice(offset, end).toWellFormed() +
              (end < text.length ? rest : ''),
            trusted: (await paths.rules()).inlined.includes(path),
            private: true,
            origin: fileHistory.authorOf(path) === 'user' ? 'document' : undefined,
            files: version ? [{ path, version, by: offset > 0 ? 'glimpse' : 'read' }] : undefined,
          };
        },
      };
    },
  });

async function textOf(path: string, signal: AbortSignal): Promise<string> {
  const isPdf = (await readStart(path, 5)).bytes.toString() === '%PDF-';
  if (isPdf) return offload<typeof pdfText>(new URL('pdf.job.js', import.meta.url), path, signal);
  return (await readTextFile(path)).text;
}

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
            card: listCard(paths.show(path), entries, names.length),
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
