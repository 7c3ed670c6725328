import { randomUUID } from 'node:crypto';
import { isDeepStrictEqual } from 'node:util';
import { throwIfBug } from 'agent-harness';
import { z } from 'zod';
import type { Intent, Intents } from '../../store/intents.ts';
import type { Change, Journal } from '../../store/journal.ts';

/** A state can be read and set again. Its values must survive being stored as JSON. */
export interface State<T> {
  /** After a crash, what is read is taken for the edit's result, though others may have changed it meanwhile. */
  read(key: string, isAfterCrash?: boolean): T | Promise<T>;
  write(key: string, value: T): unknown;
  /** A state that goes back by itself, as a timer does when it ends, has this so that Undo is then no longer offered. */
  readAtOnce?(key: string): T;
  /** Says what else happens when the edit is undone, such as a message to other people. The user is then asked first. */
  warning?(key: string): string | undefined;
}

export interface Edit<T> {
  turn: string;
  key?: string;
  /** The user is told this after the edit is undone. */
  undone: string;
  to: T;
}

type StateIntent = Extract<Intent, { kind: 'state' }>;

const asJson = (value: unknown): z.core.util.JSONType =>
  z.json().parse(JSON.parse(JSON.stringify(value ?? null)));

/** Records and reverses changes to things other than files, such as timers and the volume. */
export class States {
  readonly #journal: Journal;
  readonly #intents: Intents;
  readonly #states = new Map<string, State<unknown>>();

  constructor(journal: Journal, intents: Intents) {
    this.#journal = journal;
    this.#intents = intents;
  }

  /** Gives a function that changes the state so that it can be undone. The name is stored, so never rename it. */
  track<T>(name: string, state: State<T>): (edit: Edit<T>) => Promise<void> {
    this.#states.set(name, state);
    return async ({ turn, key = '', undone, to }) => {
      const [id, before] = [randomUUID(), asJson(await state.read(key))];
      const intent: StateIntent = { kind: 'state', turn, of: name, key, summary: undone, before };
      using _ = this.#intents.hold(id);
      this.#intents.set(id, intent);
      let wasSet = false;
      try {
        await state.write(key, to);
        wasSet = true;
      } finally {
        // If the disk has no room for the record, the stored intent stays and serves as the record.
        await this.finish(id, intent, wasSet).catch(throwIfBug);
      }
    };
  }

  /** Records the change if it took effect. After a crash, nobody knows whether it `wasSet`. */
  async finish(id: string, { turn, ...change }: StateIntent, wasSet?: boolean): Promise<void> {
    const after = asJson(await this.#states.get(change.of)?.read(change.key, wasSet === undefined));
    this.#intents.set(id, undefined, () => {
      if (!isDeepStrictEqual(after, change.before))
        this.#journal.record(turn, { ...change, after });
      else if (wasSet) this.#journal.record(turn, { kind: 'nothing' });
    });
  }

  /** This is quick, and gives false for a state that can't be read at once. */
  isBackAlready(change: Change): boolean {
    if (change.kind !== 'state') return false;
    const state = this.#states.get(change.of);
    if (!state?.readAtOnce) return false;
    return isDeepStrictEqual(asJson(state.readAtOnce(change.key)), change.before);
  }

  warningFor(change: Change): string | undefined {
    return change.kind === 'state' ? this.#states.get(change.of)?.warning?.(change.key) : undefined;
  }

  /** Gives a sentence about what it did, or undefined if the change was already reversed. */
  async reverse(change: Extract<Change, { kind: 'state' }>): Promise<string | undefined> {
    const state = this.#states.get(change.of);
    const now = asJson(await state?.read(change.key));
    if (isDeepStrictEqual(now, change.before)) return undefined;
    if (!state || !isDeepStrictEqual(now, change.after))
      throw new Error(`The ${change.of} has changed since.`);
    await state.write(change.key, change.before);
    return change.summary;
  }
}
