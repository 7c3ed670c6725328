import { lstat, readdir, readFile } from 'node:fs/promises';
import { join, relative } from 'node:path';
import type { Action, Tool } from 'agent-harness';
import { unlessMissing } from '../../lib/errors.ts';

/** Records what a run did to one file. */
export interface OwnChange {
  /** The file was at this path before the run. One that the run created has no origin. */
  origin: string | undefined;
  edits: { before: Buffer; after: Buffer }[];
}

/** Tracks what a run's tools have changed in its folder, to keep it apart from the user's own changes. */
export class OwnChanges {
  /** The keys are paths relative to the folder. */
  readonly files = new Map<string, OwnChange>();
  readonly #folder: string;

  constructor(folder: string) {
    this.#folder = folder;
  }

  watching(tool: Tool): Tool {
    return {
      ...tool,
      prepare: async (input, history, turn) => {
        const action = await tool.prepare(input, history, turn);
        return { ...action, run: (run) => this.#record(action, () => action.run(run)) };
      },
    };
  }

  async #record<T>({ effects }: Action, work: () => Promise<T>): Promise<T> {
    const written = effects.find((effect) => effect.kind === 'write');
    if (written?.kind !== 'write') return work();
    const { path, from, copies } = written;
    if (from !== undefined) {
      const result = await work();
      for (const name of await filesAt(path)) {
        if (copies) await this.#copied(join(path, name));
        else this.#moved(join(from, name), join(path, name));
      }
      return result;
    }
    // The user may edit during the run, so the file is read around each call and not once at the start.
    const before = await readFile(path).catch(unlessMissing);
    const result = await work();
    const after = await readFile(path);
    if (before?.equals(after)) return result;
    const name = relative(this.#folder, path);
    const { origin, edits } = this.files.get(name) ?? { origin: before && name, edits: [] };
    this.files.set(name, { origin, edits: [...edits, { before: before ?? Buffer.of(), after }] });
    return result;
  }

  async #copied(path: string): Promise<void> {
    // Reading a link would give what it leads to, which may be outside the folder.
    if (!(await lstat(path)).isFile()) return;
    const edits = [{ before: Buffer.of(), after: await readFile(path) }];
    this.files.set(relative(this.#folder, path), { origin: undefined, edits });
  }

  #moved(from: string, to: string): void {
    const name = relative(this.#folder, from);
    const change = this.files.get(name) ?? { origin: name, edits: [] };
    this.files.delete(name);
    this.files.set(relative(this.#folder, to), change);
  }
}

/** Lists the files under a folder. For a plain file, it gives one empty name. */
async function filesAt(path: string): Promise<string[]> {
  if (!(await lstat(path)).isDirectory()) return [''];
  return (await readdir(path, { recursive: true, withFileTypes: true }))
    .filter((entry) => !entry.isDirectory())
    .map((entry) => relative(path, join(entry.parentPath, entry.name)));
}
