import { readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { attempt } from '../../src/lib/errors.ts';
import { listProcesses } from '../../src/lib/processes/processes.ts';
import { normalise, wordErrors } from '../word-errors.ts';
import type { ScriptedModel } from './model.ts';
import type { App, Pipeline } from './pipelines.ts';
import type { Recording } from './recordings.ts';
import { REPLIES } from './replies.ts';
import { until, type Room } from './room.ts';

export interface Stage {
  room: Room;
  model: ScriptedModel;
}

const IDLE_SETTLE_MS = 20_000;
const IDLE_MS = 30_000;

/** A turn with no answer counts as the slowest. */
export function percentile(values: number[], share: number): number {
  const sorted = values
    .map((value) => (Number.isNaN(value) ? Infinity : value))
    .sort((a, b) => a - b);
  return Math.round(sorted[Math.ceil(share * sorted.length) - 1] ?? NaN);
}

const spread = (values: number[]): string =>
  `p50 ${percentile(values, 0.5)} ms, p95 ${percentile(values, 0.95)} ms`;

async function turn(
  { room, model }: Stage,
  pipeline: Pipeline,
  recording: Recording,
  reply: string,
): Promise<{ end: number; sound: number }> {
  Object.assign(model, { reply, requests: [] });
  await pipeline.listen();
  const { end, played } = await room.speak(recording);
  await Promise.all([room.firstSpeech(end), played]);
  // A pipeline that took the utterance in parts answers more than once, and the last answer is the one to all of it.
  await sleep(500);
  await until(() => !pipeline.isBusy?.());
  const last = model.requests.at(-1)?.at ?? 0;
  const sound =
    (await room.firstSpeech(
      model.requests.length > 1 ? ((await room.silence(last - 100, 80, 500)) ?? last) : end,
    )) ?? NaN;
  await pipeline.stop();
  await room.silence(performance.now(), 700);
  return { end, sound };
}

export async function delay(
  stage: Stage,
  pipeline: Pipeline,
  recordings: Recording[],
): Promise<{ p50: number; text: string }> {
  const [added, hearing, speaking]: [number[], number[], number[]] = [[], [], []];
  let [errors, words] = [0, 0];
  // The first turn is a warm-up, and isn't counted.
  for (const [index, recording] of [...recordings.slice(-1), ...recordings].entries()) {
    const { end, sound } = await turn(
      stage,
      pipeline,
      recording,
      REPLIES[index % REPLIES.length] ?? '',
    );
    const { at = NaN, sentenceMs = NaN } = stage.model.requests.at(-1) ?? {};
    const heard = [...new Set(stage.model.requests.map((request) => request.heard))]
      .filter((part, _, all) => !all.some((other) => other !== part && other.startsWith(part)))
      .join(' ');
    if (process.env.VERBOSE)
      console.error(Math.round(at - end), Math.round(sound - at - sentenceMs), heard);
    if (index === 0) continue;
    added.push(sound - end - sentenceMs);
    hearing.push(at - end);
    speaking.push(sound - at - sentenceMs);
    errors += wordErrors(normalise(recording.label), normalise(heard));
    words += normalise(recording.label).length;
  }
  const lines = [
    `added delay ${spread(added)}`,
    `end of speech to the request ${spread(hearing)}`,
    `first sentence to the first sound ${spread(speaking)}`,
    `word error rate ${((100 * errors) / words).toFixed(1)}% (${errors} of ${words})`,
  ];
  return { p50: percentile(added, 0.5), text: lines.join('\n  ') };
}

export async function instant(stage: Stage, app: App, recordings: Recording[]): Promise<string> {
  const times: number[] = [];
  let missed = 0;
  for (const recording of [...recordings, ...recordings]) {
    const { end, sound } = await turn(stage, app, recording, REPLIES[0] ?? '');
    if (process.env.VERBOSE)
      console.error(Math.round(sound - end), recording.label, stage.model.requests[0]?.heard ?? '');
    missed += Math.min(1, stage.model.requests.length);
    times.push(sound - end);
  }
  return `${spread(times)}; ${missed} of ${times.length} were misheard and went to the model, and are counted`;
}

export async function cutOff(stage: Stage, app: App, recordings: Recording[]): Promise<string> {
  let early = 0;
  for (const recording of recordings) {
    const { end } = await turn(stage, app, recording, REPLIES[0] ?? '');
    early += Number(
      stage.model.requests.length !== 1 || stage.model.requests.some(({ at }) => at < end),
    );
  }
  return `${early} of ${recordings.length}`;
}

/** Starts a reply, and gives when it was first heard. */
async function prompt(
  { room, model }: Stage,
  app: App,
  recording: Recording,
  reply: string,
): Promise<number> {
  Object.assign(model, { reply, requests: [] });
  await app.listen();
  return (await room.firstSpeech((await room.speak(recording)).end)) ?? NaN;
}

export async function bargeIn(
  stage: Stage,
  app: App,
  opener: Recording,
  recordings: Recording[],
): Promise<string> {
  const times: number[] = [];
  for (const recording of recordings) {
    await prompt(stage, app, opener, REPLIES.slice(0, 3).join(' '));
    await sleep(1500);
    const { start, played } = await stage.room.speak(recording);
    times.push(((await stage.room.silence(start, 250, 4000)) ?? NaN) - start);
    if (process.env.VERBOSE) console.error(times.at(-1), recording.label);
    await played;
    await app.stop();
    await stage.room.silence(performance.now(), 500);
  }
  return spread(times);
}

/** A reply counts as interrupted if it so much as pauses. */
export async function selfInterruptions(
  stage: Stage,
  app: App,
  opener: Recording,
): Promise<string> {
  let interrupted = 0;
  for (const reply of REPLIES) {
    await prompt(stage, app, opener, reply);
    await until(async () => (await app.state()) !== 'speaking');
    const ended = performance.now();
    // Following a whole reply, Jarvis listens and the speaker stays silent.
    await sleep(1500);
    const resumed = ((await stage.room.silence(ended, 600, 100)) ?? Infinity) > ended + 300;
    const failed =
      resumed ||
      stage.model.requests.length !== 1 ||
      (await app.state()) !== 'listening' ||
      ended - (stage.model.requests[0]?.at ?? 0) < 4000;
    if (process.env.VERBOSE)
      console.error(
        { failed, resumed, lasted: ended - (stage.model.requests[0]?.at ?? 0) },
        stage.model.requests.map(({ heard }) => heard),
      );
    interrupted += Number(failed);
    await app.stop();
  }
  return `${interrupted} of ${REPLIES.length}`;
}

export async function idle({ room }: Stage, app: App, noise: Recording): Promise<string> {
  const samples = new Float32Array(16 * (IDLE_SETTLE_MS + IDLE_MS)).map(
    (_, at) => noise.samples[at % noise.samples.length] ?? 0,
  );
  room.hum(samples);
  await sleep(IDLE_SETTLE_MS);
  const tree = [app.pid];
  for (const pid of tree)
    tree.push(
      ...listProcesses()
        .filter(({ parent }) => parent === pid)
        .map((child) => child.pid),
    );
  const read = (pid: number, file: string): string =>
    attempt(() => readFileSync(`/proc/${pid}/${file}`, 'utf8')) ?? '';
  // In hundredths of a second, in user and in system mode.
  const ticks = (pid: number): number =>
    read(pid, 'stat')
      .replace(/.*\) /s, '')
      .split(' ')
      .slice(11, 13)
      .reduce((sum, value) => sum + Number(value), 0);
  const before = tree.map(ticks);
  await sleep(IDLE_MS);
  const rows = tree.map((pid, at) => ({
    name:
      /--type=[\w-]+(?=\0)|[\w.]+Service|\w+\.js/.exec(
        read(pid, 'cmdline').replaceAll(' ', '\0'),
      )?.[0] ?? 'shell',
    percent: (1000 * (ticks(pid) - (before[at] ?? 0))) / IDLE_MS,
    megabytes: (Number(/Pss: +(\d+)/.exec(read(pid, 'smaps_rollup'))?.[1] ?? 0) * 1024) / 1e6,
  }));
  const all = rows.reduce((sum, row) => ({
    name: 'all',
    percent: sum.percent + row.percent,
    megabytes: sum.megabytes + row.megabytes,
  }));
  return [all, ...rows]
    .map(
      ({ name, percent, megabytes }) =>
        `${name}: ${percent.toFixed(1)}% of a core, ${megabytes.toFixed(0)} MB PSS`,
    )
    .join('\n  ');
}
