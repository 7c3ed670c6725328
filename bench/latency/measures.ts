import { setTimeout as sleep } from 'node:timers/promises';
import { normalise, wordErrors } from '../word-errors.ts';
import type { App } from './app.ts';
import { exchange, type Exchange } from './exchange.ts';
import type { Setup } from './pipeline.ts';
import type { Recording } from './recordings.ts';
import { REPLIES } from './replies.ts';
import { describeShare, describeTimes, percentiles, trace, type Result } from './report.ts';
import { until } from './room.ts';

/** The embedder is unloaded after a minute of rest, and these settings give the recogniser the same. */
export const UNLOAD_SETTINGS = 'speech_to_text: { provider: embedded, unload_after_minutes: 1 }';
const UNLOADED_AFTER_MS = 70_000;

const replyFor = (index: number): string => REPLIES[index % REPLIES.length] ?? '';
const sum = (values: number[]): number => values.reduce((total, value) => total + value, 0);

/** Gives each recording to every pipeline before the next, because the machine's speed drifts over minutes. */
async function alternate<S extends Setup, Outcome>(
  setups: S[],
  recordings: Recording[],
  run: (setup: S, recording: Recording, reply: string) => Promise<Outcome>,
  pauseMs = 0,
): Promise<{ name: string; outcomes: Outcome[] }[]> {
  const runs = setups.map((setup) => ({ setup, outcomes: [] as Outcome[] }));
  for (const [index, recording] of recordings.entries()) {
    await sleep(pauseMs);
    for (const { setup, outcomes } of runs)
      outcomes.push(await run(setup, recording, replyFor(index)));
  }
  return runs.map(({ setup, outcomes }) => ({ name: setup.name, outcomes }));
}

export async function delay(
  setups: Setup[],
  recordings: Recording[],
  pauseMs = 0,
): Promise<Result[]> {
  // The first turn is a warm-up, and isn't counted.
  await alternate(setups, recordings.slice(-1), exchange);
  const runs = await alternate(setups, recordings, exchange, pauseMs);
  return runs.map(({ name, outcomes }) => describeDelay(name, outcomes));
}

export function delayAfterIdle(setups: Setup<App>[], recordings: Recording[]): Promise<Result[]> {
  return delay(setups, recordings, UNLOADED_AFTER_MS);
}

function describeDelay(name: string, exchanges: Exchange[]): Result {
  const times = exchanges.map(({ end, sound, turns, answered }) => {
    const { at = NaN, sentenceMs = NaN } = answered ?? {};
    return {
      added: sound - end - sentenceMs,
      toRequest: at - end,
      toCommit: (turns.at(-1)?.at ?? NaN) - end,
      toSound: sound - at - sentenceMs,
    };
  });
  const added = times.map((time) => time.added);
  const words = sum(exchanges.map(({ recording }) => normalise(recording.label).length));
  const errors = sum(
    exchanges.map(({ recording, heard }) =>
      wordErrors(normalise(recording.label), normalise(heard)),
    ),
  );
  const requests = exchanges.flatMap((each) => each.requests);
  const wasted = requests.length - exchanges.filter(({ answered }) => answered).length;
  const aborted = requests.filter((request) => request.aborted).length;
  return {
    name,
    figures: percentiles(added),
    lines: [
      `added delay ${describeTimes(added)}`,
      `end of speech to the answered request ${describeTimes(times.map((time) => time.toRequest))}`,
      `end of speech to the committed turn ${describeTimes(times.map((time) => time.toCommit))}`,
      `first sentence to the first sound ${describeTimes(times.map((time) => time.toSound))}`,
      `word error rate ${describeShare(errors, words)}`,
      `wasted requests ${describeShare(wasted, requests.length)}, of which ${aborted} were aborted mid-stream`,
      `cut off early ${describeCutOffs(exchanges)}`,
    ],
  };
}

export async function instant(setups: Setup<App>[], recordings: Recording[]): Promise<Result[]> {
  return (await alternate(setups, recordings, exchange)).map(({ name, outcomes }) => {
    const times = outcomes.map(({ end, sound }) => sound - end);
    const missed = outcomes.filter(({ answered }) => answered).length;
    return {
      name,
      figures: percentiles(times),
      lines: [
        `end of speech to sound ${describeTimes(times)}`,
        `${missed} of ${times.length} went to the model, and are counted`,
      ],
    };
  });
}

export async function cutOff(setups: Setup<App>[], recordings: Recording[]): Promise<Result[]> {
  return (await alternate(setups, recordings, exchange)).map(({ name, outcomes }) => ({
    name,
    lines: [describeCutOffs(outcomes)],
  }));
}

function describeCutOffs(exchanges: Exchange[]): string {
  const early = exchanges.filter((each) => each.cutOff).length;
  const unheard = exchanges.filter(({ turns }) => turns.length === 0).length;
  return `${early} of ${exchanges.length}${unheard > 0 ? `, and ${unheard} started no turn` : ''}`;
}

/** Resolves once the reply can be heard. */
async function startReply(
  { room, model, pipeline }: Setup,
  recording: Recording,
  reply: string,
): Promise<void> {
  model.prepare(reply);
  await pipeline.listen();
  await room.firstSpeech((await room.speak(recording)).end);
}

export async function bargeIn(
  setups: Setup<App>[],
  opener: Recording,
  recordings: Recording[],
): Promise<Result[]> {
  const runs = await alternate(setups, recordings, async (setup, recording) => {
    const { name, room, pipeline } = setup;
    await startReply(setup, opener, REPLIES.slice(0, 3).join(' '));
    await sleep(1500);
    const { start, played } = await room.speak(recording);
    const ms = ((await room.silence(start, 250, 4000)) ?? NaN) - start;
    trace(`${name}: silent at ${Math.round(ms)}: ${recording.label}`);
    await played;
    await pipeline.stop();
    await room.silence(performance.now(), 500);
    return ms;
  });
  return runs.map(({ name, outcomes }) => ({
    name,
    figures: percentiles(outcomes),
    lines: [`start of speech to silence ${describeTimes(outcomes)}`],
  }));
}

/** Loops the speaker into the microphone. A reply counts as interrupted if it so much as pauses. */
export async function selfInterruptions(
  setup: Setup<App>,
  opener: Recording,
  replies: string[],
): Promise<Result> {
  const { name, room, pipeline: app } = setup;
  await room.pactl(
    'load-module',
    'module-loopback',
    'source=speaker.monitor',
    'sink=mic',
    'latency_msec=60',
  );
  let interrupted = 0;
  for (const reply of replies) {
    await startReply(setup, opener, reply);
    await until(async () => (await app.state()) !== 'speaking');
    const ended = performance.now();
    // Following a whole reply, Jarvis listens and the speaker stays silent.
    await sleep(1500);
    const resumed = ((await room.silence(ended, 600, 100)) ?? Infinity) > ended + 300;
    const turns = app.turns();
    const lastedMs = ended - (turns[0]?.at ?? 0);
    const failed =
      resumed || turns.length !== 1 || (await app.state()) !== 'listening' || lastedMs < 4000;
    trace({ failed, resumed, lastedMs, heard: turns.map(({ heard }) => heard) });
    interrupted += Number(failed);
    await app.stop();
  }
  return { name, lines: [`${interrupted} of ${replies.length}`] };
}
