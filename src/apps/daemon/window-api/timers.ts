import type { WindowHandlers } from '../../../protocol/window-api.ts';
import type { timerMethods } from '../../../protocol/window/timers.ts';
import { msLeft } from '../../../services/time/due.ts';
import { sayDuration } from '../../../services/time/durations.ts';
import { nameOf, sayDue } from '../../../services/time/wording.ts';
import type { Jarvis } from '../assemble.ts';

/** Serves the Timers page. */
export function timerHandlers({
  timers,
}: Pick<Jarvis, 'timers'>): WindowHandlers<keyof typeof timerMethods> {
  return {
    timers() {
      const now = timers.now();
      return timers.list().map((entry) => {
        const left = sayDuration(Math.max(1, Math.round(msLeft(entry.due, now) / 1000)));
        return {
          id: entry.id,
          name: nameOf(entry),
          due:
            entry.kind === 'timer'
              ? `${left} left${entry.due.type === 'paused' ? ', paused' : ''}`
              : sayDue(entry.due, now),
        };
      });
    },
    cancelTimer({ id }) {
      timers.set(id, null);
    },
  };
}
