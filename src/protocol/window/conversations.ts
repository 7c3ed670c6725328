import { z } from 'zod';
import { ById } from './inputs.ts';

export interface ConversationRow {
  id: string;
  at: number;
  title: string;
}

export interface Line {
  speaker: 'user' | 'assistant' | 'tool';
  text: string;
}

export const conversationMethods = {
  conversations: {
    input: z.object({ query: z.string().max(500) }),
    output: z.custom<ConversationRow[]>(),
  },
  conversation: { input: ById, output: z.custom<Line[]>() },
  deleteConversation: { input: ById, output: z.void() },
};
