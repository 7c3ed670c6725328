// Measures the router on a TSV of requests, through the built `jarvis intent`. docs/performance.md has the method.
import { spawn } from 'node:child_process';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { z } from 'zod';

const Answer = z.object({ intent: z.string().nullable() });

const [file] = process.argv.slice(2);
if (!file) throw new Error('Usage: npm run bench:requests -- FILE.tsv');
const rows = (await readFile(file, 'utf8'))
  .trimEnd()
  .split(/\r?\n/)
  .slice(1)
  .map((line) => {
    const [request = '', wanted, right = '', source = ''] = line.split('\t');
    return { request, wanted: wanted === 'yes', right: right.split(' '), source };
  });

const jarvis = spawn(join(import.meta.dirname, '../bin/jarvis'), ['intent', '--json'], {
  stdio: ['pipe', 'pipe', 'inherit'],
});
const lines = createInterface(jarvis.stdout)[Symbol.asyncIterator]();
const results = [];
for (const row of rows) {
  const began = performance.now();
  jarvis.stdin.write(`${row.request}\n`);
  const { intent } = Answer.parse(JSON.parse(String((await lines.next()).value)));
  const isRight = intent !== null && row.right.includes(intent);
  results.push({
    ...row,
    isRight,
    isWrong: intent !== null && !isRight,
    ms: performance.now() - began,
  });
}
jarvis.stdin.end();

const share = (part: unknown[], whole: unknown[]): string =>
  `${((100 * part.length) / whole.length).toFixed(1)}% (${part.length} of ${whole.length})`;
for (const [source, all] of Map.groupBy(results, (result) => result.source)) {
  const wanted = all.filter((result) => result.wanted);
  const found = wanted.filter(({ isRight }) => isRight);
  const wrong = all.filter(({ isWrong }) => isWrong);
  console.log(`${source}: found ${share(found, wanted)}, wrong ${share(wrong, all)}`);
}
const times = results.map(({ ms }) => ms).sort((a, b) => a - b);
const at = (part: number): string => (times[Math.floor(part * times.length)] ?? 0).toFixed(1);
console.log(`Routing: p50 ${at(0.5)} ms, p95 ${at(0.95)} ms`);
