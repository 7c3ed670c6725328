import { isMap, isNode, isScalar, LineCounter, parseDocument, type Document } from 'yaml';
import { z } from 'zod';
import { Exit, explain, Problem } from './errors.ts';

const MAX_ALIASES = 50;

export const lower = (value: unknown): unknown =>
  typeof value === 'string' ? value.toLowerCase() : value;

/** A fixed word, in any letter case. */
export function word<T extends z.ZodType>(schema: T): z.ZodPreprocess<T> {
  return z.preprocess(lower, schema);
}

/** Parses YAML against a schema. The error gives each fault with its line, all at once. */
export function parseYaml<T>(text: string, schema: z.ZodType<T>, file: string): T {
  const lineCounter = new LineCounter();
  const fail = (faults: [offset: number, message: string][]): Problem => {
    const lines = faults.map(
      ([offset, message]) => `${file}, line ${lineCounter.linePos(offset).line}: ${message}.`,
    );
    return new Problem([...new Set(lines)].join('\n'), Exit.invalidFile);
  };
  const document = parseDocument(text, { lineCounter, prettyErrors: false, logLevel: 'error' });
  // Later syntax errors mostly follow from the first.
  const [syntax] = document.errors;
  if (syntax) throw fail([[Math.min(syntax.pos[0], text.trimEnd().length), syntax.message]]);

  let value: unknown;
  try {
    value = document.toJS({ maxAliasCount: MAX_ALIASES });
  } catch (error) {
    throw fail([[Math.max(0, text.search(/(?<=^|[\s[,])\*\w/)), explain(error)]]);
  }
  const parsed = schema.safeParse(withoutNulls(value) ?? {});
  if (parsed.success) return parsed.data;
  throw fail(
    parsed.error.issues.flatMap((issue): [number, string][] => {
      const name = (path: PropertyKey[]): string => path.map(String).join('.');
      if (issue.code === 'unrecognized_keys') {
        const paths = issue.keys.map((key) => [...issue.path, key]);
        return paths.map((path) => [offsetOf(document, path), `there is no key "${name(path)}"`]);
      }
      const subject = issue.path.length > 0 ? `${name(issue.path)}: ` : '';
      return [[offsetOf(document, issue.path), subject + issue.message]];
    }),
  );
}

/** A key left empty, or whose children are all commented out, means its default. */
function withoutNulls(value: unknown, depth = 0): unknown {
  if (depth > 8 || typeof value !== 'object' || value === null || Array.isArray(value))
    return value;
  const entries = Object.entries(value).filter(([, item]) => item !== null);
  return Object.fromEntries(entries.map(([key, item]) => [key, withoutNulls(item, depth + 1)]));
}

/** Where the deepest part of `path` that exists starts. */
function offsetOf(document: Document, path: PropertyKey[]): number {
  if (path.length === 0) return document.contents?.range?.[0] ?? 0;
  const parent = document.getIn(path.slice(0, -1), true);
  const node = isMap(parent)
    ? parent.items.find(({ key }) => isScalar(key) && String(key.value) === path.at(-1))?.key
    : document.getIn(path, true);
  return (isNode(node) ? node.range?.[0] : undefined) ?? offsetOf(document, path.slice(0, -1));
}
