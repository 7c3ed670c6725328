import type { JSX } from 'preact';

const KINDS: Record<string, string> = { '+': 'added', '-': 'removed' };

export function Diff({ diff }: { diff: string }): JSX.Element {
  // Each run of like lines is one element, so that a long diff stays quick to draw.
  const runs = diff.match(/([^\n])[^\n]*(?:\n\1[^\n]*)*/g) ?? [];
  return (
    <pre class="diff">
      {runs.map((run) => (
        <div class={KINDS[run.charAt(0)]}>{run}</div>
      ))}
    </pre>
  );
}
