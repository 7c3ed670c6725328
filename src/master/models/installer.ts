import { existsSync } from 'node:fs';
import { copyFile, cp, mkdir, readdir, rename, rm, statfs } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { News } from '../../protocol/events.ts';
import { Problem } from '../../lib/errors.ts';
import { tryLock } from '../../lib/files/file-lock.ts';
import { formatSize } from '../../lib/text/text.ts';
import { download, DownloadRefused, sizeOf, verifyDigest } from './download.ts';
import {
  downloadSize,
  type CatalogueEntry,
  type ModelFile,
} from '../../settings/catalogue/entry.ts';
import { addToReceipt, isIntact, looksWhole, missingFiles, writeReceipt } from './receipt.ts';

export interface InstallerParts {
  /** Runs the entry's conversion on the downloaded files. */
  convert: (entry: CatalogueEntry, folder: string, signal: AbortSignal) => Promise<void>;
  tell: (news: News) => void;
  signal: AbortSignal;
}

const PROGRESS_MS = 200;
const LOCK_RETRY_MS = 200;
/** A model and its converted copy are on disk together for a while. */
const ROOM_TO_CONVERT = 1.6;

/** Fetches a model from a hub's address or a local folder. `folder` gets its name only once it is whole. */
export async function install(
  entry: CatalogueEntry,
  source: string,
  folder: string,
  parts: InstallerParts,
): Promise<void> {
  const draft = `${folder}.partial`;
  await mkdir(dirname(folder), { recursive: true });
  using _lock = await lock(folder, parts.signal);
  if (looksWhole(folder)) return;
  await mkdir(draft, { recursive: true });
  const originals = entry.files.filter((file) => file.onlyForConversion).map(({ name }) => name);
  const installedElsewhere = join(source, entry.id);
  if (looksWhole(installedElsewhere)) {
    if (!(await isIntact(installedElsewhere)))
      throw new Problem(`${installedElsewhere} is damaged.`);
    await cp(installedElsewhere, draft, { recursive: true, dereference: true });
  } else if (!looksWhole(draft)) {
    await checkRoom(entry, draft);
    await fetchFiles(entry, source, draft, parts);
    if (entry.conversion) await parts.convert(entry, draft, parts.signal);
    await writeReceipt(draft, originals);
  }
  parts.signal.throwIfAborted();
  // The originals go last, so that a kill at any point never means downloading them again.
  for (const name of originals) await rm(join(draft, name), { force: true });
  await rm(folder, { recursive: true, force: true });
  await rename(draft, folder);
}

/** Fetches only the files that an installed model lacks. Those that it has are never changed or removed. */
export async function addMissingFiles(
  entry: CatalogueEntry,
  source: string,
  folder: string,
  parts: InstallerParts,
): Promise<void> {
  const draft = `${folder}.partial`;
  using _lock = await lock(folder, parts.signal);
  const files = missingFiles(entry, folder);
  await mkdir(draft, { recursive: true });
  await fetchFiles({ ...entry, files }, source, draft, parts);
  for (const { name } of files) {
    await rename(join(draft, name), join(folder, name));
    await addToReceipt(folder, name);
  }
  await rm(draft, { recursive: true });
}

/** A download that nobody is watching mustn't fill the disk. */
async function checkRoom(entry: CatalogueEntry, draft: string): Promise<void> {
  const { bavail, bsize } = await statfs(draft);
  let needed = downloadSize(entry) * (entry.conversion ? ROOM_TO_CONVERT : 1);
  for (const name of await readdir(draft)) needed -= await sizeOf(join(draft, name));
  if (needed > bavail * bsize)
    throw new Problem(
      `Installing ${entry.id} needs ${formatSize(needed)} in ${dirname(draft)}, which has ${formatSize(bavail * bsize)} free. Make room and try again.`,
    );
}

/** Another Jarvis process may be fetching the same model. */
async function lock(folder: string, signal: AbortSignal): Promise<Disposable> {
  for (;;) {
    const held = tryLock(`${folder}.lock`);
    if (held) return held;
    await sleep(LOCK_RETRY_MS, undefined, { signal });
  }
}

async function fetchFiles(
  entry: CatalogueEntry,
  source: string,
  folder: string,
  { tell, signal }: InstallerParts,
): Promise<void> {
  const total = downloadSize(entry);
  let earlier = 0;
  let toldAt = 0;
  const onBytes = (bytes: number): void => {
    const done = earlier + bytes;
    if (Date.now() - toldAt < PROGRESS_MS && done < total) return;
    toldAt = Date.now();
    tell({ type: 'progress', label: entry.title, done, total });
  };
  for (const file of entry.files) {
    const target = join(folder, file.name);
    if (/^https?:/.test(source)) {
      const url = `${source.replace(/\/+$/, '')}/${entry.repository}/resolve/${entry.revision}/${file.path}`;
      await download(url, target, file.bytes, onBytes, signal);
    } else await copyFile(findIn(source, entry, file), target);
    await verifyDigest(target, file);
    earlier += file.bytes;
  }
  onBytes(0);
}

function findIn(source: string, { id, repository }: CatalogueEntry, { path }: ModelFile): string {
  const folders = [repository, basename(repository), id, ''];
  const places = folders.flatMap((inner) =>
    [path, basename(path)].map((name) => join(source, inner, name)),
  );
  const found = places.find((place) => existsSync(place));
  if (found) return found;
  throw new DownloadRefused(`${source} has no ${basename(path)}`);
}
