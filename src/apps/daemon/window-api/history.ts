import type { Message } from 'agent-harness';
import type { Memory } from '../../../services/memory/memory.ts';
import type { MemorySearch } from '../../../services/memory/search.ts';
import type { WindowHandlers, Line } from '../../../protocol/window-api.ts';
import type { ToolRole } from '../../../protocol/roles.ts';
import type { ActivityLog } from '../../../store/activity.ts';
import type { Conversations } from '../../../store/conversations.ts';
import type { UsageLog } from '../../../store/usage.ts';
import { today } from '../../../services/memory/memory-files.ts';

const MAX_CONVERSATIONS = 200;
const MAX_MESSAGES = 1000;
const MAX_ACTIVITY = 300;
const USAGE_DAYS = 30;

export interface HistoryParts {
  conversations: Conversations;
  search: MemorySearch;
  memory: Pick<Memory, 'deleteConversation'>;
  activity: ActivityLog;
  usage: UsageLog;
  /** Describes what the Undo button would reverse, if anything. */
  undoSummary: () => string | undefined;
  /** Calls the tool with this role as the user, through the gate, and gives the reply. */
  call: (text: string, role: ToolRole) => Promise<string>;
  /** Throws while the conversation is being added to. */
  release: (conversation: string) => Promise<void>;
}

/** Serves the Conversations, Activity and Usage pages. */
export function historyHandlers(
  parts: HistoryParts,
): WindowHandlers<
  'conversations' | 'conversation' | 'deleteConversation' | 'activity' | 'undo' | 'usage'
> {
  const { conversations, search } = parts;
  return {
    conversations: async ({ query }) =>
      conversations.list(
        MAX_CONVERSATIONS,
        query.trim() ? await search.messagesWith(query) : undefined,
      ),
    conversation: ({ id }) => conversations.latest(id, MAX_MESSAGES).flatMap(linesOf),
    async deleteConversation({ id }) {
      await parts.release(id);
      await parts.memory.deleteConversation(id);
    },
    activity: () => ({
      rows: parts.activity.latest(MAX_ACTIVITY).reverse(),
      undoable: parts.undoSummary(),
    }),
    undo: () => parts.call('Undo', 'undoes'),
    usage() {
      const midnights = Array.from({ length: USAGE_DAYS }, (_, at) =>
        new Date().setHours(24 * (at + 1 - USAGE_DAYS), 0, 0, 0),
      );
      return {
        days: midnights.map((ms) => today(new Date(ms))),
        rows: parts.usage.byDay(Math.min(...midnights)),
      };
    },
  };
}

export function linesOf(message: Message): Line[] {
  // A summary's message only repeats what earlier ones hold.
  if (message.role === 'tool' || message.content.some(({ type }) => type === 'summary')) return [];
  return message.content.flatMap((part): Line[] => {
    if (part.type === 'tool_call') return [{ speaker: 'tool', text: part.name }];
    return part.type === 'text' ? [{ speaker: message.role, text: part.text }] : [];
  });
}
