import type { Finding, Repair } from '../../protocol/window/doctor.ts';

export interface Result extends Omit<Finding, 'check'> {
  /** The window offers this as a button, in place of the fix's words. */
  repair?: Repair;
  /** Says why the check didn't run. */
  untried?: 'needs consent' | 'forbidden' | 'invalid settings';
}

export type CheckedResult = Result & Pick<Finding, 'check'>;

/** Leaves out what only the window uses. */
export function findingOf({ check, status, detail, mend }: CheckedResult): Finding {
  return mend === undefined ? { check, status, detail } : { check, status, detail, mend };
}

export const ok = (detail: string): Result => ({ status: 'ok', detail });
export const warning = (detail: string, fix: string): Result => ({
  status: 'warning',
  detail,
  mend: fix,
});
export const failed = (detail: string, fix: string): Result => ({
  status: 'failed',
  detail,
  mend: fix,
});

/** Lays the findings out in columns, with each fix under its finding. */
export function findingsText(findings: Finding[]): string {
  const width = Math.max(...findings.map(({ check }) => check.length)) + 2;
  return findings
    .map(({ check, status, detail, mend }) => {
      const start = check.padEnd(width) + status.padEnd(9);
      const text = mend ? `${detail}\n${mend}` : detail;
      return start + text.replaceAll('\n', `\n${' '.repeat(start.length)}`);
    })
    .join('\n');
}
