import { closeSync, constants, fstatSync, lstatSync, openSync, readSync } from 'node:fs';
import { attempt, decode, fold, onDisk, plainForm, serveJob } from '../../src/skills/job-api.ts';
import { countInto, MAX_SEARCHED_BYTES, type Skip, type Skipped } from './skipped.ts';
import { walk, type Ground, type Place } from './walk.ts';

const NOT_TEXT =
  /\.(jpe?g|png|gif|webp|heic|mp[34]|m4a|mkv|mov|avi|flac|ogg|opus|wav|zip|gz|xz|zst|7z|iso|pdf|docx|xlsx|pptx|od[tsp]|so|o|pyc|class|jar)$/i;
/** This much of a file shows whether it is binary, so that a large one isn't read for nothing. */
const SAMPLE_BYTES = 4096;
const SEARCH_MS = 20_000;
/** Once something is found, more is not worth a long wait. */
const FOUND_MS = 2000;

export interface Search extends Ground {
  query: string;
  /** Only files that were modified within this span match. */
  after: number;
  before: number;
  count: number;
}

export interface Found {
  places: Place[];
  complete: boolean;
  skipped: Skipped;
}

/** Searches names first, since they are cheap and usually what was meant, and the newest of each kind first. */
export function search(job: Search): Found {
  const { after, before, count } = job;
  const start = performance.now();
  const words = comparable(job.query)
    .split(/[\s*]+/)
    .filter(Boolean);
  const matches = (text: string, how: 'every' | 'some' = 'every'): boolean => {
    const folded = comparable(text);
    return words[how]((word) => folded.includes(word));
  };
  const modified = ({ real }: Place): number =>
    attempt(() => lstatSync(onDisk(real)).mtimeMs) ?? NaN;
  const dated = after > -Infinity || before < Infinity;
  const inSpan = (at: number): boolean => !dated || (at >= after && at < before);
  const skipped: Skipped = {};
  const skip = countInto(skipped);
  const [byName, byContent]: [[Place, number][], [Place, number][]] = [[], []];
  const others: Place[] = [];
  let complete = true;
  for (const met of walk(job, skip)) {
    if (!(complete = performance.now() - start < SEARCH_MS)) break;
    const { path, name, isFile } = met;
    // Folders may supply some of the words, as in "Tax/return.pdf".
    const named =
      words.length === 0
        ? isFile
        : matches(name, 'some') &&
          matches(path.slice(job.roots.findLast((root) => path.startsWith(root))?.length));
    if (named) {
      const at = modified(met);
      if (inSpan(at)) byName.push([met, at]);
    } else if (isFile && NOT_TEXT.test(name)) skip('notText', path);
    else if (isFile) others.push(met);
  }

  const walked = performance.now();
  for (const place of others) {
    const found = byName.length + byContent.length;
    const now = performance.now();
    if (found >= count || now - start > SEARCH_MS || (found > 0 && now - walked > FOUND_MS)) {
      complete = false;
      skip('outOfTime', place.path);
    } else if (!dated || inSpan(modified(place))) {
      const text = attempt(() => textOf(place, skip));
      if (text === undefined) skip('unreadable', place.path);
      else if (matches(text)) byContent.push([place, modified(place)]);
    }
  }
  const places = [byName, byContent].flatMap((hits) =>
    hits.sort((a, b) => b[1] - a[1]).map(([place]) => place),
  );
  return { places: places.slice(0, count), complete: complete && places.length <= count, skipped };
}

function comparable(text: string): string {
  return /[^\0-\x7f]/.test(text) ? fold(plainForm(text)) : text.toLowerCase();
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
