import { Problem } from '../../../lib/errors.ts';
import type { WindowHandlers } from '../../../protocol/window-api.ts';
import type { ActivityEntry, activityMethods } from '../../../protocol/window/activity.ts';
import { today } from '../../../services/memory/memory-files.ts';
import { callByRole } from '../../../skills/declarations.ts';
import type { Jarvis } from '../assemble.ts';

const CALLS_AT_ONCE = 100;
const USAGE_DAYS = 30;

/** Serves the Activity and Usage pages. */
export function activityHandlers({
  activity,
  assistant,
  conversations,
  roles,
  undo,
  usage,
}: Pick<
  Jarvis,
  'activity' | 'assistant' | 'conversations' | 'roles' | 'undo' | 'usage'
>): WindowHandlers<keyof typeof activityMethods> {
  return {
    async activity({ from = activity.startOfPage(Infinity, CALLS_AT_ONCE) ?? 0 }) {
      const entries: ActivityEntry[] = [];
      for (const { isRunning, ...entry } of activity.turnsFrom(from))
        entries.push({
          ...entry,
          undo: isRunning ? undefined : await undo.offerFor(entry.turn),
          hasConversation:
            !['job', 'routine'].includes(entry.source) &&
            conversations.ofTurn(entry.turn) !== undefined,
        });
      return { entries, older: activity.startOfPage(from, CALLS_AT_ONCE) };
    },
    undo: ({ turn: about }) =>
      new Promise((resolve, reject) => {
        const call = callByRole(roles, 'undoes');
        const turn = assistant.ask({ text: 'Undo', about, call }, 'text');
        const stop = assistant.events.subscribe((event) => {
          if (event.type !== 'turn_finished' || event.turn !== turn) return;
          stop();
          if (event.outcome === 'done') resolve(event.reply);
          else reject(new Problem(event.reply || 'The undo was stopped.'));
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
