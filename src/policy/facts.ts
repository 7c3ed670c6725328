import type { Message, ToolCall } from 'agent-harness';
import type { FileFacts } from './file-facts.ts';
import type { Territory } from './territory.ts';

/** An address or a query that a call was allowed to send. */
export type Outing = { call: ToolCall } & (
  | { kind: 'address'; key: string; cached: boolean; isLink: boolean }
  | { kind: 'query'; text: string }
);

/** All that a decision depends on, so that deciding touches nothing. */
export interface Situation {
  history: readonly Message[];
  territory: Territory;
  /** By path, for each file that the call changes or opens. */
  files: ReadonlyMap<string, FileFacts>;
  /** The folders in which the user has trusted edits. */
  trustedFolders: readonly string[];
  /** What this turn has been allowed to send out so far. */
  outings: readonly Outing[];
  /** Whether the notes on the user, which are in every prompt, hold a number that links could spell out. */
  notesHoldNumber: boolean;
  /** Whether the settings keep data from the internet. */
  localOnly: boolean;
}
