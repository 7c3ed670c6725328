import type { JSX } from 'preact';
import { useEffect, useReducer } from 'preact/hooks';
import { formatClock } from '../../../../protocol/progress-text.ts';

const TICK_MS = 500;

function useNow(): number {
  const [, tick] = useReducer((count: number) => count + 1, 0);
  useEffect(() => {
    const timer = setInterval(tick, TICK_MS);
    return () => {
      clearInterval(timer);
    };
  }, []);
  return Date.now();
}

export function Countdown({ leftMs, endsAt }: { leftMs: number; endsAt?: number }): JSX.Element {
  const now = useNow();
  const text = formatClock(Math.ceil((endsAt === undefined ? leftMs : endsAt - now) / 1000));
  return (
    <span class="countdown" role="timer">
      {endsAt === undefined ? `${text}, paused` : text}
    </span>
  );
}

export function Elapsed({ since }: { since: number }): JSX.Element {
  return (
    <span class="elapsed" role="timer">
      {formatClock((useNow() - since) / 1000)}
    </span>
  );
}
