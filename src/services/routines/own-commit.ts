import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Git } from '../../lib/processes/git.ts';
import type { OwnChange } from './own-changes.ts';
import { replayEdit } from './replay-edit.ts';

interface Blob {
  mode: string;
  id: string;
}

/** The keys are paths, and an `undefined` value removes the file. */
type Blobs = Map<string, Blob | undefined>;

/**
 * Builds a commit of a run's own changes in a separate index. It uses git's low-level commands, which start no hook,
 * editor or signer.
 */
export class OwnCommit implements AsyncDisposable {
  readonly #git: Git;
  readonly #scratch: string;
  readonly #changes: Map<string, OwnChange>;
  /** This is empty when the repository has no commit yet. */
  readonly #parent: string;
  /** The draft index starts as the last commit, and gets only the run's changes. */
  readonly #draft: Git;

  private constructor(git: Git, scratch: string, changes: Map<string, OwnChange>, parent: string) {
    this.#git = git;
    this.#scratch = scratch;
    this.#changes = changes;
    this.#parent = parent;
    this.#draft = git.withIndex(join(scratch, 'index'));
  }

  /** Throws when a change can't be separated from the user's. */
  static async prepare(git: Git, changes: Map<string, OwnChange>): Promise<OwnCommit> {
    const parent = await quietly(git, 'rev-parse', '--verify', 'HEAD');
    const scratch = await mkdtemp(join(tmpdir(), 'jarvis-commit-'));
    const commit = new OwnCommit(git, scratch, changes, parent);
    try {
      await commit.#draft.run('read-tree', parent || '--empty');
      await store(commit.#draft, await commit.#applyTo(await blobsIn(commit.#draft)));
      return commit;
    } catch (error) {
      await commit[Symbol.asyncDispose]();
      throw error;
    }
  }

  diff(...options: string[]): Promise<string> {
    return this.#draft.run('diff', '--cached', ...options);
  }

  /** Gives the id of the commit. */
  async make(message: string): Promise<string> {
    const [git, parent] = [this.#git, this.#parent];
    const isMerging = await quietly(git, 'rev-parse', '--quiet', '--verify', 'MERGE_HEAD');
    if (isMerging || (await git.list('ls-files', '--unmerged')).length > 0)
      throw new Error('A merge is under way, which the user must finish.');
    if ((await this.diff('--name-only')) === '') throw new Error('Nothing is staged.');
    const author =
      (await quietly(git, 'config', 'user.email')) && (await quietly(git, 'config', 'user.name'))
        ? []
        : ['-c', 'user.name=Jarvis', '-c', 'user.email=jarvis@localhost'];
    const tree = (await this.#draft.run('write-tree')).trim();
    const parents = parent ? ['-p', parent] : [];
    const made = (
      await git.run(...author, 'commit-tree', '--no-gpg-sign', ...parents, '-m', message, tree)
    ).trim();

    // The user's index gets the same changes, or their next commit would take them back.
    const staged = await blobsIn(git);
    const updates = await this.#applyTo(staged);
    await store(git, updates);
    try {
      await git.run(...author, 'update-ref', '-m', 'commit: by a routine', 'HEAD', made, parent);
    } catch (error) {
      await store(git, new Map(updates.keys().map((path) => [path, staged.get(path)])));
      throw error;
    }
    return made;
  }

  [Symbol.asyncDispose](): Promise<void> {
    return rm(this.#scratch, { recursive: true, force: true });
  }

  /** Applies the run's changes to these files, and gives the entries that changed. */
  async #applyTo(files: Blobs): Promise<Blobs> {
    const updates: Blobs = new Map();
    for (const { origin } of this.#changes.values()) if (origin) updates.set(origin, undefined);
    for (const [path, { origin, edits }] of this.#changes) {
      const start = origin === undefined ? undefined : files.get(origin);
      // A file that only the user has added stays theirs, wherever the run has moved it.
      if (origin && !start && edits.length === 0) continue;
      if (origin ? !start : files.has(path) && !updates.has(path)) throw entangled(path);
      updates.set(path, edits.length === 0 ? start : await this.#edited(path, start, edits));
    }
    return updates;
  }

  async #edited(path: string, start: Blob | undefined, edits: OwnChange['edits']): Promise<Blob> {
    const read = (id: string): Promise<Buffer> => this.#git.bytes('cat-file', 'blob', id);
    // Git may store a file with other line endings than it has on disk.
    const asStored = async (bytes: Buffer): Promise<Buffer> =>
      bytes.includes('\r\n') && !content?.includes('\r\n')
        ? read(await this.#hash(bytes, `--path=${path}`))
        : bytes;
    let content: Buffer | undefined = start ? await read(start.id) : Buffer.of();
    for (const { before, after } of edits) {
      content = replayEdit(await asStored(before), await asStored(after), content);
      if (!content) throw entangled(path);
    }
    return { mode: start?.mode ?? '100644', id: await this.#hash(content, '--no-filters') };
  }

  async #hash(bytes: Buffer, option: string): Promise<string> {
    const file = join(this.#scratch, 'content');
    await writeFile(file, bytes);
    return (await this.#git.run('hash-object', '-w', option, '--', file)).trim();
  }
}

const entangled = (path: string): Error =>
  new Error(
    `Your change to ${path} can't be parted from work that the user hasn't committed. Leave that file out, and tell the user.`,
  );

const quietly = (git: Git, ...args: string[]): Promise<string> =>
  git.run(...args).then(
    (text) => text.trim(),
    () => '',
  );

async function blobsIn(git: Git): Promise<Blobs> {
  const lines = (await git.bytes('ls-files', '--stage', '-z'))
    .toString()
    .split('\0')
    .filter(Boolean);
  return new Map(
    lines.map((line) => {
      const [mode = '', id = ''] = line.split(' ');
      return [line.slice(line.indexOf('\t') + 1), { mode, id }];
    }),
  );
}

/** Uses one command, so that the index changes wholly or not at all. */
async function store(git: Git, updates: Blobs): Promise<void> {
  const added = [...updates].flatMap(([path, blob]) =>
    blob ? ['--cacheinfo', `${blob.mode},${blob.id},${path}`] : [],
  );
  const removed = [...updates.keys()].filter((path) => !updates.get(path));
  await git.run('update-index', '--add', '--replace', ...added, '--force-remove', '--', ...removed);
}
