import { existsSync } from 'node:fs';
import { mkdir, rename } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { AssistantEvent } from '../../protocol/events.ts';
import { Problem } from '../../system/errors.ts';
import { tryLock, type FileLock } from '../../system/file-lock.ts';
import type { CatalogueEntry, ModelKind } from './catalogue.ts';
import { download, Refused } from './download.ts';

export type ModelNews = Extract<AssistantEvent, { type: 'notice' | 'progress' }>;

export interface ModelStoreParts {
  catalogue: readonly CatalogueEntry[];
  /** Searched in order. Downloads go to the first. */
  folders: [string, ...string[]];
  hub: string;
  /** Makes the downloaded files ready for their engine. */
  convert: (entry: CatalogueEntry, folder: string) => Promise<void>;
  tell: (news: ModelNews) => void;
}

const PROGRESS_MS = 200;

/** The models on disk. A folder gets its model's name only once it is whole. */
export class ModelStore {
  readonly #parts: ModelStoreParts;
  readonly #installing = new Map<string, Promise<string>>();

  constructor(parts: ModelStoreParts) {
    this.#parts = parts;
  }

  /** The folder of the chosen model or, with no choice, of the best that can be had. */
  async ensure(kind: ModelKind, chosen?: string): Promise<string> {
    const ofKind = this.#parts.catalogue.filter((entry) => entry.kind === kind);
    const entries = ofKind.filter(({ id }) => chosen === undefined || id === chosen);
    if (entries.length === 0) {
      const known = ofKind.map(({ id }) => id).join(', ');
      throw new Problem(`There is no ${kind} named ${String(chosen)}. Choose one of ${known}.`);
    }
    const installed = entries.map((entry) => this.find(entry)).find(Boolean);
    if (installed) return installed;
    for (const entry of entries) {
      try {
        return await this.install(entry);
      } catch (error) {
        if (!(error instanceof Refused)) throw error;
        const text = `${entry.id} can't be downloaded: ${error.message}.`;
        this.#parts.tell({ type: 'notice', level: 'info', text });
      }
    }
    throw new Problem(`No ${kind} could be downloaded. Set HF_ENDPOINT to a mirror that has one.`);
  }

  find({ id }: CatalogueEntry): string | undefined {
    return this.#parts.folders.map((folder) => join(folder, id)).find((path) => existsSync(path));
  }

  install(entry: CatalogueEntry): Promise<string> {
    const running =
      this.#installing.get(entry.id) ??
      this.#install(entry).finally(() => this.#installing.delete(entry.id));
    this.#installing.set(entry.id, running);
    return running;
  }

  async #install(entry: CatalogueEntry): Promise<string> {
    const folder = join(this.#parts.folders[0], entry.id);
    await mkdir(this.#parts.folders[0], { recursive: true });
    let lock: FileLock | undefined;
    // Another Jarvis process may be fetching the same model.
    while (!(lock = tryLock(`${folder}.lock`))) await sleep(PROGRESS_MS);
    try {
      const installed = this.find(entry);
      if (installed) return installed;
      const draft = `${folder}.partial`;
      await mkdir(draft, { recursive: true });
      await this.#download(entry, draft);
      await this.#parts.convert(entry, draft);
      await rename(draft, folder);
      return folder;
    } finally {
      lock.release();
    }
  }

  async #download({ id, repository, files }: CatalogueEntry, folder: string): Promise<void> {
    const total = files.reduce((sum, { bytes }) => sum + bytes, 0);
    let earlier = 0;
    let toldAt = 0;
    const onBytes = (bytes: number): void => {
      const done = earlier + bytes;
      if (Date.now() - toldAt < PROGRESS_MS && done < total) return;
      toldAt = Date.now();
      this.#parts.tell({ type: 'progress', label: id, done, total });
    };
    for (const file of files) {
      const url = `${this.#parts.hub}/${repository}/resolve/main/${file.path}`;
      await download(url, join(folder, file.name), file, onBytes);
      earlier += file.bytes;
    }
  }
}
