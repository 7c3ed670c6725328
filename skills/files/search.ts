import { basename, dirname } from 'node:path';
import { z } from 'zod';
import {
  Day,
  defineTool,
  listCard,
  offload,
  type Output,
  type SkillContext,
  type Tool,
} from '../../src/skills/api.ts';
import { entryOf, listing, Path } from './entries.ts';
import type { search } from './search.job.ts';
import { saySkipped } from './skipped.ts';

const MAX_RESULTS = 30;

function sayFound(query: string, [first, ...others]: string[], isComplete: boolean): string {
  if (first === undefined)
    return `I found no file for "${query}"${isComplete ? '' : ', but the search stopped early'}.`;
  const folder = dirname(first) === '~' ? 'your home folder' : basename(dirname(first));
  const best = `${basename(first)}, in ${folder}`;
  if (others.length === 0) return `I found ${best}.`;
  const count = others.length + 1;
  return `I found ${count < MAX_RESULTS ? '' : 'at least '}${count} files. The first is ${best}.`;
}

export const searchFiles = ({ paths }: SkillContext): Tool =>
  defineTool({
    name: 'search_files',
    inRoutines: 'reading',
    capability: 'read',
    description:
      'Find files whose name or text has all the given words. PDFs and office files are found by name only. Searches the workspace and the home folder unless given a path. With a date, "*" finds every file.',
    input: z
      .object({
        query: z.string(),
        path: Path.optional(),
        modified_from: Day.optional(),
        modified_to: Day.optional().describe('This day is included'),
      })
      .refine(
        ({ query, modified_from: from, modified_to: to }) => /[^\s*]/.test(query) || (from ?? to),
        'Give at least one word, or a date',
      ),
    permission: 'read_only',
    timeoutMs: 30_000,
    async prepare({ query, path, modified_from: from, modified_to: to }) {
      const roots = [
        ...new Set(await Promise.all((path ? [path] : ['.', '~']).map((p) => paths.find(p)))),
      ];
      const after = from ? Date.parse(`${from}T00:00`) : -Infinity;
      const before = to ? Date.parse(`${to}T24:00`) : Infinity;
      if (!(after < before)) throw new Error('Those dates span no day.');
      return {
        summary: `Search for "${query}"`,
        effects: roots.map((root) => ({ kind: 'read', path: root })),
        async run({ signal }): Promise<Output> {
          const { secrets, inlined } = await paths.rules();
          const job = { roots, query, after, before, count: MAX_RESULTS, secrets, inlined };
          const found = await offload<typeof search>(
            new URL('search.job.js', import.meta.url),
            job,
            signal,
          );
          const entries = await Promise.all(
            found.places.map((place) => entryOf(place.real, paths.show(place.path))),
          );
          const note = found.complete
            ? ''
            : '\n[The search stopped early. Give a path or more words.]';
          const skipped = saySkipped(found.skipped, (one) => paths.show(one));
          return {
            text: (listing(entries) || 'Nothing found.') + note + skipped,
            reply: sayFound(
              query,
              entries.map(({ name }) => name),
              found.complete,
            ),
            card: entries.length > 0 ? listCard(query, entries) : undefined,
          };
        },
      };
    },
  });
