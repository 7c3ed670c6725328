import type { Message } from 'agent-harness';
import type { Recollection } from '../../protocol/queries.ts';

export interface Forgettable {
  query: string;
  files: { name: string; path: string; lines: string[] }[];
  exchanges: { turn: string; day: string; request: string; reply: string; isFollowUp: boolean }[];
  reminders: { id: string; kind: string; label: string }[];
}

export interface Remembering {
  /** These lines go to MEMORY.md. */
  lasting: string[];
  paths: string[];
  /** Gives the notes that were replaced. */
  save(turn: string): Promise<string[]>;
}

export interface Memories {
  plan(fact: string, history: readonly Message[], replaces?: string): Promise<Remembering>;
  search(query: string, signal: AbortSignal, exceptTurn?: string): Promise<Recollection[]>;
  find(query: string): Promise<Forgettable>;
  forget(turn: string, found: Forgettable): Promise<void>;
}
