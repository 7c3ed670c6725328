// All that a skill may import from Jarvis.
import type { Action, Tool, ToolOutput } from 'agent-harness';
import type { Card } from '../protocol/events.ts';

export { defineTool, type Action, type Effect, type Tool } from 'agent-harness';
export type { Card } from '../protocol/events.ts';
export { unlessMissing } from '../system/errors.ts';
export { readStart } from '../system/read-start.ts';
export { formatCount, formatSize } from '../system/text.ts';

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
  move(turn: string, from: string, to: string): Promise<void>;
  trash(turn: string, path: string): Promise<void>;
}

export interface SkillContext {
  paths: Paths;
  changes: FileChanges;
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
