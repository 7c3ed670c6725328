import { TimedOut, withTimeout } from 'agent-harness';
import { explain } from '../../lib/errors.ts';
import { Floor } from '../../settings/local-only.ts';
import type { Check, DoctorParts, NamedCheck, RunOptions } from './check.ts';
import { failed, warning, type CheckedResult, type Result } from './results.ts';

const USUAL_SECONDS = 15;
const ALLOW_IT = 'To use this, let data go further in Settings, under Privacy.';
export const REPORT_IT =
  'If it happens again, report it as a bug. "Copy report" in Settings, under Troubleshooting, gives what is needed, and so does "jarvis doctor --report".';

/** Runs the checks side by side, and gives their findings in the order of the list. */
export async function runSideBySide(
  checks: NamedCheck[],
  parts: DoctorParts,
  options: RunOptions = {},
): Promise<CheckedResult[]> {
  const results = new Map<string, Promise<Result | undefined>>();
  const wanted = checks.filter(([name]) => name === (options.only ?? name));
  const findings = wanted.map(async ([name, check]) => {
    const earlier = check.after === undefined ? undefined : results.get(check.after);
    const result = Promise.resolve(earlier).then((before) =>
      before?.status === 'failed' ? undefined : tryCheck(check, parts, options),
    );
    results.set(name, result);
    const found = await result;
    if (!found) return [];
    options.onResult?.({ check: name, ...found });
    return [{ check: name, ...found }];
  });
  return (await Promise.all(findings)).flat();
}

async function tryCheck(
  check: Check,
  parts: DoctorParts,
  { signal: stop = new AbortController().signal, leavesSlowChecks }: RunOptions,
): Promise<Result | undefined> {
  const { run, admit, cost, isOptional, isSlow, seconds = USUAL_SECONDS, fix = REPORT_IT } = check;
  const inTime = <T>(work: (signal: AbortSignal) => T | Promise<T>): Promise<T> =>
    withTimeout(seconds * 1000, stop, async (signal) => work(signal));
  try {
    const refusal = await inTime(() =>
      admit?.(new Floor(parts.settings)).then(() => undefined, explain),
    );
    if (refusal !== undefined)
      return { ...warning(`Not checked. ${refusal}`, ALLOW_IT), untried: 'forbidden' };
    const paidFor = await inTime(() => cost?.(parts));
    // The user's time to answer is no part of the limit.
    if (paidFor && !(await parts.mayPay?.(`Send ${paidFor}? That may cost a little money.`)))
      return {
        ...warning(
          `Not tried, since it sends ${paidFor}, which may cost money.`,
          'To try it, run: jarvis doctor --allow-paid',
        ),
        untried: 'needs consent',
      };
    if (isSlow && leavesSlowChecks)
      return {
        ...warning(
          'Not tried, since it can take a minute or two.',
          'To try it, run: jarvis doctor',
        ),
        untried: 'needs consent',
      };
    return await inTime((signal) => run(parts, signal));
  } catch (error) {
    const silent = `There was no answer within ${seconds} seconds.`;
    return (isOptional ? warning : failed)(
      error instanceof TimedOut ? silent : explain(error),
      fix,
    );
  }
}
