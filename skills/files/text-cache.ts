// Keeps the text of each document that was searched in a file of its own: a line of JSON, the comparable form, then the text.
import { createHash, randomUUID } from 'node:crypto';
import {
  closeSync,
  fstatSync,
  lstatSync,
  openSync,
  readdirSync,
  readFileSync,
  readSync,
  rmSync,
} from 'node:fs';
import { chmod, mkdir, rename, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { attempt, onDisk, stampOf } from '../../src/skills/job-api.ts';

const MAX_CACHE_BYTES = 500_000_000;
/** Raise this when documents are read or compared in a new way, and they will all be read again. */
const VERSION = 3;
const MAX_HEADER_BYTES = 16_384;
/** A document that passed a limit may have met a busy machine, so it is tried again after this long. */
const RETRY_MS = 24 * 3_600_000;
const UNFINISHED_MS = 60_000;

export interface Facts {
  path: string;
  stamp: string;
  /** Says why some or all of its text is missing. A scan is `untried` until OCR has had a go at it. */
  gap?: 'unopened' | 'overLimit' | 'cut' | 'scan' | 'failedScan' | 'untried';
}

interface Header extends Facts {
  version: number;
  formBytes: number;
}

export interface Cached extends Facts {
  /** This is the text's comparable form, in UTF-8. */
  form: Buffer;
  text: () => string;
}

const nameFor = (path: string): string => createHash('sha256').update(path).digest('hex');

function stampFor(path: string): string | undefined {
  return attempt(() => stampOf(lstatSync(onDisk(path))));
}

/** Gives nothing unless the document is as it was when its text was stored. */
export function readCached(folder: string, path: string, stamp: string): Cached | undefined {
  const bytes = attempt(() => readFileSync(join(folder, nameFor(path))));
  const header = bytes && headerIn(bytes);
  if (!bytes || header?.stamp !== stamp) return undefined;
  const start = bytes.indexOf('\n') + 1;
  const end = start + header.formBytes;
  return { ...header, form: bytes.subarray(start, end), text: () => bytes.toString('utf8', end) };
}

/** A search works without its cache, so a full or read-only disk is no error. */
export async function storeText(
  folder: string,
  facts: Facts,
  forms: string[],
  texts: string[],
): Promise<void> {
  const formBytes = forms.reduce((sum, form) => sum + Buffer.byteLength(form), 0);
  const header = `${JSON.stringify({ ...facts, version: VERSION, formBytes } satisfies Header)}\n`;
  const unfinished = join(folder, `${randomUUID()}.tmp`);
  try {
    await writeFile(unfinished, [header, ...forms, ...texts], { mode: 0o600 });
    await rename(unfinished, join(folder, nameFor(facts.path)));
  } catch {
    await rm(unfinished, { force: true }).catch(() => undefined);
  }
}

export async function makeCache(folder: string): Promise<void> {
  await mkdir(folder, { recursive: true, mode: 0o700 })
    .then(() => chmod(folder, 0o700))
    .catch(() => undefined);
}

/** Removes the text of what has changed, gone or become a secret, and then the oldest until the rest fits. Gives the room that is left. */
export function pruneCache(
  folder: string,
  isSecret: (path: string) => boolean,
  limit = MAX_CACHE_BYTES,
): number {
  const start = Buffer.alloc(MAX_HEADER_BYTES);
  const remove = (file: string): void => {
    attempt(() => {
      rmSync(file);
    });
  };
  const kept = (attempt(() => readdirSync(folder)) ?? []).flatMap((name) => {
    const file = join(folder, name);
    const entry = attempt(() => {
      const descriptor = openSync(file, 'r');
      try {
        const { size, mtimeMs } = fstatSync(descriptor);
        return {
          file,
          size,
          age: Date.now() - mtimeMs,
          header: headerIn(start.subarray(0, readSync(descriptor, start))),
        };
      } finally {
        closeSync(descriptor);
      }
    });
    if (!entry || (name.endsWith('.tmp') && entry.age < UNFINISHED_MS)) return [];
    const { header, age } = entry;
    const isCurrent =
      header && name === nameFor(header.path) && header.stamp === stampFor(header.path);
    const isDue = (header?.gap === 'overLimit' || header?.gap === 'failedScan') && age > RETRY_MS;
    if (isCurrent && !isSecret(header.path) && !isDue) return entry;
    remove(file);
    return [];
  });
  let room = limit;
  for (const { file, size } of kept.sort((a, b) => a.age - b.age)) {
    if (size > room) remove(file);
    else room -= size;
  }
  return room;
}

function headerIn(bytes: Buffer): Header | undefined {
  const header = attempt(
    () => JSON.parse(bytes.toString('utf8', 0, bytes.indexOf('\n'))) as Header | null,
  );
  return header?.version === VERSION ? header : undefined;
}
