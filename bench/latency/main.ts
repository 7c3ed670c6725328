// Plays recordings into the real app in real time, and records its speaker. docs/performance.md has the method.
import { parseArgs } from 'node:util';
import { localMaster } from '../../src/apps/cli/local-master.ts';
import { startApp, type App } from './app.ts';
import { baselineCheckout, THIS_CHECKOUT } from './checkouts.ts';
import { dictationDelay, longDictation } from './dictation.ts';
import { idle } from './idle.ts';
import {
  bargeIn,
  cutOff,
  delay,
  delayAfterIdle,
  instant,
  selfInterruptions,
  UNLOAD_SETTINGS,
} from './measures.ts';
import { ScriptedModel } from './model.ts';
import { installPipecat, startPipecat } from './pipecat.ts';
import type { Pipeline, Setup } from './pipeline.ts';
import { REPLIES } from './replies.ts';
import { printResults, type Result } from './report.ts';
import { Room } from './room.ts';
import { pickEvenly, selectRecordings } from './selection.ts';
import { startSequential } from './sequential.ts';

// This process loads ONNX Runtime too, which would otherwise report its use.
process.env.ORT_DISABLE_TELEMETRY = '1';

const PIPELINES = ['jarvis', 'baseline', 'sequential', 'pipecat'];
const PARTS = [
  'instant',
  'cutoff',
  'barge-in',
  'echo',
  'after-idle',
  'idle',
  'dictation',
  'long-dictation',
];
const AFTER_IDLE_TURNS = 5;

const { values: options, positionals } = parseArgs({
  allowPositionals: true,
  options: { baseline: { type: 'string', default: 'a95c4ed' }, turns: { type: 'string' } },
});
const [folder, ...chosen] = positionals;
const maxTurns = Number(options.turns ?? Infinity);
const names = [...PIPELINES, ...PARTS];
if (!folder || !(maxTurns >= 1) || chosen.some((name) => !names.includes(name))) {
  console.error(
    `Usage: npm run bench -- FOLDER [${names.join(' ')}] [--baseline COMMIT|FOLDER] [--turns N]`,
  );
  process.exit(2);
}
const wanted = (name: string): boolean => chosen.length === 0 || chosen.includes(name);
const limited = <T>(list: T[]): T[] => pickEvenly(list, Math.min(list.length, maxTurns));

// All installing comes first, so that it can't fail or take the processor in the middle of a run.
const checkouts = new Map([['jarvis', THIS_CHECKOUT]]);
if (wanted('baseline')) checkouts.set('baseline', baselineCheckout(options.baseline));
if (wanted('pipecat')) installPipecat();
const recordings = await selectRecordings(folder);

async function setUp<P extends Pipeline>(
  owned: AsyncDisposableStack,
  name: string,
  start: (room: Room, model: ScriptedModel) => P | Promise<P>,
): Promise<Setup<P>> {
  const room = await owned.use(new Room()).open();
  const model = await new ScriptedModel().start();
  return { name, room, model, pipeline: await start(room, model) };
}

async function setUpApps(
  owned: AsyncDisposableStack,
  apps: string[],
  settings = '',
): Promise<Setup<App>[]> {
  const setups: Setup<App>[] = [];
  for (const [name, checkout] of checkouts) {
    if (!apps.includes(name)) continue;
    const start = async (room: Room, model: ScriptedModel): Promise<App> =>
      owned.use(await startApp(room, model, checkout, settings));
    setups.push(await setUp(owned, name, start));
  }
  return setups;
}

async function compareDelays(): Promise<Result[]> {
  await using owned = new AsyncDisposableStack();
  const setups: Setup[] = await setUpApps(owned, PIPELINES.filter(wanted));
  if (wanted('sequential') || wanted('pipecat')) {
    const master = owned.use(await localMaster('use defaults'));
    await Promise.all([master.warmSpeech(), master.warmRecogniser()]);
    for (const [name, start] of Object.entries({
      sequential: startSequential,
      pipecat: startPipecat,
    }))
      if (wanted(name))
        setups.push(await setUp(owned, name, (room, model) => start(room, model, master)));
  }
  return await delay(setups, limited(recordings.requests));
}

/** Runs a part, if it is wanted, on newly started apps. Those in one group run side by side. */
async function runPart(
  part: string,
  measure: (setups: Setup<App>[]) => Promise<Result[]>,
  { settings = '', groups = [['jarvis', 'baseline']] } = {},
): Promise<void> {
  if (!wanted(part)) return;
  const results: Result[] = [];
  for (const apps of groups) {
    await using owned = new AsyncDisposableStack();
    results.push(...(await measure(await setUpApps(owned, apps, settings))));
  }
  printResults(part, results);
}

// With parts and no other pipeline, "baseline" only adds the baseline to those parts.
if (PIPELINES.some((name) => name !== 'baseline' && wanted(name)) || !PARTS.some(wanted))
  printResults('delay', await compareDelays());

await runPart('instant', (apps) =>
  instant(apps, limited([...recordings.commands, ...recordings.commands])),
);
await runPart('cutoff', (apps) => cutOff(apps, limited(recordings.hesitant)));
await runPart('barge-in', (apps) =>
  bargeIn(apps, recordings.opener(), limited(recordings.requests.slice(2, 14))),
);
await runPart(
  'echo',
  (apps) =>
    Promise.all(apps.map((app) => selfInterruptions(app, recordings.opener(), limited(REPLIES)))),
  { groups: [['jarvis']] },
);
await runPart(
  'after-idle',
  (apps) => delayAfterIdle(apps, limited(pickEvenly(recordings.requests, AFTER_IDLE_TURNS))),
  { settings: UNLOAD_SETTINGS },
);
await runPart('idle', (apps) => Promise.all(apps.map((app) => idle(app, recordings.noise()))), {
  settings: 'wake_word: true',
  // Side by side they would share pages, and each would be charged for half of those.
  groups: [['jarvis'], ['baseline']],
});
await runPart('dictation', dictationDelay);
await runPart('long-dictation', (apps) => Promise.all(apps.map(longDictation)), {
  groups: [['jarvis']],
});
