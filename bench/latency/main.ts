// Plays recordings into the real app in real time, and records its speaker. docs/performance.md has the method.
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { Grammar } from '../../src/assistant/routing/grammar.ts';
import { placesOf } from '../../src/lib/places.ts';
import { loadDeclarations } from '../../src/skills/declarations.ts';
import { bargeIn, cutOff, delay, idle, instant, selfInterruptions } from './measures.ts';
import { ScriptedModel } from './model.ts';
import { jarvis, pipecat, sequential, type App } from './pipelines.ts';
import { readRecordings, type Recording } from './recordings.ts';
import { REPLIES } from './replies.ts';
import { Room } from './room.ts';

const PARTS = ['jarvis', 'sequential', 'pipecat', 'instant', 'cutoff', 'barge-in', 'echo', 'idle'];

const [folder, ...chosen] = process.argv.slice(2);
if (!folder || chosen.some((part) => !PARTS.includes(part))) {
  console.error(`Usage: npm run bench -- FOLDER [${PARTS.join(' ')}]`);
  process.exit(2);
}
const wanted = (part: string): boolean => chosen.length === 0 || chosen.includes(part);

const grammar = new Grammar(await loadDeclarations(placesOf(process.env)));
const recordings = await readRecordings(folder);
const transcribed = recordings.filter(
  ({ kind, file }) => kind === 'transcript' && file.startsWith('commands/'),
);
const commands = transcribed.filter(
  ({ label }) => (grammar.match(label)?.intent ?? 'app.open') !== 'app.open',
);
// The learned router takes some of the rest, and those would never reach the model either.
const intents = execFileSync(join(import.meta.dirname, '../../bin/jarvis'), ['intent'], {
  input: transcribed.map(({ label }) => label).join('\n'),
  encoding: 'utf8',
}).split('\n');
const others = transcribed.filter((_, at) => intents[at] === 'none');
// Evenly from the whole list, so that each kind of recording has its share.
const requests = REPLIES.flatMap(
  (_, at) => others[Math.floor((at * others.length) / REPLIES.length)] ?? [],
);
const needed = (found: Recording | undefined): Recording => {
  if (!found) throw new Error(`${folder} lacks a kind of recording that this part needs.`);
  return found;
};

using room = await new Room().open();
const model = await new ScriptedModel().start();
const stage = { room, model };

const medians = new Map<string, number>();
for (const [name, start] of Object.entries({ jarvis, sequential, pipecat })) {
  if (!wanted(name)) continue;
  await using pipeline = await start(room, model);
  const { p50, text } = await delay(stage, pipeline, requests);
  medians.set(name, p50);
  console.log(`${name}: ${text}`);
  if (name !== 'jarvis' && medians.has('jarvis'))
    console.log(`  Jarvis takes ${((medians.get('jarvis') ?? NaN) / p50).toFixed(2)} of that`);
}

async function measure(
  part: string,
  run: (app: App) => Promise<string>,
  settings?: string,
): Promise<void> {
  if (!wanted(part)) return;
  await using app = await jarvis(room, model, settings);
  console.log(`${part}: ${await run(app)}`);
}

await measure('instant', (app) =>
  instant(
    stage,
    app,
    commands.filter(({ label }) => grammar.match(label)?.intent !== 'dismiss'),
  ),
);
await measure('cutoff', (app) =>
  cutOff(
    stage,
    app,
    recordings.filter(({ file }) => file.includes('coffee_')),
  ),
);
await measure('barge-in', (app) => bargeIn(stage, app, needed(requests[1]), requests.slice(2, 14)));
await measure('echo', async (app) => {
  const loop = await room.pactl(
    'load-module',
    'module-loopback',
    'source=speaker.monitor',
    'sink=mic',
    'latency_msec=60',
  );
  return selfInterruptions(stage, app, needed(requests[1])).finally(() =>
    room.pactl('unload-module', loop),
  );
});
await measure(
  'idle',
  (app) => idle(stage, app, needed(recordings.find(({ kind }) => kind.includes('noise')))),
  'wake_word: true',
);
