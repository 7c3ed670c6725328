import type { JSX } from 'preact';
import { DIFF_MARGIN } from '../../../protocol/constants.ts';

const KINDS: Record<string, string> = { '+': 'added', '-': 'removed' };

export function Diff({ diff }: { diff: string }): JSX.Element {
  // Each run of like lines is one element, so that a long diff stays quick to draw.
  const runs: { sign: string; lines: string[] }[] = [];
  for (const line of diff.split('\n')) {
    const sign = DIFF_MARGIN.exec(line)?.[0].at(-1) ?? '';
    const last = runs.at(-1);
    if (last?.sign === sign) last.lines.push(line);
    else runs.push({ sign, lines: [line] });
  }
  // A line that wraps goes on under its text, and not under its number.
  const margin = `${DIFF_MARGIN.exec(diff)?.[0].length ?? 0}ch`;
  return (
    <pre class="diff" style={{ '--margin': margin }}>
      {runs.map(({ sign, lines }) => (
        <div class={KINDS[sign]}>{lines.join('\n')}</div>
      ))}
    </pre>
  );
}
