export interface Finding {
  check: string;
  /** A warning is for what Jarvis can do without. */
  status: 'ok' | 'warning' | 'failed';
  detail: string;
  /** Says how to fix the problem. `jarvis doctor --json` prints it under this name. */
  mend?: string;
}

export type Result = Omit<Finding, 'check'>;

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
