import { closeSync, constants, fstatSync, lstatSync, openSync, readSync } from 'node:fs';
import {
  attempt,
  decode,
  isBinaryDocumentName,
  isMarkupName,
  isSecret,
  onDisk,
  serveJob,
  stampOf,
} from '../../src/skills/job-api.ts';
import { comparable, surroundingsOf, type Surroundings } from './matching.ts';
import { countInto, GAPS, MAX_SEARCHED_BYTES, type Skip, type Skipped } from './skipped.ts';
import { pruneCache, readCached, type Facts } from './text-cache.ts';
import { walk, type Ground, type Place } from './walk.ts';

const NOT_TEXT =
  /\.(jpe?g|png|gif|webp|heic|mp[34]|m4a|mkv|mov|avi|flac|ogg|opus|wav|zip|gz|xz|zst|7z|iso|so|o|pyc|class|jar)$/i;
/** This much of a file shows whether it is binary, so that a large one isn't read for nothing. */
const SAMPLE_BYTES = 4096;
const SEARCH_MS = 20_000;
/** Once something is found, more is not worth a long wait. */
const FOUND_MS = 2000;

export interface Search extends Ground {
  /** These are in their comparable form. */
  words: string[];
  /** Only files that were modified within this span match. */
  after: number;
  before: number;
  count: number;
  /** This folder holds the text of documents. */
  cache: string;
}

export interface Hit extends Place {
  modified: number;
  surroundings?: Surroundings;
}

/** The text of this document isn't in the cache yet, or it is a scan that OCR hasn't read. */
export interface Unread extends Hit, Pick<Facts, 'stamp' | 'gap'> {
  size: number;
  isRead?: boolean;
}

export interface Found {
  byName: Hit[];
  byContent: Hit[];
  unread: Unread[];
  /** This many more bytes fit in the cache. */
  cacheRoom: number;
  complete: boolean;
  skipped: Skipped;
}

/** Searches names first, since they are cheap and usually what was meant, then documents, then other text. */
export function search(job: Search): Found {
  const { words, after, before, count, cache } = job;
  const start = performance.now();
  const cacheRoom = pruneCache(cache, (path) => isSecret(path, job));
  const found: Found = {
    byName: [],
    byContent: [],
    unread: [],
    cacheRoom,
    complete: true,
    skipped: {},
  };
  const { byName, byContent } = found;
  const matches = (text: string, how: 'every' | 'some' = 'every'): boolean => {
    const form = comparable(text);
    return words[how]((word) => form.includes(word));
  };
  const hitAt = ({ path, real }: Place): Hit => ({
    path,
    real,
    modified: attempt(() => lstatSync(onDisk(real)).mtimeMs) ?? NaN,
  });
  const dated = after > -Infinity || before < Infinity;
  const inSpan = (place: Place): boolean => {
    const at = dated ? hitAt(place).modified : 0;
    return !dated || (at >= after && at < before);
  };
  const skip = countInto(found.skipped);
  const [documents, others]: [Place[], Place[]] = [[], []];
  for (const met of walk(job, skip)) {
    if (!(found.complete = performance.now() - start < SEARCH_MS)) break;
    const { path, name, isFile } = met;
    // Folders may supply some of the words, as in "Tax/return.pdf".
    const named =
      words.length === 0
        ? isFile
        : matches(name, 'some') &&
          matches(path.slice(job.roots.findLast((root) => path.startsWith(root))?.length));
    if (named) {
      if (inSpan(met)) byName.push(hitAt(met));
    } else if (isFile && NOT_TEXT.test(name)) skip('notText', path);
    else if (isFile)
      (isBinaryDocumentName(name) || isMarkupName(name) ? documents : others).push(met);
  }

  const walked = performance.now();
  const searchText = (place: Place, skipText: Skip): void => {
    const text = attempt(() => textOf(place, skipText));
    if (text === undefined) skipText('unreadable', place.path);
    else if (matches(text))
      byContent.push({ ...hitAt(place), surroundings: { text: surroundingsOf(text, words).text } });
  };
  for (const [at, place] of [...documents, ...others].entries()) {
    const hits = byName.length + byContent.length;
    const now = performance.now();
    if (hits >= count || now - start > SEARCH_MS || (hits > 0 && now - walked > FOUND_MS)) {
      found.complete = false;
      skip('outOfTime', place.path);
    } else if (!inSpan(place)) continue;
    else if (at >= documents.length) searchText(place, skip);
    // A web page may also be wanted for something in its source.
    else if (!searchDocument(place, job, found) && /\.x?html?$/i.test(place.path))
      searchText(place, () => undefined);
  }
  if (byName.length + byContent.length >= count)
    for (const { path } of found.unread.splice(0)) {
      found.complete = false;
      skip('outOfTime', path);
    }
  return found;
}

/** Looks only at the cache, and tells whether the document matched. */
function searchDocument({ path, real }: Place, { words, cache }: Search, found: Found): boolean {
  const skip = countInto(found.skipped);
  const stats = attempt(() => lstatSync(onDisk(real)));
  if (!stats) {
    skip('unreadable', path);
    return false;
  }
  const [hit, stamp] = [{ path, real, modified: stats.mtimeMs }, stampOf(stats)];
  const cached = readCached(cache, real, stamp);
  if (!cached || cached.gap === 'untried')
    found.unread.push({ ...hit, stamp, size: stats.size, gap: cached?.gap });
  else if (cached.gap) skip(GAPS[cached.gap], path);
  if (!cached || !words.every((word) => cached.form.includes(word))) return false;
  found.byContent.push({ ...hit, surroundings: surroundingsOf(cached.text(), words) });
  return true;
}

const buffer = Buffer.allocUnsafe(MAX_SEARCHED_BYTES);

/** Gives "" for a file that is skipped. */
function textOf({ path, real }: Place, skip: Skip): string {
  const flags = constants.O_RDONLY | constants.O_NONBLOCK | constants.O_NOFOLLOW;
  const file = openSync(onDisk(real), flags);
  try {
    const read = (limit: number): Buffer => buffer.subarray(0, readSync(file, buffer, 0, limit, 0));
    let bytes = read(SAMPLE_BYTES);
    if (bytes.length === SAMPLE_BYTES && !isBinary(bytes)) bytes = read(MAX_SEARCHED_BYTES);
    if (isBinary(bytes)) {
      skip('notText', path);
      return '';
    }
    if (bytes.length === MAX_SEARCHED_BYTES && fstatSync(file).size > MAX_SEARCHED_BYTES)
      skip('tooLarge', path);
    const decoded = decode(bytes);
    if (!decoded) skip('unknownEncoding', path);
    return decoded?.text ?? '';
  } finally {
    closeSync(file);
  }
}

/** UTF-16 has zero bytes too, but no NUL characters. */
function isBinary(bytes: Buffer): boolean {
  return bytes.includes(0) && (decode(bytes)?.text.includes('\0') ?? true);
}

await serveJob(search);
