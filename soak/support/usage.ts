import { readdirSync, readFileSync } from 'node:fs';
import { expect } from 'vitest';
import { childrenOf } from '../../test/support/processes.ts';
import { LONG, median, report } from './size.ts';

const SLACK = { processes: 1, descriptors: LONG ? 10 : 60, megabytes: LONG ? 60 : 200 };

async function familyOf(pid) {
  return [pid, ...(await Promise.all((await childrenOf(pid, ' ')).map(familyOf))).flat()];
}

/** Memory is what isn't a file's, since other programs may share those. */
export async function usageOf(shell) {
  const usage = { processes: 0, descriptors: 0, megabytes: 0 };
  for (const pid of await familyOf(shell)) {
    try {
      usage.megabytes +=
        /^Pss_Anon:\s+(\d+)/m.exec(readFileSync(`/proc/${pid}/smaps_rollup`, 'utf8'))[1] / 1024;
      usage.descriptors += readdirSync(`/proc/${pid}/fd`).length;
      usage.processes++;
    } catch {
      // It has ended meanwhile.
    }
  }
  return usage;
}

/** The first quarter is left out, since caches fill and workers start in it. */
export function expectFlat(samples) {
  const quarter = samples.length / 4;
  const [early, late] = [samples.slice(quarter, 2 * quarter), samples.slice(-quarter)];
  for (const [measure, slack] of Object.entries(SLACK)) {
    const [before, after] = [early, late].map((part) => median(part.map((one) => one[measure])));
    report(
      `${measure}: ${before.toFixed(0)} in the second quarter, ${after.toFixed(0)} in the last (${samples.map((one) => one[measure].toFixed(0)).join(' ')})`,
    );
    expect.soft(after, measure).toBeLessThanOrEqual(before + slack);
  }
}
