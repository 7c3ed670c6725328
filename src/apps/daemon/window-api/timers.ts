import { randomUUID } from 'node:crypto';
import { Problem } from '../../../lib/errors.ts';
import type { WindowHandlers } from '../../../protocol/window-api.ts';
import type { timerMethods, TimerRow } from '../../../protocol/window/timers.ts';
import type { Now } from '../../../services/time/clock.ts';
import { msLeft, spanOf } from '../../../services/time/due.ts';
import { nameOf, sayDue } from '../../../services/time/wording.ts';
import type { Entry } from '../../../store/timer-entries.ts';
import type { Jarvis } from '../assemble.ts';

/** Serves the Timers page. */
export function timerHandlers({
  timers,
}: Pick<Jarvis, 'timers'>): WindowHandlers<keyof typeof timerMethods> {
  return {
    timers: () => timers.list().map((entry) => rowOf(entry, timers.now())),
    startTimer({ minutes }) {
      const id = randomUUID();
      timers.set(id, { id, kind: 'timer', label: '', due: spanOf(minutes * 60, timers.now()) });
    },
    pauseTimer({ id, paused }) {
      const timer = timers.list().find((entry) => entry.id === id && entry.kind === 'timer');
      if (!timer || timer.due.type === 'wall') throw new Problem('That timer is over.');
      const now = timers.now();
      const [{ seconds }, leftMs] = [timer.due, Math.max(0, msLeft(timer.due, now))];
      timers.set(id, {
        ...timer,
        due: paused ? { type: 'paused', seconds, leftMs } : spanOf(seconds, now, leftMs),
      });
    },
    cancelTimer({ id }) {
      timers.set(id, null);
    },
  };
}

function rowOf(entry: Entry, now: Now): TimerRow {
  const { id, kind, label, due } = entry;
  const row = { id, kind, label, name: nameOf(entry), when: sayDue(due, now) };
  if (kind !== 'timer' || due.type === 'wall') return row;
  const leftMs = msLeft(due, now);
  const endsAt = due.type === 'paused' ? undefined : now.ms + leftMs;
  return { ...row, countdown: { totalMs: Math.max(leftMs, due.seconds * 1000), leftMs, endsAt } };
}
