import type { JSX } from 'preact';
import { useEffect, useReducer } from 'preact/hooks';
import { formatClock } from '../../../../protocol/progress-text.ts';
import type { TimerRow } from '../../../../protocol/window/timers.ts';

/** Counts down in figures, beside a ring that empties. */
export function TimeLeft({
  totalMs,
  leftMs,
  endsAt,
}: NonNullable<TimerRow['countdown']>): JSX.Element {
  const [, redraw] = useReducer((count: number) => count + 1, 0);
  const left = Math.max(0, endsAt === undefined ? leftMs : endsAt - Date.now());
  useEffect(() => {
    if (endsAt === undefined || left === 0) return undefined;
    // It is drawn again at the moment when the seconds change.
    const next = setTimeout(redraw, left % 1000 || 1000);
    return clearTimeout.bind(null, next);
  });
  return (
    <span class={endsAt === undefined ? 'time-left paused' : 'time-left'}>
      <span role="timer">{formatClock(Math.ceil(left / 1000))}</span>
      <svg viewBox="0 0 24 24" aria-hidden="true">
        <circle cx="12" cy="12" r="10" />
        <circle cx="12" cy="12" r="10" pathLength={1} stroke-dasharray={`${left / totalMs} 1`} />
      </svg>
    </span>
  );
}
