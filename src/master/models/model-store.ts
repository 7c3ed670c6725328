import { existsSync } from 'node:fs';
import { rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { Exit, explain, Problem } from '../../lib/errors.ts';
import { DownloadRefused } from './download.ts';
import type { CatalogueEntry, ModelKind } from '../../settings/catalogue/entry.ts';
import { addMissingFiles, install, type InstallerParts } from './installer.ts';
import { looksWhole, missingFiles } from './receipt.ts';

export interface ModelStoreParts extends InstallerParts {
  catalogue: readonly CatalogueEntry[];
  /** The folders are searched in order, and new models go to the first. */
  folders: [string, ...string[]];
  /** Gives a hub's address or a local folder. */
  source: () => string;
  /** The machine's memory decides which models fit. */
  gigabytes: number;
}

export interface Installed {
  entry: CatalogueEntry;
  folder: string;
}

/** Keeps the models on disk, and chooses among them. */
export class ModelStore {
  readonly #parts: ModelStoreParts;
  readonly #installing = new Map<string, Promise<Installed>>();
  /** The user has been told that these models can't be had. */
  readonly #toldOf = new Set<string>();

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

  /** Installs the chosen model or, with no choice, the best for this machine and language that can be had. */
  async ensure(
    kind: ModelKind,
    chosen?: string,
    language = 'en',
    quick = false,
  ): Promise<Installed> {
    if (chosen !== undefined) return this.install(this.named(chosen, kind));
    const fitting = this.#fitting(kind, language).filter((entry) => !quick || entry.quick);
    // Asking again at each start would cost a request, and would fail offline.
    const worthTrying = fitting.filter((entry) => this.find(entry) ?? !this.#wasRefused(entry));
    const entries = worthTrying.length > 0 ? worthTrying : fitting;
    for (const entry of entries) {
      try {
        return await this.install(entry);
      } catch (error) {
        // It only lacks a small file, which is no reason to download another model's weights.
        if (this.find(entry)) throw error;
        if (error instanceof DownloadRefused) {
          await writeFile(`${this.#downloadFolder(entry)}.refused`, '');
          this.#tellOnce(entry, explain(error));
          continue;
        }
        // A fault that may pass is no reason to download a lesser model.
        const standIn = entries.find((other) => this.find(other));
        if (!standIn) throw error;
        this.#tellOnce(
          entry,
          `I can't get ${entry.id} now, so I go on with ${standIn.id}. ${explain(error)}`,
        );
        return this.install(standIn);
      }
    }
    throw new Problem(
      `No ${kind} model could be downloaded. Set "model_source" to a mirror or a folder that has one.`,
    );
  }

  /** Gives the best fitting model that is on disk, which may be only a stand-in for the one that `ensure` would get. */
  bestInstalled(
    kind: ModelKind,
    chosen: string | undefined,
    language: string,
  ): CatalogueEntry | undefined {
    const entries =
      chosen === undefined ? this.#fitting(kind, language) : [this.named(chosen, kind)];
    return entries.find((entry) => this.find(entry));
  }

  /** Tells whether `ensure` could succeed with no download. */
  has(kind: ModelKind, chosen: string | undefined, language: string): boolean {
    const installed = this.bestInstalled(kind, chosen, language);
    return installed !== undefined && this.#findReady(installed) !== undefined;
  }

  find(entry: CatalogueEntry): string | undefined {
    return this.#parts.folders.map((folder) => join(folder, entry.id)).find(looksWhole);
  }

  /** Finds a model's folder even when its files are damaged. */
  locate(entry: CatalogueEntry): string | undefined {
    return this.#parts.folders
      .map((folder) => join(folder, entry.id))
      .find((path) => existsSync(path));
  }

  install(entry: CatalogueEntry, source = this.#parts.source()): Promise<Installed> {
    const folder = this.#findReady(entry);
    if (folder) return Promise.resolve({ entry, folder });
    const running =
      this.#installing.get(entry.id) ??
      this.#install(entry, source).finally(() => this.#installing.delete(entry.id));
    this.#installing.set(entry.id, running);
    return running;
  }

  async remove(entry: CatalogueEntry): Promise<void> {
    const folder = this.#downloadFolder(entry);
    for (const path of [folder, `${folder}.partial`])
      await rm(path, { recursive: true, force: true });
  }

  #tellOnce({ id }: CatalogueEntry, text: string): void {
    if (!this.#toldOf.has(id)) this.#parts.tell({ type: 'notice', level: 'info', text });
    this.#toldOf.add(id);
  }

  #findReady(entry: CatalogueEntry): string | undefined {
    const folder = this.find(entry);
    return folder && missingFiles(entry, folder).length === 0 ? folder : undefined;
  }

  async #install(entry: CatalogueEntry, source: string): Promise<Installed> {
    const folder = this.find(entry) ?? (await this.#download(entry, source));
    const missing = missingFiles(entry, folder).map(({ name }) => name);
    if (missing.length > 0)
      await addMissingFiles(entry, source, folder, this.#parts).catch((error: unknown) => {
        const need = `This version of Jarvis needs ${missing.join(' and ')} for ${entry.id}. The rest of the model is still installed.`;
        const reason =
          error instanceof DownloadRefused
            ? `${error.message}. Set "model_source" to a mirror or a folder that has it.`
            : explain(error);
        throw new Problem(`${need} ${reason}`, undefined, { cause: error });
      });
    return { entry, folder };
  }

  async #download(entry: CatalogueEntry, source: string): Promise<string> {
    const folder = this.#downloadFolder(entry);
    if (existsSync(folder)) {
      this.#parts.tell({
        type: 'notice',
        level: 'info',
        text: `${entry.id} is incomplete, so I am fetching it again.`,
      });
    }
    await install(entry, source, folder, this.#parts).catch((error: unknown) => {
      throw error instanceof DownloadRefused
        ? new DownloadRefused(`${entry.id} can't be downloaded: ${error.message}.`)
        : error;
    });
    return folder;
  }

  /** A language with no voice of its own is spoken by an English one, with an accent. */
  #fitting(kind: ModelKind, language: string): CatalogueEntry[] {
    const { catalogue, gigabytes } = this.#parts;
    const entries = catalogue.filter(
      (entry) => entry.kind === kind && (entry.gigabytes ?? 0) <= gigabytes,
    );
    const speaking = (wanted: string): CatalogueEntry[] =>
      entries.filter((entry) => entry.languages?.includes(wanted) ?? true);
    return [...new Set([...speaking(language), ...(kind === 'voice' ? speaking('en') : [])])];
  }

  #wasRefused({ id }: CatalogueEntry): boolean {
    return this.#parts.folders.some((folder) => existsSync(join(folder, `${id}.refused`)));
  }

  #downloadFolder({ id }: CatalogueEntry): string {
    return join(this.#parts.folders[0], id);
  }
}
