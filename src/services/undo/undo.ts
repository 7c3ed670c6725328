import { randomUUID } from 'node:crypto';
import { basename } from 'node:path';
import {
  changesThings,
  throwIfBug,
  type Action,
  type Effect,
  type Run,
  type Tool,
  type ToolOutput,
} from 'agent-harness';
import type { Intents } from '../../store/intents.ts';
import type { Change, Journal, Recorded } from '../../store/journal.ts';
import type { Operations } from '../../store/operations.ts';
import { isLackOfSpace, type Reserve } from '../../store/reserve.ts';
import { attempt, explain } from '../../lib/errors.ts';
import type { Places } from '../../lib/places.ts';
import type { UndoOffer } from '../../protocol/window/activity.ts';
import { plainNameOf } from '../workspace/plain-names.ts';
import { isFileChange, pathsOf, reversalOf, roomMadeFor } from './files.ts';
import { nameOf } from './naming.ts';
import { isAsLeft, isReversible, lacksCopy } from './prospects.ts';
import { turnToUndo, type UndoScope } from './scope.ts';
import { States } from './states.ts';

export interface UndoParts {
  journal: Journal;
  intents: Intents;
  operations: Operations;
  reserve: Reserve;
  places: Places;
}

export interface Undone {
  /** Each change is told both in a sentence and in a word or two. */
  done: { said: string; subject: string }[];
  refused: string[];
}

export interface UndoPlan {
  turn: string;
  summary: string;
  effects: Effect[];
  /** The user must agree to these before the undo runs. */
  warnings: string[];
  run(signal: AbortSignal): Promise<Undone>;
}

/** Reverses turns, the latest first. */
export class Undo {
  readonly track: States['track'];
  readonly #parts: UndoParts;
  readonly #states: States;
  readonly #undone: string[] = [];

  constructor(parts: UndoParts) {
    this.#parts = parts;
    this.#states = new States(parts.journal, parts.intents);
    this.track = this.#states.track.bind(this.#states);
  }

  /** This is true when an undo was interrupted. The next `recover` finishes it. */
  get wasCutOff(): boolean {
    return this.#parts.intents.abandoned().some(([, { kind }]) => kind === 'undo');
  }

  /** Finishes or takes back whatever a crash or a full disk cut off. Gives false if some of it must wait for next time. */
  async recover(): Promise<boolean> {
    const { intents, operations, journal } = this.#parts;
    // An undo goes on only once the step that it was taking is settled.
    const inOrder = intents
      .abandoned()
      .sort(([, a], [, b]) => Number(a.kind === 'undo') - Number(b.kind === 'undo'));
    for (const [id, intent] of inOrder) {
      if (!intents.abandoned().some(([other]) => other === id)) continue;
      using _ = intents.hold(id);
      const recovering =
        intent.kind === 'files'
          ? operations.recover(id, intent)
          : intent.kind === 'state'
            ? this.#states.finish(id, intent)
            : this.#reverseAll(journal.open(intent.turn)).then(() => {
                intents.set(id, undefined);
              });
      await recovering.catch(throwIfBug);
    }
    return intents.abandoned().length === 0;
  }

  /** Keeps a tool's calls and the journal in step, so that "undo that" never reaches past one. */
  watching<T extends Tool>(tool: T, isUndo = false): T {
    if (!changesThings(tool.permission)) return tool;
    const prepare: Tool['prepare'] = async (input, history, turn) => {
      await this.recover();
      const action = await tool.prepare(input, history, turn);
      return isUndo ? action : { ...action, run: (run) => this.#watch(action, run) };
    };
    return { ...tool, prepare };
  }

  /** Gives the sequence number of the latest change. */
  lastChange(): number {
    return this.#parts.journal.lastSeq();
  }

  /** Tells whether the turn changed something that undo can reverse. It is quick enough to ask for many turns. */
  canReverse(turn: string): boolean {
    const changes = this.#parts.journal.open(turn);
    return !this.#lacksCopy(changes) && changes.some(({ change }) => this.#isLeftToReverse(change));
  }

  /** Gives the turns that have been undone since this was last asked, so that their Undo buttons can go. */
  takeUndone(): string[] {
    return this.#undone.splice(0).filter((turn) => !this.canReverse(turn));
  }

  /** This is slower than `canReverse`, since it also looks at whether all that the turn changed has changed again. */
  async offerFor(turn: string): Promise<UndoOffer | undefined> {
    const { journal } = this.#parts;
    const changes = journal.open(turn);
    if (this.#lacksCopy(changes)) return 'copy removed';
    for (const recorded of changes.filter(({ change }) => this.#isLeftToReverse(change))) {
      const { change } = recorded;
      const canWork = isFileChange(change)
        ? await isAsLeft(change).catch(() => false)
        : change.kind === 'state' && !journal.wasSetAgain(recorded, change.of, change.key);
      if (canWork) return 'offered';
    }
    return undefined;
  }

  /**
   * Plans to reverse the user's latest turn, or the named routine's latest run. Gives undefined when nothing is left to
   * undo.
   */
  plan(routine?: string, scope: UndoScope = { later: [], jobs: [] }): UndoPlan | undefined {
    const { journal, places } = this.#parts;
    const turn = turnToUndo(journal, routine, scope);
    if (turn === undefined) return undefined;
    const changes = journal.open(turn);
    const paths = [
      ...new Set(changes.flatMap(({ change }) => (isFileChange(change) ? pathsOf(change) : []))),
    ];
    const shown = paths.slice(0, 3).map((path) => nameOf(path, places));
    return {
      turn,
      summary:
        paths.length > 0
          ? `the changes to ${shown.join(', ')}${paths.length > shown.length ? ' and more' : ''}`
          : 'the last change',
      effects: paths.map((path) => ({ kind: 'write', path, version: null, restores: true })),
      warnings: changes.flatMap(({ change }) => this.#states.warningFor(change) ?? []),
      run: (signal) => this.#undo(turn, changes, signal),
    };
  }

  #isLeftToReverse(change: Change): boolean {
    return isReversible(change) && !this.#states.isBackAlready(change);
  }

  #lacksCopy(changes: Recorded[]): boolean {
    return changes.some(({ change }) => lacksCopy(change, this.#parts.places));
  }

  async #watch(action: Action, run: Run): Promise<ToolOutput> {
    const { journal, intents } = this.#parts;
    const irreversible = { kind: 'irreversible', summary: action.summary } as const;
    // A command that fails or is cut off has still run.
    if (action.effects.some(({ kind }) => kind === 'command')) {
      journal.record(run.turn, irreversible);
      return action.run(run);
    }
    const since = journal.lastSeq();
    const made = (): Recorded[] => journal.open(run.turn).filter(({ seq }) => seq > since);
    const output = await action.run(run).catch(async (error: unknown) => {
      // A call that makes several changes may fail between them.
      if (!run.signal.aborted) await this.#reverseAll(attempt(made) ?? []);
      throw error;
    });
    attempt(() => {
      const isUnrecorded = intents.abandoned().some(([, { turn }]) => turn === run.turn);
      if (made().length > 0 || isUnrecorded) return;
      journal.record(run.turn, action.undoable ? { kind: 'nothing' } : irreversible);
    });
    return output;
  }

  async #undo(turn: string, changes: Recorded[], signal: AbortSignal): Promise<Undone> {
    const { intents, reserve } = this.#parts;
    const id = randomUUID();
    using _ = intents.hold(id);
    reserve.spendOn(() => {
      intents.set(id, { kind: 'undo', turn });
    });
    try {
      return await this.#reverseAll(changes, signal);
    } finally {
      this.#undone.push(turn);
      attempt(() => {
        intents.set(id, undefined);
      });
    }
  }

  async #reverseAll(changes: Recorded[], signal?: AbortSignal): Promise<Undone> {
    const { journal, reserve, places } = this.#parts;
    const [done, refused] = [new Map<string, string>(), new Set<string>()];
    let again = false;
    const reversed = new Set<number>();
    for (const [at, recorded] of changes.entries()) {
      const { seq, change } = recorded;
      if (reversed.has(seq)) continue;
      signal?.throwIfAborted();
      try {
        const together = await reserve.spendOnAsync(() =>
          this.#reverse(recorded, changes.slice(at + 1), signal),
        );
        for (const { seq: one, change: undone, said } of together) {
          reversed.add(one);
          if (said) done.set(said, subjectOf(undone, places));
        }
      } catch (error) {
        signal?.throwIfAborted();
        refused.add(explain(error));
        // A full disk is no reason to give a change up, and the changes before it may depend on it.
        if (isLackOfSpace(error)) {
          again = true;
          break;
        }
        if (change.kind === 'irreversible' || this.#lacksCopy([recorded])) journal.settle(seq);
        else again = journal.refuse(seq) === 'open' || again;
      }
    }
    if (refused.size > 0)
      refused.add(
        again ? 'The next undo tries that once more.' : 'The next undo goes further back.',
      );
    return {
      done: Array.from(done, ([said, subject]) => ({ said, subject })),
      refused: [...refused],
    };
  }

  /** Reverses a change, and those of the `earlier` ones that made room for it. */
  async #reverse(
    recorded: Recorded,
    earlier: Recorded[],
    signal?: AbortSignal,
  ): Promise<(Recorded & { said?: string })[]> {
    const { journal, operations, reserve, places } = this.#parts;
    const { seq, turn, change } = recorded;
    if (change.kind === 'irreversible')
      throw new Error(`This can't be reversed: ${change.summary}.`);
    const reversal = isFileChange(change)
      ? await reversalOf(change, places, signal)
      : {
          parts: [],
          said: change.kind === 'state' ? await this.#states.reverse(change) : undefined,
        };
    const together = [{ ...recorded, ...reversal }];
    if (!isFileChange(change) || reversal.parts.length === 0) {
      // If this can't be stored, the next undo finds the change already reversed.
      attempt(() => {
        reserve.spendOn(journal.settle.bind(journal, seq));
      });
      return together;
    }
    for (const before of earlier) {
      const room = await roomMadeFor(change, before.change, places, signal);
      if (!room) break;
      together.push({ ...before, ...room });
    }
    const [parts, undoes] = [together.flatMap((one) => one.parts), together.map((one) => one.seq)];
    await operations.run({ turn, parts, undoes, signal });
    return together;
  }
}

function subjectOf(change: Change, { workspace }: Places): string {
  if (isFileChange(change)) {
    const [path = ''] = pathsOf(change);
    return plainNameOf(path, workspace) ?? basename(path);
  }
  return change.kind === 'state' ? `the ${change.of}` : 'the change';
}
