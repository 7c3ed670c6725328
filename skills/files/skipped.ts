// A search reports what it left out, so that "Nothing found" is never taken for "It isn't there".

export const MAX_SEARCHED_BYTES = 20_000_000;
export const MAX_DOCUMENT_LENGTH = 5_000_000;
const MAX_EXAMPLES = 3;

/** Examples are given where the user could do something about the file, and never for secrets. */
const REASONS = {
  outOfTime: { words: 'files whose text was not reached', examples: false },
  notReadYet: { words: 'documents that the next search will go on to read', examples: false },
  tooLarge: {
    words: `text past the first ${MAX_SEARCHED_BYTES / 1e6} MB of a file`,
    examples: true,
  },
  tooLong: {
    words: `text past the first ${MAX_DOCUMENT_LENGTH / 1e6} million characters of a document`,
    examples: true,
  },
  unopened: {
    words: 'documents that are locked, damaged, too large or in an old format',
    examples: true,
  },
  scanned: { words: "PDFs with scanned pages that OCR hasn't read", examples: true },
  unknownEncoding: { words: 'text in an unknown encoding', examples: true },
  unreadable: { words: "files or folders that can't be read", examples: true },
  brokenLink: { words: 'broken links', examples: true },
  linkUpwards: { words: 'links to a folder above the search', examples: true },
  notText: { words: 'the content of pictures, media and other binary files', examples: false },
  hidden: { words: 'hidden files and folders, and node_modules', examples: false },
  secret: { words: 'files or folders that may hold keys', examples: false },
  system: { words: 'system folders', examples: false },
  inlined: { words: 'workspace files that are already in the prompt', examples: false },
};

type Reason = keyof typeof REASONS;

/** Gives the reason for each way in which a document's text may be missing from the cache. */
export const GAPS = {
  unopened: 'unopened',
  overLimit: 'unopened',
  cut: 'tooLong',
  scan: 'scanned',
  failedScan: 'scanned',
  untried: 'scanned',
} satisfies Record<string, Reason>;

export type Skip = (reason: Reason, path: string) => void;
export type Skipped = Partial<Record<Reason, { count: number; examples: string[] }>>;

export function countInto(skipped: Skipped): Skip {
  return (reason, path) => {
    const tally = (skipped[reason] ??= { count: 0, examples: [] });
    if (++tally.count <= MAX_EXAMPLES && REASONS[reason].examples) tally.examples.push(path);
  };
}

/** Gives "" when nothing was skipped. */
export function saySkipped(skipped: Skipped, show: (path: string) => string): string {
  const parts = (Object.keys(REASONS) as Reason[]).flatMap((reason) => {
    const { count = 0, examples = [] } = skipped[reason] ?? {};
    const such = examples.length > 0 ? `, such as ${examples.map(show).join(', ')}` : '';
    return count > 0 ? `${REASONS[reason].words} (${count}${such})` : [];
  });
  return parts.length > 0 ? `\n[Skipped: ${parts.join('; ')}.]` : '';
}
