// Corrections, indirect questions, and the speed and recall of search.
// Usage: npm run bench:memory [-- tuned | held-out | SIZE...]
import { mkdirSync } from 'node:fs';
import { contentWords } from 'agent-harness';
import { showNews } from '../src/apps/cli/output.ts';
import { Master } from '../src/master/master.ts';
import { IndexDb } from '../src/services/memory/index-db.ts';
import { MemorySearch } from '../src/services/memory/search.ts';
import { settingsSchema } from '../src/settings/schema.ts';
import { Conversations } from '../src/store/conversations.ts';
import { DatabaseFile } from '../src/store/database.ts';
import { openLog } from '../src/lib/log.ts';
import { placesOf } from '../src/lib/places.ts';
import { HELD_OUT, TUNED } from './memory-cases.ts';
import { measureCorrections } from './memory-corrections.ts';
import { QUESTIONS } from './memory-questions.ts';
import { scratchHome, WORKSPACE } from './scratch.ts';

const NOTES_A_DAY = 50;
const ROUNDS = 4;

const list = (words: string): string[] => words.split(', ');
const SLOTS = [
  list(
    'I, We, Anna, Ben, My colleague, My cousin, The neighbour, A friend, Clara, The team, Dad, Our guest',
  ),
  list(
    'bought, mended, cleaned, lost, ordered, returned, talked about, looked for, paid for, sold, photographed, borrowed, forgot, recommended, checked, moved',
  ),
  list(
    'a kettle, the car mats, a book, the garden hose, a train ticket, the printer, a birthday card, the bike lamp, a water filter, the kitchen shelf, a coffee grinder, the house keys, a school bag, the football, some flowers, a laptop stand, the dog lead, a wall clock, the tax form, a pair of boots, the heating bill, a plane model, some paint, the bed linen, a restaurant voucher, the holiday photos, a phone charger, the tool box',
  ),
  list(
    'at the market, in town, at work, online, after lunch, at the weekend, before the meeting, on the way home, late at night, at the station, in the morning, during the holidays',
  ),
  list(
    'and it took a while, with some help, for the second time, and it was cheap, as planned, in a hurry, and that went well, despite the rain, at last, on a whim',
  ),
];

/** Everyday notes that share words with the questions and answer none, with the facts spread among them. */
function notesFor(size: number): Record<string, string> {
  let seed = 1;
  const pick = (options: string[]): string =>
    options[(seed = (seed * 48_271) % 2_147_483_647) % options.length] ?? '';
  const lines = Array.from({ length: size }, () => `${SLOTS.map(pick).join(' ')}.`);
  for (const [index, { fact }] of QUESTIONS.entries())
    lines[Math.floor((index * size) / QUESTIONS.length)] = fact;
  const files: Record<string, string> = {};
  for (let day = 0; day * NOTES_A_DAY < size; day++) {
    const date = new Date(Date.UTC(2020, 0, 1 + day)).toISOString().slice(0, 10);
    files[`${WORKSPACE}/memory/${date}.md`] = lines
      .slice(day * NOTES_A_DAY, (day + 1) * NOTES_A_DAY)
      .map((line) => `- ${line}\n`)
      .join('');
  }
  return files;
}

async function measure(size: number): Promise<void> {
  const env = scratchHome(notesFor(size));
  const places = placesOf(env);
  mkdirSync(places.data, { recursive: true });
  const redact = (text: string): string => text;
  using index = new IndexDb(places.index);
  using master = new Master({
    env,
    places,
    settings: { current: settingsSchema([]).parse({}) },
    log: openLog(places.state, redact),
    tell: showNews,
  });
  const conversations = new Conversations(new DatabaseFile(places.database).db);
  using memory = new MemorySearch({
    workspace: places.workspace,
    index,
    conversations,
    master,
    redact,
  });
  const { signal } = new AbortController();

  const began = performance.now();
  await memory.catchUp(signal);
  const indexing = (performance.now() - began) / 1000;

  const times: number[] = [];
  let [byBoth, byWords] = [0, 0];
  for (let round = 0; round < ROUNDS; round++) {
    for (const { fact, question } of QUESTIONS) {
      const start = performance.now();
      const found = await memory.search(question, {
        count: 5,
        signal,
        patienceMs: 60_000,
        backlog: 0,
      });
      times.push(performance.now() - start);
      byBoth += Number(found.some(({ text }) => text === fact));
      byWords += Number(
        index
          .read(index.byWords(contentWords(question), 5), undefined)
          .some(({ text }) => text === fact),
      );
    }
  }
  times.sort((a, b) => a - b);
  const at = (share: number): string =>
    `${(times[Math.floor(share * times.length)] ?? 0).toFixed(0)} ms`;
  const percent = (hits: number): string => `${((100 * hits) / times.length).toFixed(0)}%`;
  console.log(
    `${size} entries: p50 ${at(0.5)}, p95 ${at(0.95)}; recall@5 ${percent(byBoth)}, FTS5 alone ${percent(byWords)}; indexed in ${indexing.toFixed(0)} s`,
  );
}

const asked = process.argv.slice(2);
for (const part of asked.length > 0 ? asked : ['tuned', 'held-out', '10000', '100000']) {
  if (part === 'tuned') await measureCorrections('Tuned', TUNED, true);
  else if (part === 'held-out') await measureCorrections('Held out', HELD_OUT, false);
  else await measure(Number(part));
}
