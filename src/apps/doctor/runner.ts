import { TimedOut, withTimeout } from 'agent-harness';
import { explain } from '../../lib/errors.ts';
import { Floor } from '../../settings/local-only.ts';
import type { Check, DoctorParts, NamedCheck } from './check.ts';
import { failed, warning, type Finding, type Result } from './results.ts';

const USUAL_SECONDS = 15;
export const REPORT_IT =
  'If it happens again, report it with what "jarvis doctor --report" prints.';

/** Runs the checks side by side, and gives their findings in the order of the list. */
export async function runSideBySide(checks: NamedCheck[], parts: DoctorParts): Promise<Finding[]> {
  const results = new Map<string, Promise<Result | undefined>>();
  const findings = checks.map(async ([name, check]) => {
    const earlier = check.after === undefined ? undefined : results.get(check.after);
    const result = Promise.resolve(earlier).then((before) =>
      before?.status === 'failed' ? undefined : tryCheck(check, parts),
    );
    results.set(name, result);
    const found = await result;
    return found ? [{ check: name, ...found }] : [];
  });
  return (await Promise.all(findings)).flat();
}

async function tryCheck(check: Check, parts: DoctorParts): Promise<Result | undefined> {
  const { run, admit, cost, isOptional, seconds = USUAL_SECONDS, fix = REPORT_IT } = check;
  const inTime = <T>(work: (signal: AbortSignal) => T | Promise<T>): Promise<T> =>
    withTimeout(seconds * 1000, new AbortController().signal, async (signal) => work(signal));
  try {
    const refusal = await inTime(() =>
      admit?.(new Floor(parts.settings)).then(() => undefined, explain),
    );
    if (refusal !== undefined)
      return warning(`Not checked. ${refusal}`, 'Turn Local only off to use this.');
    const paidFor = await inTime(() => cost?.(parts));
    // The user's time to answer is no part of the limit.
    if (paidFor && !(await parts.mayPay?.(`Send ${paidFor}? That may cost a little money.`)))
      return warning(
        `Not tried, since it sends ${paidFor}, which may cost money.`,
        'To try it, run: jarvis doctor --allow-paid',
      );
    return await inTime((signal) => run(parts, signal));
  } catch (error) {
    const silent = `There was no answer within ${seconds} seconds.`;
    return (isOptional ? warning : failed)(
      error instanceof TimedOut ? silent : explain(error),
      fix,
    );
  }
}
