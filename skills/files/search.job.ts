import {
  closeSync,
  constants,
  lstatSync,
  openSync,
  readdirSync,
  readSync,
  type Dirent,
} from 'node:fs';
import { attempt, decodeText, fold, isSecret, serveJob } from '../../src/skills/job-api.ts';

const MAX_CONTENT_BYTES = 500_000;
const NOT_TEXT =
  /\.(jpe?g|png|gif|webp|heic|mp[34]|m4a|mkv|mov|avi|flac|ogg|opus|wav|zip|gz|xz|zst|7z|iso|pdf|docx|xlsx|pptx|od[tsp]|so|o|pyc|class|jar)$/i;
const SEARCH_MS = 20_000;
/** Once something is found, more is not worth a long wait. */
const FOUND_MS = 2000;

export interface Search {
  roots: string[];
  words: string[];
  /** The span of modification times. */
  after: number;
  before: number;
  count: number;
  secrets: string[];
  /** Files to pass over. */
  skip: string[];
}

/** Names first, since they are cheap and usually what was meant, and the newest of each kind first. */
export function search(query: Search): { paths: string[]; complete: boolean } {
  const { words, after, before, count } = query;
  const start = performance.now();
  const matches = (text: string, how: 'every' | 'some' = 'every'): boolean => {
    const folded = /[^\0-\x7f]/.test(text) ? fold(text) : text.toLowerCase();
    return words[how]((word) => folded.includes(word));
  };
  const modified = (path: string): number => attempt(() => lstatSync(path).mtimeMs) ?? NaN;
  const inSpan = (at: number): boolean => at >= after && at < before;
  const [byName, byContent]: [[string, number][], [string, number][]] = [[], []];
  const others: string[] = [];
  let complete = true;
  for (const [path, entry] of walk(query)) {
    if (!(complete = performance.now() - start < SEARCH_MS)) break;
    // Folders may supply some of the words, as in "Tax/return.pdf".
    const named =
      words.length === 0
        ? entry.isFile()
        : matches(entry.name, 'some') &&
          matches(path.slice(query.roots.findLast((root) => path.startsWith(root))?.length));
    if (named) {
      const at = modified(path);
      if (inSpan(at)) byName.push([path, at]);
    } else if (entry.isFile() && !NOT_TEXT.test(entry.name)) others.push(path);
  }

  const dated = after > -Infinity || before < Infinity;
  const walked = performance.now();
  for (const path of others) {
    const found = byName.length + byContent.length;
    const now = performance.now();
    if (found >= count || now - start > SEARCH_MS || (found > 0 && now - walked > FOUND_MS)) {
      complete = false;
      break;
    }
    if (dated && !inSpan(modified(path))) continue;
    const text = attempt(() => startOf(path));
    if (text && matches(text)) byContent.push([path, modified(path)]);
  }
  const paths = [byName, byContent].flatMap((hits) =>
    hits.sort((a, b) => b[1] - a[1]).map(([path]) => path),
  );
  return {
    paths: [...new Set(paths)].slice(0, count),
    complete: complete && paths.length <= count,
  };
}

/** Breadth first, so that what is near the top is read first. */
function* walk({ roots, secrets, skip }: Search): Generator<[string, Dirent]> {
  const folders = [...roots];
  for (const folder of folders) {
    const list = (): Dirent[] => readdirSync(folder, { withFileTypes: true });
    const near = {
      secrets: secrets.filter((secret) => secret.startsWith(folder) || folder.startsWith(secret)),
    };
    for (const entry of roots.includes(folder) ? list() : (attempt(list) ?? [])) {
      const path = `${folder === '/' ? '' : folder}/${entry.name}`;
      if (
        entry.name.startsWith('.') ||
        entry.name === 'node_modules' ||
        skip.includes(path) ||
        isSecret(path, near)
      )
        continue;
      if (entry.isDirectory() && !/^\/(proc|sys|dev)$/.test(path)) folders.push(path);
      yield [path, entry];
    }
  }
}

const buffer = Buffer.alloc(MAX_CONTENT_BYTES);

function startOf(path: string): string | undefined {
  const file = openSync(path, constants.O_RDONLY | constants.O_NONBLOCK | constants.O_NOFOLLOW);
  try {
    const bytes = buffer.subarray(0, readSync(file, buffer));
    const marked = (bytes[0] ?? 0) >= 0xfe;
    return marked || !bytes.includes(0) ? decodeText(bytes) : undefined;
  } finally {
    closeSync(file);
  }
}

await serveJob(search);
