import { isDeepStrictEqual } from 'node:util';
import { changesThings, type Effect, type Tool } from 'agent-harness';
import { z } from 'zod';
import type { Change, Journal, Recorded } from '../store/journal.ts';
import { explain } from '../system/errors.ts';
import { tilde, type Places } from '../system/places.ts';
import { pathsOf, reverseFile } from './files.ts';

/** Something that can be read and set again. Its values must survive JSON. */
export interface State<T> {
  read(key: string): T | Promise<T>;
  write(key: string, value: T): unknown;
}

export interface Edit<T> {
  turn: string;
  key?: string;
  /** What undoing it says that it did. */
  undone: string;
  to: T;
}

export interface UndoPlan {
  /** The turn that is reversed. */
  turn: string;
  summary: string;
  effects: Effect[];
  run(signal: AbortSignal): Promise<{ done: string[]; refused: string[] }>;
}

const asJson = (value: unknown): z.core.util.JSONType =>
  z.json().parse(JSON.parse(JSON.stringify(value ?? null)));

/** Reverses turns, the latest first. */
export class Undo {
  readonly #journal: Journal;
  readonly #places: Places;
  readonly #states = new Map<string, State<unknown>>();

  constructor(journal: Journal, places: Places) {
    this.#journal = journal;
    this.#places = places;
  }

  /** Gives the function with which to change a state so that it can be undone. The name is stored, so it must stay. */
  track<T>(name: string, state: State<T>): (edit: Edit<T>) => Promise<void> {
    this.#states.set(name, state);
    return async ({ turn, key = '', undone, to }) => {
      const before = asJson(await state.read(key));
      await state.write(key, to);
      const after = asJson(await state.read(key));
      const seq = this.#journal.record(turn, {
        kind: 'state',
        of: name,
        key,
        summary: undone,
        before,
        after,
      });
      if (isDeepStrictEqual(before, after)) this.#journal.settle(seq);
    };
  }

  /** Notes each call that changed something and left no way back, so that "undo that" doesn't reach past it. */
  watching<T extends Tool>(tool: T): T {
    if (!changesThings(tool.permission) || tool.name === 'undo') return tool;
    const prepare: Tool['prepare'] = async (input, history) => {
      const action = await tool.prepare(input, history);
      const runs = action.effects.some(({ kind }) => kind === 'command');
      return {
        ...action,
        run: async (run) => {
          const note = (): number =>
            this.#journal.record(run.turn, { kind: 'irreversible', summary: action.summary });
          // A command that fails or is cut off has still run.
          if (runs) note();
          const { count } = this.#journal;
          const output = await action.run(run);
          if (!runs && !action.undoable && this.#journal.count === count) note();
          return output;
        },
      };
    };
    return { ...tool, prepare };
  }

  canReverse(turn: string): boolean {
    return this.#journal.open(turn).some(({ change }) => change.kind !== 'irreversible');
  }

  /** Absent when nothing is left to undo. */
  plan(): UndoPlan | undefined {
    const changes = this.#journal.open();
    const [last] = changes;
    if (!last) return undefined;
    const paths = changes.flatMap(({ change }) =>
      change.kind === 'state' || change.kind === 'irreversible' ? [] : pathsOf(change),
    );
    const shown = [...new Set(paths)].map((path) => tilde(path, this.#places.home));
    return {
      turn: last.turn,
      summary:
        paths.length > 0
          ? `the changes to ${shown.slice(0, 3).join(', ')}${shown.length > 3 ? ' and more' : ''}`
          : 'the last change',
      effects: [...new Set(paths)].map((path) => ({
        kind: 'write',
        path,
        version: null,
        restores: true,
      })),
      run: (signal) => this.#run(changes, signal),
    };
  }

  async #run(changes: Recorded[], signal: AbortSignal): ReturnType<UndoPlan['run']> {
    const [done, refused] = [new Set<string>(), new Set<string>()];
    let again = false;
    for (const { seq, change } of changes) {
      signal.throwIfAborted();
      try {
        const said = await this.#reverse(change);
        if (said) done.add(said);
        this.#journal.settle(seq);
      } catch (error) {
        refused.add(explain(error));
        if (change.kind === 'irreversible') this.#journal.settle(seq);
        else again = this.#journal.refuse(seq) === 'open' || again;
      }
    }
    if (refused.size > 0)
      refused.add(
        again ? 'The next undo tries that once more.' : 'The next undo goes further back.',
      );
    return { done: [...done], refused: [...refused] };
  }

  async #reverse(change: Change): Promise<string | undefined> {
    if (change.kind === 'irreversible')
      throw new Error(`This can't be reversed: ${change.summary}.`);
    if (change.kind !== 'state') return reverseFile(change, this.#places);
    const state = this.#states.get(change.of);
    const now = asJson(await state?.read(change.key));
    if (isDeepStrictEqual(now, change.before)) return undefined;
    if (!state || !isDeepStrictEqual(now, change.after))
      throw new Error(`The ${change.of} has changed since.`);
    await state.write(change.key, change.before);
    return change.summary;
  }
}
