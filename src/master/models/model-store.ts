import { existsSync } from 'node:fs';
import { rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { Exit, explain, Problem } from '../../lib/errors.ts';
import { Refused } from './download.ts';
import type { CatalogueEntry, ModelKind } from '../../settings/catalogue/entry.ts';
import { install, type InstallerParts } from './installer.ts';
import { looksWhole } from './receipt.ts';

export interface ModelStoreParts extends InstallerParts {
  catalogue: readonly CatalogueEntry[];
  /** Searched in order. Downloads go to the first. */
  folders: [string, ...string[]];
  /** A hub's address or a local folder. */
  source: () => string;
  /** The machine's memory. */
  gigabytes: number;
}

export interface Installed {
  entry: CatalogueEntry;
  folder: string;
}

/** The models on disk, and the choice among them. */
export class ModelStore {
  readonly #parts: ModelStoreParts;
  readonly #installing = new Map<string, Promise<Installed>>();

  constructor(parts: ModelStoreParts) {
    this.#parts = parts;
  }

  named(id: string, kind?: ModelKind): CatalogueEntry {
    const entries = this.#parts.catalogue.filter((entry) => entry.kind === (kind ?? entry.kind));
    const found = entries.find((entry) => entry.id.toLowerCase() === id.toLowerCase());
    if (found) return found;
    throw new Problem(
      `The catalogue has no ${kind ?? 'model'} named ${id}. "jarvis models" lists it.`,
      Exit.usage,
    );
  }

  /** The chosen model or, with no choice, the best for this machine and language that can be had. */
  async ensure(
    kind: ModelKind,
    chosen?: string,
    language = 'en',
    quick = false,
  ): Promise<Installed> {
    if (chosen !== undefined) return this.install(this.named(chosen, kind));
    const fitting = this.#fitting(kind, language).filter((entry) => !quick || entry.quick);
    // Asking again at each start would cost a request, and would fail offline.
    const hopeful = fitting.filter((entry) => this.find(entry) ?? !this.#wasRefused(entry));
    const entries = hopeful.length > 0 ? hopeful : fitting;
    for (const entry of entries) {
      try {
        return await this.install(entry);
      } catch (error) {
        const refused = error instanceof Refused;
        if (!refused && !entries.some((other) => this.find(other))) throw error;
        if (refused) await writeFile(`${this.#own(entry)}.refused`, '');
        this.#parts.tell({ type: 'notice', level: 'info', text: explain(error) });
      }
    }
    throw new Problem(
      `No ${kind} model could be downloaded. Set "model_source" to a mirror or a folder that has one.`,
    );
  }

  has(kind: ModelKind, chosen: string | undefined, language: string): boolean {
    return (chosen === undefined ? this.#fitting(kind, language) : [this.named(chosen, kind)]).some(
      (entry) => this.find(entry),
    );
  }

  find(entry: CatalogueEntry): string | undefined {
    return this.#parts.folders.map((folder) => join(folder, entry.id)).find(looksWhole);
  }

  /** Where its files are, whole or not. */
  locate(entry: CatalogueEntry): string | undefined {
    return this.#parts.folders
      .map((folder) => join(folder, entry.id))
      .find((path) => existsSync(path));
  }

  install(entry: CatalogueEntry, source = this.#parts.source()): Promise<Installed> {
    const folder = this.find(entry);
    if (folder) return Promise.resolve({ entry, folder });
    const running =
      this.#installing.get(entry.id) ??
      this.#install(entry, source).finally(() => this.#installing.delete(entry.id));
    this.#installing.set(entry.id, running);
    return running;
  }

  async remove(entry: CatalogueEntry): Promise<void> {
    const folder = this.#own(entry);
    for (const path of [folder, `${folder}.partial`])
      await rm(path, { recursive: true, force: true });
  }

  async #install(entry: CatalogueEntry, source: string): Promise<Installed> {
    const folder = this.#own(entry);
    if (existsSync(folder)) {
      this.#parts.tell({
        type: 'notice',
        level: 'info',
        text: `${entry.id} is incomplete, so I am fetching it again.`,
      });
    }
    await install(entry, source, folder, this.#parts).catch((error: unknown) => {
      throw error instanceof Refused
        ? new Refused(`${entry.id} can't be downloaded: ${error.message}.`)
        : error;
    });
    return { entry, folder };
  }

  /** A language with no voice of its own is spoken by an English one, with an accent. */
  #fitting(kind: ModelKind, language: string): CatalogueEntry[] {
    const { catalogue, gigabytes } = this.#parts;
    const entries = catalogue.filter(
      (entry) => entry.kind === kind && (entry.gigabytes ?? 0) <= gigabytes,
    );
    const speaking = (wanted: string): CatalogueEntry[] =>
      entries.filter((entry) => (entry.language ?? wanted) === wanted);
    return [...new Set([...speaking(language), ...speaking('en')])];
  }

  #wasRefused({ id }: CatalogueEntry): boolean {
    return this.#parts.folders.some((folder) => existsSync(join(folder, `${id}.refused`)));
  }

  #own({ id }: CatalogueEntry): string {
    return join(this.#parts.folders[0], id);
  }
}
