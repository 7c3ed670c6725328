import { randomUUID } from 'node:crypto';
import { mkdir, readFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { quote } from 'shell-quote';
import { Problem, unlessMissing } from '../lib/errors.ts';
import {
  copying,
  creating,
  missingFolders,
  moving,
  replacing,
  writeNew,
  type Part,
} from '../lib/files/file-parts.ts';
import type { Places } from '../lib/places.ts';
import { onDisk } from '../lib/files/raw-names.ts';
import { trashing } from '../lib/files/trash.ts';
import { isThere, sha256Of } from '../lib/files/trees.ts';
import { HOUSEKEEPING, type Change, type Journal } from './journal.ts';
import type { Operations } from './operations.ts';
import { isLackOfSpace, type Reserve } from './reserve.ts';
import { undoCopyOf } from './undo-copy.ts';

/** Holds some parts of an operation, with the changes that the journal records for them. */
interface Planned {
  parts: Part[];
  changes: Change[];
}

/** Changes the user's files so that nothing is lost, and records what it takes to reverse each change. */
export class FileJournal {
  readonly #journal: Journal;
  readonly #operations: Operations;
  readonly #reserve: Reserve;
  readonly #places: Pick<Places, 'undo' | 'trash'>;

  constructor(
    journal: Journal,
    operations: Operations,
    reserve: Reserve,
    places: Pick<Places, 'undo' | 'trash'>,
  ) {
    this.#journal = journal;
    this.#operations = operations;
    this.#reserve = reserve;
    this.#places = places;
  }

  async write(turn: string, path: string, content: string | Uint8Array): Promise<void> {
    const before = await readFile(onDisk(path)).catch(unlessMissing);
    const written = { kind: 'write', path, sha256: sha256Of(content) } as const;
    if (!before) {
      const created = {
        parts: [creating(path, content)],
        changes: [{ ...written, earlier: null }],
      };
      return this.#run(turn, [await foldersFor(dirname(path)), created]);
    }
    const { undo } = this.#places;
    await mkdir(undo, { recursive: true, mode: 0o700 });
    const [earlier, { bytes, gaps }] = [randomUUID(), undoCopyOf(before, Buffer.from(content))];
    const copy = join(undo, earlier);
    const keep: Part = { kept: [copy], stage: () => writeNew(copy, bytes, 0o600).then(() => []) };
    return this.#run(turn, [
      {
        parts: [keep, replacing(path, before, content, undo)],
        changes: [{ ...written, earlier, gaps, earlierSha256: sha256Of(before) }],
      },
    ]);
  }

  /** Replaces a file's content as carefully as `write`, but keeps no trace of what was there. */
  async erase(path: string, content: Uint8Array): Promise<void> {
    const { undo } = this.#places;
    await mkdir(undo, { recursive: true, mode: 0o700 });
    const part = replacing(path, await readFile(onDisk(path)), content, undo);
    await this.#operations.run({ turn: HOUSEKEEPING, parts: [part] });
  }

  async move(turn: string, from: string, to: string, signal: AbortSignal): Promise<void> {
    const moved: Planned = {
      parts: [moving(from, to, signal)],
      changes: [{ kind: 'move', from, to }],
    };
    await this.#run(turn, [await this.#roomAt(to, signal), moved], signal);
  }

  async copy(turn: string, from: string, to: string, signal: AbortSignal): Promise<void> {
    const change: Change = { kind: 'copy', from, to, signature: '' };
    const part = copying(from, to, signal, (signature) => (change.signature = signature));
    await this.#run(
      turn,
      [await this.#roomAt(to, signal), { parts: [part], changes: [change] }],
      signal,
    );
  }

  async makeFolder(turn: string, path: string): Promise<void> {
    const made: Planned = {
      parts: [{ folders: [path] }],
      changes: [{ kind: 'folder', path, asked: true }],
    };
    await this.#run(turn, [await foldersFor(dirname(path)), made]);
  }

  /** Gives whether the disk is full, which the trash does nothing about. */
  async trash(turn: string, path: string, signal: AbortSignal): Promise<{ diskIsFull: boolean }> {
    const work = async (): Promise<void> =>
      this.#run(turn, [await this.#trashing(path, signal)], signal);
    await this.#reserve.spendOnAsync(work).catch((error: unknown) => {
      if (!isLackOfSpace(error)) throw error;
      throw new Problem(
        `The disk is too full for this to go to the trash. Empty the trash, or delete it for good in a terminal with: rm -r -- ${quote([path])}`,
      );
    });
    return { diskIsFull: this.#reserve.isSpent };
  }

  /** Lists the undo copies of the files that `picks` picks. One may hold only the lines that its change removed. */
  copiesOf(picks: (path: string) => boolean): string[] {
    return this.#journal
      .ofKinds('write')
      .flatMap((change) =>
        change.kind === 'write' && change.earlier && picks(change.path)
          ? join(this.#places.undo, change.earlier)
          : [],
      );
  }

  async #roomAt(path: string, signal: AbortSignal): Promise<Planned> {
    return (await isThere(path)) ? this.#trashing(path, signal) : foldersFor(dirname(path));
  }

  async #trashing(path: string, signal: AbortSignal): Promise<Planned> {
    const { to, parts } = await trashing(path, this.#places.trash, signal);
    return { parts, changes: [{ kind: 'trash', path, to }] };
  }

  #run(turn: string, planned: Planned[], signal?: AbortSignal): Promise<void> {
    return this.#operations.run({
      turn,
      parts: planned.flatMap(({ parts }) => parts),
      changes: planned.flatMap(({ changes }) => changes),
      signal,
    });
  }
}

/** Undo removes these folders again if they are empty. */
async function foldersFor(folder: string): Promise<Planned> {
  const folders = await missingFolders(folder);
  return { parts: [{ folders }], changes: folders.map((path) => ({ kind: 'folder', path })) };
}
