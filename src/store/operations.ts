import { randomUUID } from 'node:crypto';
import { dirname } from 'node:path';
import { isDraft } from '../lib/files/atomic-write.ts';
import { throwIfBug } from 'agent-harness/bugs';
import type { Part } from '../lib/files/file-parts.ts';
import {
  cleanUp,
  discardedBy,
  isOutOfReach,
  makeFolders,
  isCommitted,
  rollBack,
  takeSteps,
  type Step,
} from '../lib/files/file-steps.ts';
import type { Intent, Intents } from './intents.ts';
import type { Change, Journal } from './journal.ts';

type FileIntent = Extract<Intent, { kind: 'files' }>;

export interface Operation {
  turn: string;
  parts: Part[];
  /** The journal records these. They are read once the parts are staged. */
  changes?: Change[];
  undoes?: number[];
  signal?: AbortSignal;
}

/** Makes a change to files and its record one step: after an error or a crash, there is both or neither. */
export class Operations {
  readonly #intents: Intents;
  readonly #journal: Journal;

  constructor(intents: Intents, journal: Journal) {
    this.#intents = intents;
    this.#journal = journal;
  }

  async run({ turn, parts, changes = [], undoes = [], signal }: Operation): Promise<void> {
    const id = randomUUID();
    const all = (list: 'folders' | 'drafts' | 'kept' | 'emptied'): string[] =>
      parts.flatMap((part) => part[list] ?? []);
    const work = {
      folders: all('folders'),
      drafts: all('drafts'),
      kept: all('kept'),
      emptied: all('emptied'),
    };
    let intent: FileIntent = { kind: 'files', turn, work, changes: [], undoes };
    using _ = this.#intents.hold(id);
    this.#intents.set(id, intent);
    try {
      await makeFolders(work);
      const steps: Step[] = [];
      for (const part of parts) steps.push(...((await part.stage?.()) ?? []));
      signal?.throwIfAborted();
      const staged = { ...intent, changes, work: { ...work, steps } };
      this.#intents.set(id, staged);
      intent = staged;
      await takeSteps(steps);
    } catch (error) {
      await this.#rollBack(id, intent).catch(throwIfBug);
      throw withoutDraft(error);
    }
    // The change is committed. If the disk has no room for its record, the intent stays and serves as that.
    await this.#finish(id, intent).catch(throwIfBug);
  }

  /** Finishes or rolls back an operation that was cut off. */
  async recover(id: string, intent: FileIntent): Promise<void> {
    const isDone = intent.recorded ?? (await isCommitted(intent.work));
    await (isDone ? this.#finish(id, intent) : this.#rollBack(id, intent));
  }

  async #finish(id: string, intent: FileIntent): Promise<void> {
    const { turn, work, changes, undoes, recorded } = intent;
    // Nothing is discarded before the record is stored, since until then it is what shows that the
    // change was committed.
    const discards = discardedBy(work).length + work.emptied.length > 0;
    if (!recorded)
      this.#intents.set(id, discards ? { ...intent, recorded: true } : undefined, () => {
        for (const change of changes) this.#journal.record(turn, change);
        for (const seq of undoes) this.#journal.settle(seq);
      });
    await cleanUp(work);
    if (discards && !(await isOutOfReach(work))) this.#intents.set(id, undefined);
  }

  async #rollBack(id: string, { work }: FileIntent): Promise<void> {
    await rollBack(work);
    if (!(await isOutOfReach(work))) this.#intents.set(id, undefined);
  }
}

/** A temporary name means nothing to the user, so the error names its folder instead. */
function withoutDraft(error: unknown): unknown {
  if (error instanceof Error && 'path' in error && isDraft(String(error.path)))
    error.path = dirname(String(error.path));
  return error;
}
