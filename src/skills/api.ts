// All that a skill may import from Jarvis.
import type { Action, Tool, ToolOutput } from 'agent-harness';
import type { Card } from '../protocol/events.ts';

export {
  contentWords,
  defineTool,
  holdsUntrusted,
  type Action,
  type Effect,
  type Tool,
} from 'agent-harness';
export type { Card } from '../protocol/events.ts';
export { unlessMissing } from '../system/errors.ts';
export { HIDDEN_KEY } from '../system/keys.ts';
export { readTextFile } from '../system/text-file.ts';
export { formatSize } from '../system/text.ts';

export interface Output extends ToolOutput {
  card?: Card;
}

/** Paths in and out of these functions are absolute and free of links, except where `resolve` makes them so. */
export interface Paths {
  /** Starts a relative path at the workspace, expands `~` and follows every link. */
  resolve(path: string): Promise<string>;
  /** The same, but a link at the very end stays the link: it is what gets moved or deleted. */
  resolveEntry(path: string): Promise<string>;
  /** As people write it. */
  show(path: string): string;
  /** The rules as they stand now, quick enough to ask of many paths. */
  rules(): Promise<{
    inWorkspace(path: string): boolean;
    isSecret(path: string): boolean;
    /** Whether the file is in the prompt anyway, which makes its text trusted. */
    isInlined(path: string): boolean;
  }>;
}

/** Changes to files. Each is atomic and keeps what undo needs. */
export interface FileChanges {
  write(turn: string, path: string, content: string | Uint8Array): Promise<void>;
  /** What is at `to` goes to the trash, but only once the move is ready to take its place. */
  move(turn: string, from: string, to: string, signal: AbortSignal): Promise<void>;
  trash(turn: string, path: string): Promise<void>;
}

export interface Recollection {
  text: string;
  /** The file, or who said it and when. */
  source: string;
  untrusted: boolean;
}

export interface Forgettable {
  query: string;
  files: { name: string; path: string; lines: string[] }[];
  /** How many turns of all conversations retell the fact. */
  turns: number;
}

export interface Memories {
  fileFor(untrusted: boolean): Promise<string>;
  add(turn: string, path: string, facts: string[], untrusted: boolean): Promise<void>;
  search(query: string, signal: AbortSignal, exceptTurn?: string): Promise<Recollection[]>;
  find(query: string): Promise<Forgettable>;
  forget(found: Forgettable): Promise<void>;
}

export interface ModelSwitch {
  readonly current: string;
  names(): Promise<string[]>;
  isLocal(name: string): boolean;
  choose(name: string): void;
}

export interface SkillContext {
  paths: Paths;
  changes: FileChanges;
  memories: Memories;
  models: ModelSwitch;
  /** Results are redacted anyway. A tool that cuts text must do it first, or half a key gets through. */
  redact: (text: string) => string;
}

/** The default export of a skill's `tools.ts`. */
export type Skill = (context: SkillContext) => Tool[];

/**
 * For a call that can't succeed because of what a file holds. It fails only once the gate has
 * allowed the read, or the error itself would tell the model about a secret.
 */
export function failAfterReading(summary: string, path: string, error: Error): Action {
  return { summary, effects: [{ kind: 'read', path }], run: () => Promise.reject(error) };
}
