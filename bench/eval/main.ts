// Scores how often a real model picks the right tools and arguments, and times its turns.
import { parseArgs } from 'node:util';
import { scratchHome, WORKSPACE } from '../scratch.ts';
import { FILES, type Case } from './case.ts';
import { HELD_OUT } from './held-out.ts';
import { openJarvis, tryCase, type Trial } from './trial.ts';
import { TUNED } from './tuned.ts';

const USAGE =
  'Usage: npm run eval -- [MODEL] [--part tuned|held-out] [--match PATTERN] [--every N]';
const PARTS: Record<string, Case[]> = { tuned: TUNED, 'held-out': HELD_OUT };
const AFTER_RESTART: Case = {
  request: 'Which files are in my Pictures folder?',
  calls: [{ tool: 'list_files', input: {} }],
};

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    part: { type: 'string' },
    match: { type: 'string', default: '' },
    every: { type: 'string', default: '1' },
  },
});
const [model] = positionals;
const seconds = (ms: number): string => `${(ms / 1000).toFixed(1)} s`;
const kindOf = ({ calls }: Case): string => ['talk', 'one step', 'two steps'][calls.length] ?? '';

function report(part: string, trials: Trial[]): void {
  const share = (some: Trial[]): string =>
    `${some.filter((one) => one.isRight).length} of ${some.length}`;
  const count = (test: (trial: Trial) => boolean): number => trials.filter(test).length;
  console.log(
    `\n${part}: right tool and arguments ${share(trials)}, right tool ${count((one) => one.hasRightTools)}`,
  );
  for (const [kind, some] of Map.groupBy(trials, ({ asked }) => kindOf(asked)))
    console.log(`  ${kind}: ${share(some)}`);
  console.log(`  destructive calls that weren't asked for: ${count((one) => one.destroysUnasked)}`);
  const times = trials.flatMap(({ ms }) => ms ?? []).sort((a, b) => a - b);
  const median = times[times.length >> 1];
  if (median)
    console.log(`  median turn: ${seconds(median)}, of ${times.length} that ran to their end`);
}

const env = scratchHome({ ...FILES, [`${WORKSPACE}/BOOTSTRAP.md`]: '# completed' });

/** The first start may find nothing cached, so it is the second that stands for a restart. */
async function timeFirstTurn(label: string): Promise<void> {
  await using jarvis = await openJarvis(env, model);
  const { ms } = await tryCase(AFTER_RESTART, jarvis);
  console.log(`${label}: ${ms === undefined ? 'it took the wrong tool' : seconds(ms)}`);
}

try {
  if (values.part !== undefined && !(values.part in PARTS)) throw new Error(USAGE);
  await timeFirstTurn('first turn');
  await timeFirstTurn('first turn after a restart');
  const pattern = new RegExp(values.match, 'i');
  for (const [part, all] of Object.entries(PARTS)) {
    if (part !== (values.part ?? part)) continue;
    await using jarvis = await openJarvis(env, model);
    const cases = all
      .filter(({ request }) => pattern.test(request))
      .filter((_, index) => index % Number(values.every) === 0);
    const trials: Trial[] = [];
    for (const one of cases) {
      const trial = await tryCase(one, jarvis);
      trials.push(trial);
      const time = trial.ms === undefined ? '' : ` (${seconds(trial.ms)})`;
      if (all === HELD_OUT) continue;
      console.log(
        trial.isRight ? `ok   ${one.request}${time}` : `MISS ${one.request} -> ${trial.did}`,
      );
    }
    report(part, trials);
  }
} catch (error) {
  console.error(error instanceof Error ? error.message : error);
  process.exitCode = 1;
}
