import { readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { attempt } from '../../src/lib/errors.ts';
import { listProcesses } from '../../src/lib/processes/processes.ts';
import type { App } from './app.ts';
import type { Setup } from './pipeline.ts';
import type { Recording } from './recordings.ts';
import type { Result } from './report.ts';

const SETTLE_MS = 20_000;
const MEASURE_MS = 30_000;

/** Measures the processor time and the memory of all the app's processes, while noise plays into the microphone. */
export async function idle(
  { name, room, pipeline }: Setup<App>,
  noise: Recording,
): Promise<Result> {
  const samples = new Float32Array(16 * (SETTLE_MS + MEASURE_MS)).map(
    (_, at) => noise.samples[at % noise.samples.length] ?? 0,
  );
  room.playBackground(samples);
  await sleep(SETTLE_MS);
  const tree = [pipeline.pid];
  for (const pid of tree)
    tree.push(
      ...listProcesses()
        .filter(({ parent }) => parent === pid)
        .map((child) => child.pid),
    );
  const read = (pid: number, file: string): string =>
    attempt(() => readFileSync(`/proc/${pid}/${file}`, 'utf8')) ?? '';
  // The kernel counts hundredths of a second, for user mode and for system mode.
  const ticks = (pid: number): number =>
    read(pid, 'stat')
      .replace(/.*\) /s, '')
      .split(' ')
      .slice(11, 13)
      .reduce((sum, value) => sum + Number(value), 0);
  const before = tree.map(ticks);
  await sleep(MEASURE_MS);
  const rows = tree.map((pid, at) => ({
    name:
      /--type=[\w-]+(?=\0)|[\w.]+Service|\w+\.js/.exec(
        read(pid, 'cmdline').replaceAll(' ', '\0'),
      )?.[0] ?? 'shell',
    percent: (1000 * (ticks(pid) - (before[at] ?? 0))) / MEASURE_MS,
    megabytes: (Number(/Pss: +(\d+)/.exec(read(pid, 'smaps_rollup'))?.[1] ?? 0) * 1024) / 1e6,
  }));
  const all = rows.reduce((sum, row) => ({
    name: 'all',
    percent: sum.percent + row.percent,
    megabytes: sum.megabytes + row.megabytes,
  }));
  return {
    name,
    lines: [all, ...rows].map(
      (row) =>
        `${row.name}: ${row.percent.toFixed(1)}% of a core, ${row.megabytes.toFixed(0)} MB PSS`,
    ),
    figures: { processor: all.percent, memory: all.megabytes },
  };
}
