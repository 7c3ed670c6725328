import { statfsSync, statSync, watch, type FSWatcher } from 'node:fs';
import { setImmediate as yieldToEventLoop } from 'node:timers/promises';
import { attempt } from '../../lib/errors.ts';
import { stampAt } from '../../lib/files/file-stamp.ts';
import { memoryFiles } from './memory-files.ts';

/**
 * These are the `statfs` numbers of local file systems. Elsewhere, as on NFS or FUSE, a file can
 * change without the kernel's knowing.
 */
const LOCAL = Object.values({
  ext4: 0xef53,
  btrfs: 0x9123683e,
  xfs: 0x58465342,
  zfs: 0x2fc12fc1,
  f2fs: 0xf2f52010,
  bcachefs: 0xca451a4e,
  tmpfs: 0x01021994,
  overlay: 0x794c7630,
});

/** Spares a look at each of thousands of notes, for as long as the kernel says that none has changed. */
export class NoteWatch {
  readonly #workspace: string;
  readonly #watchers: FSWatcher[] = [];
  /** Holds the paths that no watcher covers, each with its stamp at the last look. */
  readonly #unwatched = new Map<string, string | undefined>();
  #trusted = false;

  constructor(workspace: string) {
    this.#workspace = workspace;
  }

  /** Passes the files to `follow`, unless none has changed since it last got them. */
  async ifChanged(follow: (files: Map<string, string>) => Promise<void>): Promise<void> {
    if (await this.#isUnchanged()) return;
    this.forget();
    this.#trusted = true;
    try {
      await follow(
        memoryFiles(this.#workspace, {
          folder: this.#watch.bind(this),
          outside: (path) => this.#unwatched.set(path, stampIfAny(path)),
        }),
      );
    } catch (error) {
      this.forget();
      throw error;
    }
  }

  /** The next look is a full one. Nothing is watched until then. */
  forget(): void {
    this.#trusted = false;
    this.#unwatched.clear();
    for (const watcher of this.#watchers.splice(0)) watcher.close();
  }

  async #isUnchanged(): Promise<boolean> {
    // Between two of these the event loop polls, so a change that was made before now has been heard of.
    await yieldToEventLoop();
    await yieldToEventLoop();
    return (
      this.#trusted && [...this.#unwatched].every(([path, stamp]) => stampIfAny(path) === stamp)
    );
  }

  #watch(folder: string): void {
    if (!attempt(() => statSync(folder).isDirectory())) return;
    const forget = this.forget.bind(this);
    const watcher = attempt(
      () =>
        LOCAL.includes(statfsSync(folder).type) &&
        watch(folder, { persistent: false }, forget).on('error', forget),
    );
    if (watcher) this.#watchers.push(watcher);
    else this.#trusted = false;
  }
}

/** A link may lead in a circle, or where it isn't allowed. */
const stampIfAny = (path: string): string | undefined => attempt(() => stampAt(path));
