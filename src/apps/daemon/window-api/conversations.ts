import type { Message } from 'agent-harness';
import { Problem } from '../../../lib/errors.ts';
import type { WindowHandlers } from '../../../protocol/window-api.ts';
import type { conversationMethods, Line } from '../../../protocol/window/conversations.ts';
import type { Jarvis } from '../assemble.ts';

const MAX_CONVERSATIONS = 200;
const MAX_MESSAGES = 1000;

/** Serves the list of conversations and their threads. */
export function conversationHandlers({
  assistant,
  conversations,
  facts,
  memory,
  routines,
  search,
}: Pick<
  Jarvis,
  'assistant' | 'conversations' | 'facts' | 'memory' | 'routines' | 'search'
>): WindowHandlers<keyof typeof conversationMethods> {
  return {
    conversations: async ({ query }) =>
      conversations.list(
        MAX_CONVERSATIONS,
        query.trim() ? await search.messagesWith(query) : undefined,
      ),
    conversation: ({ id }) => conversations.latest(id, MAX_MESSAGES).flatMap(linesOf),
    async deleteConversation({ id }) {
      if (
        assistant.state !== 'idle' ||
        assistant.hasJobs ||
        routines.latest(1)[0]?.outcome === 'running'
      )
        throw new Problem('Jarvis is at work. Try again when it is done.');
      if (facts.get('conversation') === id) assistant.newConversation();
      await assistant.drained();
      await memory.deleteConversation(id);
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
