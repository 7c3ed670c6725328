import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Master } from '../../src/master/master.ts';
import { THIS_CHECKOUT } from './checkouts.ts';
import { sampleRateOfVoice, serveEngines } from './engine-server.ts';
import type { ScriptedModel } from './model.ts';
import { requestsAsTurns, type Pipeline } from './pipeline.ts';
import { trace } from './report.ts';
import { until, type Room } from './room.ts';

const FOLDER = join(THIS_CHECKOUT, '.runtime/pipecat');
/** A request follows the end of a turn within this time. */
const SETTLE_MS = 500;

export function installPipecat(): void {
  execFileSync(join(import.meta.dirname, 'install-pipecat'), [FOLDER], { stdio: 'inherit' });
}

/** Starts Pipecat with Jarvis's recogniser and voice, so that only the pipelines differ. */
export async function startPipecat(
  room: Room,
  model: ScriptedModel,
  master: Master,
): Promise<Pipeline> {
  const socket = join(room.folder, 'engines');
  await serveEngines(master, socket);
  const bot = room.start(
    join(FOLDER, 'bin/python'),
    [
      join(import.meta.dirname, 'pipecat_bot.py'),
      model.url,
      socket,
      String(await sampleRateOfVoice(master)),
    ],
    { ORT_DISABLE_TELEMETRY: '1' },
  );
  let log = '';
  bot.stderr.on('data', (chunk) => (log += String(chunk)));
  let latest = { state: 'starting', at: 0 };
  createInterface(bot.stdout).on('line', (state) => (latest = { state, at: performance.now() }));
  await until(() => latest.state !== 'starting' || bot.exitCode !== null, 120_000);
  if (latest.state !== 'ready') throw new Error(`Pipecat didn't start:\n${log.slice(-2000)}`);
  bot.stderr.on('data', (chunk) => {
    trace(String(chunk).trim());
  });
  return {
    listen: () => sleep(300),
    turns: () => requestsAsTurns(model),
    isBusy: () => latest.state === 'turn started' || performance.now() - latest.at < SETTLE_MS,
    stop: () => Promise.try(() => void bot.stdin.write('stop\n')),
  };
}
