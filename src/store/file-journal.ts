import { createHash, randomUUID } from 'node:crypto';
import { constants, copyFile, lstat, mkdir, open } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { writeAtomically } from '../system/atomic-write.ts';
import { unlessMissing } from '../system/errors.ts';
import type { Places } from '../system/places.ts';
import { move, moveToTrash } from '../system/trash.ts';
import type { Journal } from './journal.ts';

/** Changes the user's files so that nothing is lost, and records what it takes to reverse each change. */
export class FileJournal {
  readonly #journal: Journal;
  readonly #places: Pick<Places, 'undo' | 'trash'>;

  constructor(journal: Journal, places: Pick<Places, 'undo' | 'trash'>) {
    this.#journal = journal;
    this.#places = places;
  }

  async write(turn: string, path: string, content: string | Uint8Array): Promise<void> {
    await this.#makeFolders(turn, dirname(path));
    const earlier = await this.#keepCopy(path);
    const sha256 = createHash('sha256').update(content).digest('hex');
    this.#journal.record(turn, { kind: 'write', path, earlier, sha256 });
    await writeAtomically(path, content);
  }

  async move(turn: string, from: string, to: string, signal: AbortSignal): Promise<void> {
    await this.#makeFolders(turn, dirname(to));
    await move(from, to, async () => {
      signal.throwIfAborted();
      if (await lstat(to).catch(unlessMissing)) await this.trash(turn, to);
      this.#journal.record(turn, { kind: 'move', from, to });
    });
  }

  async trash(turn: string, path: string): Promise<void> {
    const to = await moveToTrash(path, this.#places.trash);
    this.#journal.record(turn, { kind: 'trash', path, to });
  }

  /** The undo copies of the files that `picks` picks. */
  copiesOf(picks: (path: string) => boolean): string[] {
    return this.#journal
      .ofKinds('write')
      .flatMap((change) =>
        change.kind === 'write' && change.earlier && picks(change.path)
          ? join(this.#places.undo, change.earlier)
          : [],
      );
  }

  /** Gives the copy's name in the undo folder, or null when there is no file yet. */
  async #keepCopy(path: string): Promise<string | null> {
    await mkdir(this.#places.undo, { recursive: true, mode: 0o700 });
    const name = randomUUID();
    const copy = join(this.#places.undo, name);
    await using file = await copyFile(path, copy, constants.COPYFILE_FICLONE).then(
      () => open(copy),
      unlessMissing,
    );
    await file?.sync();
    return file ? name : null;
  }

  /** Undo removes them again if they are empty. */
  async #makeFolders(turn: string, folder: string): Promise<void> {
    if (await lstat(folder).catch(unlessMissing)) return;
    await this.#makeFolders(turn, dirname(folder));
    await mkdir(folder, { recursive: true });
    this.#journal.record(turn, { kind: 'folder', path: folder });
  }
}
