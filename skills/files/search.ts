import { readdir } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { z } from 'zod';
import {
  defineTool,
  readTextFile,
  type Output,
  type SkillContext,
  type Tool,
} from '../../src/skills/api.ts';
import { entryOf, filesCard, listing, Path } from './entries.ts';

const MAX_RESULTS = 30;
const MAX_CONTENT_BYTES = 500_000;
const SEARCH_MS = 8000;

export const searchFiles = ({ paths }: SkillContext): Tool =>
  defineTool({
    name: 'search_files',
    description:
      'Find files whose name or text has all the given words. Searches the workspace and the home folder unless given a path.',
    input: z.object({
      query: z.string().regex(/[^\s*]/, 'Give at least one word'),
      path: Path.optional(),
    }),
    permission: 'read_only',
    timeoutMs: SEARCH_MS + 7000,
    async prepare({ query, path }) {
      const roots = await Promise.all((path ? [path] : ['.', '~']).map((p) => paths.resolve(p)));
      return {
        summary: `Search for "${query}"`,
        effects: roots.map((root) => ({ kind: 'read', path: root })),
        async run({ signal }): Promise<Output> {
          const rules = await paths.rules();
          const until = AbortSignal.any([signal, AbortSignal.timeout(SEARCH_MS)]);
          const skip = (p: string): boolean => rules.isSecret(p) || rules.isInlined(p);
          const found = await search(roots, query, skip, until);
          const entries = await Promise.all(found.map((p) => entryOf(p, paths.show(p))));
          const cut = until.aborted || found.length === MAX_RESULTS;
          const note = cut ? '\n[The search stopped early. Give a path or more words.]' : '';
          return {
            text: (listing(entries) || 'Nothing found.') + note,
            card: entries.length > 0 ? filesCard(query, entries) : undefined,
          };
        },
      };
    },
  });

/** Names first, since they are cheap and usually what was meant. Content gets the time that is left. */
async function search(
  roots: string[],
  query: string,
  skip: (path: string) => boolean,
  signal: AbortSignal,
): Promise<string[]> {
  const words = fold(query).split(/[\s*]+/);
  const matches = (text: string): boolean => {
    const folded = fold(text);
    return words.every((word) => folded.includes(word));
  };
  const found = new Set<string>();
  const others: string[] = [];
  const finished = (): boolean => signal.aborted || found.size >= MAX_RESULTS;
  for await (const { path, isFile } of walk(roots, skip)) {
    if (finished()) break;
    if (matches(basename(path))) found.add(path);
    else if (isFile) others.push(path);
  }
  for (const path of others) {
    if (finished()) break;
    const file = await readTextFile(path, MAX_CONTENT_BYTES).catch(() => undefined);
    if (file && matches(file.text)) found.add(path);
  }
  return [...found];
}

/** Breadth first, so that what is near the top is found first. */
async function* walk(
  roots: string[],
  skip: (path: string) => boolean,
): AsyncGenerator<{ path: string; isFile: boolean }> {
  const folders = [...roots];
  for (const folder of folders) {
    const entries = await readdir(folder, { withFileTypes: true }).catch((error: unknown) => {
      if (roots.includes(folder)) throw error;
      return [];
    });
    for (const entry of entries) {
      const path = join(folder, entry.name);
      if (entry.name.startsWith('.') || entry.name === 'node_modules' || skip(path)) continue;
      if (entry.isDirectory()) folders.push(path);
      yield { path, isFile: entry.isFile() };
    }
  }
}

/** Speech gives neither letter case nor accents reliably. */
function fold(text: string): string {
  return text
    .normalize('NFD')
    .replace(/[\u0300-\u036f]/g, '')
    .toLowerCase();
}
