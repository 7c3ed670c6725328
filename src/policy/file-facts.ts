// What the gate's rules need to know from the disk and from the record of Jarvis's own changes.
import { readdir } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { holdsUntrusted, throwIfBug, type Effect, type Message } from 'agent-harness';
import type { Author, FileHistory } from '../store/file-history.ts';
import { onDisk } from '../lib/files/raw-names.ts';
import { readStart, readText } from '../lib/files/read-start.ts';
import { statsAt, walk } from '../lib/files/trees.ts';
import {
  isPlainOrDownload,
  ordinaryFolderOf,
  PROJECT_MARKER,
  staysPlain,
} from './rules/plain-files.ts';
import { holdsLongNumber } from './rules/private-content.ts';
import type { Territory } from './territory.ts';

export interface FileFacts {
  exists?: boolean;
  inProject?: boolean;
  /** The call moves only plain documents, and they stay plain under their new names. */
  movesPlainFiles?: boolean;
  /** Where Jarvis moved the file that used to be here. */
  movedAsideTo?: string;
  author?: Author;
  /** Whether an application that shows it might fetch something by itself. */
  mayFetch?: boolean;
}

/** A larger folder isn't looked through. */
const MAX_ENTRIES = 10_000;
const MAX_TEXT_BYTES = 5_000_000;
const CLUTTER = /^(\.DS_Store|Thumbs\.db|desktop\.ini)$/;
const BARE_TEXT = /\.(txt|md|csv|tsv)$/i;
/** Markup, a picture in Markdown or a formula. Applications go by the content as well as by the name. */
const ACTIVE = /<[a-z!?]|!\[|\{\\rtf|%PDF|#EXTM3U|^\[\w[\w ]*\]$|(^|[,;\t"])[=+@-]\w+\(/im;

export async function factsAbout(
  effects: readonly Effect[],
  history: readonly Message[],
  territory: Territory,
  past: FileHistory,
): Promise<Map<string, FileFacts>> {
  const wary = holdsUntrusted(history);
  const facts = new Map<string, FileFacts>();
  for (const effect of effects) {
    if (effect.kind === 'open') {
      const author = past.authorOf(effect.path);
      facts.set(effect.path, {
        author,
        mayFetch: author !== 'user' && (await mayFetch(effect.path)),
      });
    } else if (effect.kind === 'write' || effect.kind === 'remove') {
      const { path, from } = effect;
      const exists = await isThere(path);
      facts.set(path, {
        exists,
        inProject: wary && (await liesInProject(path, territory)),
        movesPlainFiles: wary && from !== undefined && (await movesPlainFiles(from, path)),
        movedAsideTo: exists ? undefined : await past.movedAside(path, from),
      });
    }
  }
  return facts;
}

export async function notesHoldNumber({ workspace }: Territory): Promise<boolean> {
  const notes = ['USER.md', 'MEMORY.md'].map((name) =>
    readText(join(workspace, name), MAX_TEXT_BYTES).catch(() => undefined),
  );
  return (await Promise.all(notes)).some((text) => text !== undefined && holdsLongNumber(text));
}

/** Counts a folder's files up to the limit, and gives nothing for a path that is no folder. */
export async function countFiles(path: string): Promise<number | undefined> {
  if (!(await statsAt(path).catch(() => undefined))?.isDirectory()) return undefined;
  let count = 0;
  await allFilesIn(path, () => ++count > 0);
  return count;
}

const isThere = (path: string): Promise<boolean> => statsAt(path).then(Boolean, () => false);

/** The ordinary folders themselves never count, since anything may be lying about in Downloads. */
async function liesInProject(path: string, territory: Territory): Promise<boolean> {
  const top = ordinaryFolderOf(path, territory) ?? '/';
  for (let folder = dirname(path); folder.length > top.length; folder = dirname(folder)) {
    const names = await readdir(onDisk(folder)).catch(() => []);
    if (names.some((name) => PROJECT_MARKER.test(name))) return true;
  }
  return false;
}

async function movesPlainFiles(from: string, to: string): Promise<boolean> {
  const stats = await statsAt(from).catch(() => undefined);
  if (!stats?.isDirectory()) return stats?.isFile() === true && staysPlain(from, to);
  return allFilesIn(
    from,
    (name, isLink) => !isLink && (isPlainOrDownload(name) || CLUTTER.test(name)),
  );
}

/** A folder that is too large or can't be read doesn't pass. Links aren't followed. */
async function allFilesIn(
  top: string,
  passes: (name: string, isLink: boolean) => boolean,
): Promise<boolean> {
  let entries = 0;
  try {
    for await (const { path, stats } of walk(top)) {
      if (++entries > MAX_ENTRIES) return false;
      if (!stats.isDirectory() && !passes(basename(path), !stats.isFile())) return false;
    }
    return true;
  } catch (error) {
    throwIfBug(error);
    return false;
  }
}

async function mayFetch(path: string): Promise<boolean> {
  const file =
    BARE_TEXT.test(path) && (await readStart(path, MAX_TEXT_BYTES).catch(() => undefined));
  return !file || file.size > MAX_TEXT_BYTES || ACTIVE.test(file.bytes.toString());
}
