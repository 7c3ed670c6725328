import { basename, dirname, join } from 'node:path';
import { setImmediate as nextTick } from 'node:timers/promises';
import { z } from 'zod';
import {
  Day,
  defineTool,
  firstRows,
  maskSecrets,
  offload,
  type Output,
  type SkillContext,
  type Tool,
} from '../../src/skills/api.ts';
import { entryOf, listing, Path, statsOf, type Entry } from './entries.ts';
import { passageOf, wordsOf } from './matching.ts';
import { searchUnread } from './search-documents.ts';
import { searchOneFile } from './search-one-file.ts';
import type { Hit, search } from './search.job.ts';
import { saySkipped } from './skipped.ts';

const MAX_RESULTS = 30;
const MAX_QUERY_LENGTH = 2000;

function sayFound(query: string, [first, ...others]: string[], isComplete: boolean): string {
  if (first === undefined)
    return `I found no file for "${query}"${isComplete ? '' : ', but the search stopped early'}.`;
  const folder = dirname(first) === '~' ? 'your home folder' : basename(dirname(first));
  const best = `${basename(first)}, in ${folder}`;
  if (others.length === 0) return `I found ${best}.`;
  const count = others.length + 1;
  return `I found ${count < MAX_RESULTS ? '' : 'at least '}${count} files. The first is ${best}.`;
}

/** Keys are hidden before the passage is cut out, since half a key has no shape. */
async function quoteFrom(
  { surroundings }: Hit,
  words: string[],
  redact: SkillContext['redact'],
): Promise<string | undefined> {
  if (!surroundings) return undefined;
  await nextTick();
  return passageOf(await maskSecrets(redact(surroundings.text)), words);
}

export const searchFiles = ({
  paths,
  caches,
  desktop: { programs },
  redact,
  fileHistory,
}: SkillContext): Tool =>
  defineTool({
    name: 'search_files',
    inRoutines: 'reading',
    capability: 'read',
    description:
      'Find files whose name or text has all the given words, also inside PDFs and office files. Searches the workspace and the home folder unless given a path. The path of one file gives its matching passages. With a date, "*" finds every file.',
    input: z
      .object({
        query: z.string().max(MAX_QUERY_LENGTH),
        path: Path.optional(),
        modified_from: Day.optional(),
        modified_to: Day.optional().describe('This day is included'),
      })
      .refine(
        ({ query, modified_from: from, modified_to: to }) =>
          wordsOf(query).length > 0 || (from ?? to),
        'Give at least one word, or a date',
      ),
    permission: 'read_only',
    timeoutMs: 120_000,
    async prepare({ query, path, modified_from: from, modified_to: to }) {
      const roots = [
        ...new Set(await Promise.all((path ? [path] : paths.searched).map((p) => paths.find(p)))),
      ];
      const words = wordsOf(query);
      const [file] = roots;
      if (path && file && (await statsOf(file))?.isFile())
        return searchOneFile(file, query, { paths, programs, redact, fileHistory });
      const after = from ? Date.parse(`${from}T00:00`) : -Infinity;
      const before = to ? Date.parse(`${to}T24:00`) : Infinity;
      if (!(after < before)) throw new Error('Those dates span no day.');
      return {
        summary: `Search for "${query}"`,
        effects: roots.map((root) => ({ kind: 'read', path: root })),
        async run({ signal, report }): Promise<Output> {
          const { secrets, inlined } = await paths.rules();
          const cache = join(caches, 'files');
          const job = { roots, words, after, before, count: MAX_RESULTS, secrets, inlined, cache };
          const found = await offload<typeof search>(
            new URL('search.job.js', import.meta.url),
            job,
            signal,
          );
          await searchUnread(found, { words, cache, programs, redact, signal, report });
          const hits = [found.byName, found.byContent].flatMap((some) =>
            some.sort((a, b) => b.modified - a.modified),
          );
          const isComplete = found.complete && hits.length <= MAX_RESULTS;
          const [lines, entries]: [string[], (Entry & { quote?: string })[]] = [[], []];
          for (const hit of hits.slice(0, MAX_RESULTS)) {
            const entry = await entryOf(hit.real, paths.show(hit.path));
            const quote = await quoteFrom(hit, words, redact);
            const where = hit.surroundings?.where;
            lines.push(listing([entry]) + (quote ? `${where ? ` ${where}:` : ''} "${quote}"` : ''));
            const detail = where ? `${where}, ${entry.detail}` : entry.detail;
            entries.push({ ...entry, detail, quote });
          }
          const note = isComplete ? '' : '\n[The search stopped early. Give a path or more words.]';
          const skipped = saySkipped(found.skipped, (one) => paths.show(one));
          return {
            text: (lines.join('\n') || 'Nothing found.') + note + skipped,
            reply: sayFound(
              query,
              entries.map(({ name }) => name),
              isComplete,
            ),
            card:
              entries.length > 0
                ? { kind: 'files', title: query, ...firstRows(entries) }
                : undefined,
          };
        },
      };
    },
  });
