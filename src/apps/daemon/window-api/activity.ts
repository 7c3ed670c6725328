import type { WindowHandlers } from '../../../protocol/window-api.ts';
import type { activityMethods } from '../../../protocol/window/activity.ts';
import { today } from '../../../services/memory/memory-files.ts';
import { callByRole } from '../../../skills/declarations.ts';
import type { Jarvis } from '../assemble.ts';

const MAX_ACTIVITY = 300;
const USAGE_DAYS = 30;

/** Serves the Activity and Usage pages. */
export function activityHandlers({
  activity,
  assistant,
  roles,
  undoSummary,
  usage,
}: Pick<Jarvis, 'activity' | 'assistant' | 'roles' | 'undoSummary' | 'usage'>): WindowHandlers<
  keyof typeof activityMethods
> {
  return {
    activity: () => ({ rows: activity.latest(MAX_ACTIVITY).reverse(), undoable: undoSummary() }),
    undo: () =>
      new Promise((resolve) => {
        const turn = assistant.ask({ text: 'Undo', call: callByRole(roles, 'undoes') }, 'text');
        const stop = assistant.events.subscribe((event) => {
          if (event.type !== 'turn_finished' || event.turn !== turn) return;
          stop();
          resolve(event.reply);
        });
      }),
    usage() {
      const midnights = Array.from({ length: USAGE_DAYS }, (_, at) =>
        new Date().setHours(24 * (at + 1 - USAGE_DAYS), 0, 0, 0),
      );
      return {
        days: midnights.map((ms) => today(new Date(ms))),
        rows: usage.byDay(Math.min(...midnights)),
      };
    },
  };
}
