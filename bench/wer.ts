// Word error rate of `jarvis transcribe` on a folder of recordings. docs/performance.md has the format.
import { spawn } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { z } from 'zod';
import { normalise, wordErrors } from './word-errors.ts';

const [folder, prefix = ''] = process.argv.slice(2);
if (!folder) {
  console.error('Usage: npm run wer -- FOLDER [SUBFOLDER]');
  process.exit(2);
}

const labels = new Map(
  readFileSync(join(folder, 'MANIFEST.tsv'), 'utf8')
    .split('\n')
    .map((line) => line.split('\t'))
    .filter(([file = '', , kind]) => kind === 'transcript' && file.startsWith(prefix))
    .map(([file = '', label = '']) => [join(folder, file), label]),
);

const jarvis = spawn(
  join(import.meta.dirname, '../bin/jarvis'),
  ['transcribe', '--json', ...labels.keys()],
  {
    stdio: ['ignore', 'pipe', 'inherit'],
  },
);
const finishedAt: number[] = [];
let errors = 0;
let words = 0;
for await (const line of createInterface(jarvis.stdout)) {
  finishedAt.push(performance.now());
  const { file, text } = z.object({ file: z.string(), text: z.string() }).parse(JSON.parse(line));
  const reference = normalise(labels.get(file) ?? '');
  const wrong = wordErrors(reference, normalise(text));
  if (wrong > 0) console.log(`${wrong}  ${reference.join(' ')}  |  ${text}`);
  errors += wrong;
  words += reference.length;
}
if (finishedAt.length < Math.max(1, labels.size)) process.exit(1);

// The first file also pays for loading the model, so it isn't timed.
const times = finishedAt.slice(1).map((at, index) => at - (finishedAt[index] ?? 0));
const median = times.sort((a, b) => a - b)[Math.floor(times.length / 2)] ?? 0;
console.log(
  `\n${labels.size} files, ${errors} errors in ${words} words: ${((100 * errors) / words).toFixed(1)}%`,
);
console.log(`Median time a file: ${Math.round(median)} ms`);
