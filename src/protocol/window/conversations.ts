import { z } from 'zod';
import type { CallFacts } from '../call-wording.ts';
import type { Card } from '../cards.ts';
import { MAX_QUERY, MAX_TITLE } from '../constants.ts';
import { ById } from './inputs.ts';

export interface ConversationRow {
  id: string;
  /** This is the time of its last message. */
  at: number;
  title: string;
  /** A search gives the passage that matched, and the turn that holds it. */
  match?: { text: string; turn: string };
}

export interface ThreadCall extends CallFacts {
  kind: 'call';
  id: string;
  card?: Card;
  /** Says why it failed. */
  failure?: string;
}

export type ThreadPart = { kind: 'text'; text: string } | ThreadCall;

/** A turn is one request, with all that was said and done in answer. */
export interface ThreadTurn {
  id: string;
  at: number;
  /** It is empty where a routine or a job was at work. */
  request: string;
  files: string[];
  parts: ThreadPart[];
  state: 'running' | 'done' | 'stopped' | 'failed';
  problem?: string;
  /** An instant command was answered with no model. */
  isInstant: boolean;
  undoable: boolean;
}

export interface ThreadPage {
  title: string;
  turns: ThreadTurn[];
  /** If there are older turns, they are asked for with this as `before`. */
  older: number | undefined;
}

export const conversationMethods = {
  /** `current` is the conversation that a spoken request would go to. */
  conversations: {
    input: z.object({ query: z.string().max(MAX_QUERY), count: z.int().positive() }),
    output: z.custom<{ rows: ConversationRow[]; hasMore: boolean; current: string | undefined }>(),
  },
  /** Gives the latest turns, and with `back` all from that turn on. It is null for a conversation that is gone. */
  thread: {
    input: ById.extend({ before: z.int().optional(), back: z.string().optional() }),
    output: z.custom<ThreadPage | null>(),
  },
  /** With no turn, it gives the current conversation. */
  findConversation: {
    input: z.object({ turn: z.string().optional() }),
    output: z.string().nullable(),
  },
  /**
   * The next requests go to this conversation, or with no id to a new one. While an answer is on its way in another,
   * it refuses, unless it `waits`.
   */
  continueConversation: {
    input: z.object({ id: z.string().optional(), waits: z.boolean().optional() }),
    progress: z.literal('waiting'),
    output: z.void(),
  },
  /** The files that are waiting go with it. */
  sendMessage: { input: z.object({ text: z.string() }), output: z.void() },
  renameConversation: {
    input: ById.extend({ title: z.string().max(MAX_TITLE) }),
    output: z.void(),
  },
  copyConversation: { input: ById, output: z.void() },
  /** Gives the path of the file that it wrote. */
  exportConversation: { input: ById, output: z.string() },
  deleteConversation: { input: ById, output: z.void() },
};
