// Measures `jarvis when` on a TSV file of phrases. After a header, each row has a phrase, the time at which
// it is said, and its right readings with spaces between. A question is right where there are two readings.
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { z } from 'zod';

const { positionals, values } = parseArgs({
  allowPositionals: true,
  options: { misses: { type: 'boolean' } },
});
const [path] = positionals;
if (!path) {
  console.error('Usage: node bench/times.ts FILE.tsv [--misses]');
  process.exit(2);
}

const Answer = z.object({ at: z.string().nullable(), question: z.string().optional() });
type Verdict = 'right' | 'wrong' | 'refused';

/** A reading that is only a date matches any time of that day, and one that is only a time matches it on any day. */
function verdictOf({ at, question }: z.infer<typeof Answer>, readings: string[]): Verdict {
  if (at === null) return question && readings.length > 1 ? 'right' : 'refused';
  const local = at.slice(0, 19);
  return readings.some((one) => local.startsWith(one) || local.endsWith(one)) ? 'right' : 'wrong';
}

const rows = readFileSync(path, 'utf8')
  .split(/\r?\n/)
  .slice(1)
  .filter(Boolean)
  .map((line) => {
    const [phrase = '', now = '', readings = ''] = line.split('\t');
    return { phrase, now, readings: readings.split(' ') };
  });

const counts: Record<Verdict, number> = { right: 0, wrong: 0, refused: 0 };
for (const [now, group] of Map.groupBy(rows, (row) => row.now)) {
  const lines = execFileSync(
    join(import.meta.dirname, '../bin/jarvis'),
    ['when', '--json', '--now', now],
    {
      input: group.map(({ phrase }) => `${phrase}\n`).join(''),
      encoding: 'utf8',
      // The figures mustn't depend on this machine's zone, or on how its locale orders a date.
      env: { ...process.env, TZ: 'UTC', LC_ALL: 'C.UTF-8' },
    },
  ).split('\n');
  for (const [index, { phrase, readings }] of group.entries()) {
    const verdict = verdictOf(Answer.parse(JSON.parse(lines[index] ?? '')), readings);
    counts[verdict]++;
    if (values.misses && verdict !== 'right')
      console.log([verdict, phrase, now, readings.join(' '), lines[index]].join('\t'));
  }
}
for (const [verdict, count] of Object.entries(counts))
  console.log(
    `${verdict}\t${count} of ${rows.length}\t${((100 * count) / rows.length).toFixed(1)}%`,
  );
