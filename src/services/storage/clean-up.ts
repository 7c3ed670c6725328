import { readdir, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { setImmediate as yieldToEventLoop } from 'node:timers/promises';
import pLimit from 'p-limit';
import { attempt, unlessMissing } from '../../lib/errors.ts';
import type { Log } from '../../lib/log.ts';
import type { Places } from '../../lib/places.ts';
import type { CleanUpEnding } from '../../protocol/window/storage.ts';
import type { SettingsFile } from '../../settings/settings-file.ts';
import type { Conversations } from '../../store/conversations.ts';
import type { Db } from '../../store/db.ts';
import type { Facts } from '../../store/facts.ts';
import { shrink } from '../../store/free-space.ts';
import { OldRecords } from '../../store/old-records.ts';
import type { IndexDb } from '../memory/index-db.ts';
import { bytesOf } from './space.ts';

const DAY_MS = 86_400_000;
const RUNS_EVERY_MS = DAY_MS / 4;
/** Work that ends in the background, or a day that passes, tells nobody. So it looks this often for whether a run is due. */
const LOOKS_EVERY_MS = 600_000;
/** Rewriting a database of this size pauses Jarvis for a few tenths of a second. */
const QUICKLY_REWRITTEN_BYTES = 40_000_000;

export interface CleanUpParts {
  db: Db;
  index: Pick<IndexDb, 'pruneBefore' | 'shrink'>;
  conversations: Pick<Conversations, 'delete' | 'has'>;
  facts: Facts;
  settings: SettingsFile;
  places: Pick<Places, 'undo'>;
  /** Tells whether a turn, a job or a routine is running. */
  isBusy: () => boolean;
  log: Log;
}

const daysAgo = (days: number): number => Date.now() - days * DAY_MS;

/**
 * Removes the history and the undo copies that are older than the user chose to keep. It works in short steps, and
 * stops between two of them as soon as Jarvis has anything else to do. The next run does the rest.
 */
export class CleanUp implements Disposable {
  readonly #parts: CleanUpParts;
  readonly #old: OldRecords;
  readonly #oneAtATime = pLimit(1);
  #finished = { at: -Infinity, settings: '' };
  #timer: NodeJS.Timeout | undefined;
  #isClosed = false;

  constructor(parts: CleanUpParts) {
    this.#parts = parts;
    this.#old = new OldRecords(parts.db, parts.conversations);
  }

  countHistory(days: number): { conversations: number; calls: number } {
    return this.#old.count(daysAgo(days));
  }

  async countUndoCopies(days: number): Promise<{ copies: number; bytes: number }> {
    let [copies, bytes] = [0, 0];
    for await (const paths of this.#undoCopies(daysAgo(days))) {
      copies += paths.length;
      bytes += await bytesOf(paths);
      await yieldToEventLoop();
    }
    return { copies, bytes };
  }

  run(): Promise<CleanUpEnding> {
    return this.#oneAtATime(() => this.#run());
  }

  /** Runs now if a run is due, and from now on whenever one is. */
  runWhenDue(): void {
    const { settings, log } = this.#parts;
    if (this.#isClosed) return;
    this.#timer ??= setInterval(this.runWhenDue.bind(this), LOOKS_EVERY_MS).unref();
    const chosen = JSON.stringify(settings.current.storage);
    const isDue =
      Date.now() - this.#finished.at > RUNS_EVERY_MS || this.#finished.settings !== chosen;
    if (!isDue || this.#oneAtATime.activeCount > 0) return;
    this.run().catch((error: unknown) => {
      // It would most likely fail again after the next turn.
      this.#finished = { at: Date.now(), settings: chosen };
      log.warn({ err: error }, 'the clean-up failed');
    });
  }

  /** Shrinks the files that were too large to rewrite while Jarvis ran. Call it before Jarvis takes requests. */
  shrinkAtStart(): void {
    const { facts } = this.#parts;
    // A disk with no room for the rewrite is no reason not to start, or to try at every start.
    attempt(() => {
      if (facts.get('shrink') === undefined) return;
      facts.clear('shrink');
      this.#shrink(Infinity);
    });
  }

  [Symbol.dispose](): void {
    this.#isClosed = true;
    clearInterval(this.#timer);
  }

  async #run(): Promise<CleanUpEnding> {
    const { settings, facts, isBusy } = this.#parts;
    const { storage } = await settings.load();
    const chosen = JSON.stringify(storage);
    // The user may take the choice back while a long run is under way.
    const mustStop = (): boolean =>
      this.#isClosed || isBusy() || JSON.stringify(settings.current.storage) !== chosen;
    const steps = this.#steps(storage.keep_history_days, storage.keep_undo_days);
    do {
      await yieldToEventLoop();
      if (mustStop()) return 'postponed';
    } while (!(await steps.next()).done);
    this.#finished = { at: Date.now(), settings: chosen };
    return facts.get('shrink') === undefined ? 'done' : 'shrinks at next start';
  }

  async *#steps(historyDays?: number, undoDays?: number): AsyncGenerator<void> {
    const { facts, index, conversations } = this.#parts;
    if (undoDays !== undefined)
      for await (const paths of this.#undoCopies(daysAgo(undoDays))) {
        await Promise.all(paths.map((path) => rm(path, { force: true })));
        yield;
      }
    if (historyDays !== undefined) {
      const before = daysAgo(historyDays);
      // With this, the traces of what was deleted still go if the run is cut off and the setting is then changed.
      facts.set('cleaning', String(Math.max(before, Number(facts.get('cleaning') ?? before))));
      yield* this.#old.deleteConversations(before);
    }
    const unfinished = facts.get('cleaning');
    if (unfinished !== undefined) {
      yield* this.#old.deleteLogs(Number(unfinished));
      yield* index.pruneBefore(Number(unfinished), (message) => conversations.has(message));
      if (!this.#shrink(QUICKLY_REWRITTEN_BYTES)) facts.set('shrink', 'yes');
      facts.clear('cleaning');
    }
  }

  #shrink(maxKeptBytes: number): boolean {
    const { db, index } = this.#parts;
    return [shrink(db, maxKeptBytes), index.shrink(maxKeptBytes)].every(Boolean);
  }

  /** The folder also holds what a crash may need for its recovery, so only the files that the journal names count. */
  async *#undoCopies(before: number): AsyncGenerator<string[]> {
    const { undo } = this.#parts.places;
    const present = new Set(await readdir(undo).catch(unlessMissing));
    for (const names of this.#old.undoCopies(before))
      yield names.filter((name) => present.has(name)).map((name) => join(undo, name));
  }
}
