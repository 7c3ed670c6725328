import { existsSync } from 'node:fs';
import { mkdir, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { Exit, explain, Problem } from '../../lib/errors.ts';
import { DownloadCancelled, DownloadRefused } from './download.ts';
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

interface Installing {
  result: Promise<Installed>;
  cancel: AbortController;
  /** This many bytes have arrived. */
  progress: { done: number };
}

const OTHER_SOURCE =
  'Name a mirror or a folder that has it in Settings, under Advanced, or as "model_source" in config.yaml.';
/** A download that has failed isn't tried again for each sentence, but after this long. */
const RETRY_MS = 10 * 60_000;

/** Keeps the models on disk, and chooses among them. */
export class ModelStore {
  readonly #parts: ModelStoreParts;
  readonly #installing = new Map<string, Installing>();
  readonly #lastUsed = new Map<ModelKind, CatalogueEntry>();
  readonly #failedAt = new Map<string, number>();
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
      const installed = entries.find((other) => this.find(other));
      if (installed && !this.find(entry) && this.#wasDeclined(entry)) continue;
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
        if (!installed) throw error;
        this.#tellOnce(
          entry,
          `I can't get ${entry.title} now, so I go on with ${installed.title}. ${explain(error)}`,
        );
        return this.install(installed);
      }
    }
    throw new Problem(`No ${kind} model could be downloaded. ${OTHER_SOURCE}`);
  }

  /** Works like `ensure`, but goes on with a model that is on disk when the wanted one can't be downloaded. */
  async ensureAny(
    kind: ModelKind,
    chosen: string | undefined,
    language: string,
  ): Promise<Installed> {
    const wanted = `${kind} ${chosen ?? language}`;
    const standIn = [
      chosen === undefined ? undefined : this.named(chosen, kind),
      this.#lastUsed.get(kind),
      ...this.#fitting(kind, language),
    ].find((entry) => entry && this.#findReady(entry));
    const hasJustFailed = Date.now() - (this.#failedAt.get(wanted) ?? 0) < RETRY_MS;
    if (standIn && hasJustFailed) return this.install(standIn);
    const installed = await this.ensure(kind, chosen, language).catch((error: unknown) => {
      if (!standIn) throw error;
      this.#failedAt.set(wanted, Date.now());
      const text = `I can't get the ${kind} that you chose, so I go on with ${standIn.title}. ${explain(error)}`;
      this.#parts.tell({ type: 'notice', level: 'info', text });
      return this.install(standIn);
    });
    this.#lastUsed.set(kind, installed.entry);
    return installed;
  }

  /** Gives the model that `ensure` would use or download if nothing were chosen. */
  automatic(kind: ModelKind, language: string, quick = false): CatalogueEntry | undefined {
    const fitting = this.#fitting(kind, language).filter((entry) => !quick || entry.quick);
    const hasAny = fitting.some((entry) => this.find(entry));
    const isPassedOver = (entry: CatalogueEntry): boolean =>
      this.#wasRefused(entry) || (hasAny && this.#wasDeclined(entry));
    return fitting.find((entry) => this.find(entry) ?? !isPassedOver(entry)) ?? fitting[0];
  }

  /** Tells whether this machine has the memory that the model needs. */
  fits({ gigabytes = 0 }: CatalogueEntry): boolean {
    return gigabytes <= this.#parts.gigabytes;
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
    const running = this.#installing.get(entry.id) ?? this.#start(entry, source);
    this.#installing.set(entry.id, running);
    return running.result;
  }

  /** Gives the number of bytes that have arrived, while the model is being downloaded or prepared. */
  progressOf({ id }: CatalogueEntry): number | undefined {
    return this.#installing.get(id)?.progress.done;
  }

  /** A model that came with Jarvis lies in another folder, and can't be removed. */
  isRemovable(entry: CatalogueEntry): boolean {
    return existsSync(this.#downloadFolder(entry));
  }

  /** Stops the model's download and deletes its files. It isn't fetched again unasked while another model can do its work. */
  async decline(entry: CatalogueEntry): Promise<void> {
    await mkdir(this.#parts.folders[0], { recursive: true });
    await writeFile(`${this.#downloadFolder(entry)}.declined`, '');
    const running = this.#installing.get(entry.id);
    running?.cancel.abort(new DownloadCancelled(`The download of ${entry.title} was cancelled.`));
    await running?.result.catch(() => undefined);
    await this.remove(entry);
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

  #start(entry: CatalogueEntry, source: string): Installing {
    const [cancel, progress] = [new AbortController(), { done: 0 }];
    const parts: InstallerParts = {
      convert: this.#parts.convert,
      signal: AbortSignal.any([this.#parts.signal, cancel.signal]),
      tell: (news) => {
        if (news.type === 'progress') progress.done = news.done;
        this.#parts.tell(news);
      },
    };
    const result = this.#install(entry, source, parts)
      .catch((error: unknown) => {
        // With nothing left to fetch, whatever shows the progress takes it away.
        if (progress.done > 0)
          this.#parts.tell({ type: 'progress', label: entry.title, done: 0, total: 0 });
        cancel.signal.throwIfAborted();
        throw error;
      })
      .finally(() => this.#installing.delete(entry.id));
    return { result, cancel, progress };
  }

  async #install(entry: CatalogueEntry, source: string, parts: InstallerParts): Promise<Installed> {
    const folder = this.find(entry) ?? (await this.#download(entry, source, parts));
    const missing = missingFiles(entry, folder).map(({ name }) => name);
    if (missing.length > 0)
      await addMissingFiles(entry, source, folder, parts).catch((error: unknown) => {
        const need = `This version of Jarvis needs ${missing.join(' and ')} for ${entry.id}. The rest of the model is still installed.`;
        const reason =
          error instanceof DownloadRefused ? `${error.message}. ${OTHER_SOURCE}` : explain(error);
        throw new Problem(`${need} ${reason}`, undefined, { cause: error });
      });
    return { entry, folder };
  }

  async #download(entry: CatalogueEntry, source: string, parts: InstallerParts): Promise<string> {
    const folder = this.#downloadFolder(entry);
    if (existsSync(folder)) {
      this.#parts.tell({
        type: 'notice',
        level: 'info',
        text: `${entry.title} is incomplete, so I am fetching it again.`,
      });
    }
    await install(entry, source, folder, parts).catch((error: unknown) => {
      throw error instanceof DownloadRefused
        ? new DownloadRefused(`${entry.title} can't be downloaded: ${error.message}.`)
        : error;
    });
    return folder;
  }

  /** A language with no voice of its own is spoken by an English one, with an accent. */
  #fitting(kind: ModelKind, language: string): CatalogueEntry[] {
    const entries = this.#parts.catalogue.filter(
      (entry) => entry.kind === kind && this.fits(entry),
    );
    const speaking = (wanted: string): CatalogueEntry[] =>
      entries.filter((entry) => entry.languages?.includes(wanted) ?? true);
    return [...new Set([...speaking(language), ...(kind === 'voice' ? speaking('en') : [])])];
  }

  #wasRefused({ id }: CatalogueEntry): boolean {
    return this.#parts.folders.some((folder) => existsSync(join(folder, `${id}.refused`)));
  }

  #wasDeclined(entry: CatalogueEntry): boolean {
    return existsSync(`${this.#downloadFolder(entry)}.declined`);
  }

  #downloadFolder({ id }: CatalogueEntry): string {
    return join(this.#parts.folders[0], id);
  }
}
