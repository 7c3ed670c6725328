import type { JSX } from 'preact';
import { useEffect, useReducer } from 'preact/hooks';
import { formatClock } from '../../../../protocol/progress-text.ts';

const TICK_MS = 500;

/** Gives the time, and draws again as it passes. It rests from `until` on, so an old card costs nothing. */
export function useNow(until = Infinity): number {
  const [, tick] = useReducer((count: number) => count + 1, 0);
  const now = Date.now();
  const isRunning = now < until;
  useEffect(
    () => (isRunning ? clearInterval.bind(null, setInterval(tick, TICK_MS)) : undefined),
    [isRunning],
  );
  return now;
}

export function Elapsed({ since }: { since: number }): JSX.Element {
  return (
    <span class="elapsed" role="timer">
      {formatClock((useNow() - since) / 1000)}
    </span>
  );
}
