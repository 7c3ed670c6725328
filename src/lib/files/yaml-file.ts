import { isMap, isNode, isScalar, LineCounter, parseDocument, type Document } from 'yaml';
import { z } from 'zod';
import { explain } from '../errors.ts';
import { checkDepth, SourceFile, type Key } from './source-file.ts';

const MAX_ALIASES = 50;

export const lower = (value: unknown): unknown =>
  typeof value === 'string' ? value.toLowerCase() : value;

/** Accepts a fixed word, in any letter case. */
export function word<T extends z.ZodType>(schema: T): z.ZodPreprocess<T> {
  return z.preprocess(lower, schema);
}

/** A syntax error leaves the file with no value. */
export function yamlFile(text: string, file: string): SourceFile {
  const tooDeep = checkDepth(text, file);
  if (tooDeep) return tooDeep;
  const lineCounter = new LineCounter();
  const document = parseDocument(text, { lineCounter, prettyErrors: false, logLevel: 'error' });
  const lineAt = (offset: number): number => Math.max(1, lineCounter.linePos(offset).line);
  // Later syntax errors mostly follow from the first.
  const [syntax] = document.errors;
  if (syntax)
    return SourceFile.unparsed(
      file,
      text,
      lineAt(Math.min(syntax.pos[0], text.trimEnd().length)),
      syntax.message,
    );
  try {
    const value = withoutNulls(document.toJS({ maxAliasCount: MAX_ALIASES })) ?? {};
    return new SourceFile(file, value, (path) => lineAt(offsetOf(document, path)));
  } catch (error) {
    return SourceFile.broken(
      file,
      lineAt(Math.max(0, text.search(/(?<=^|[\s[,])\*\w/))),
      explain(error),
    );
  }
}

/** Parses YAML against a schema. The error gives each fault with its line, all at once. */
export function parseYaml<T>(text: string, schema: z.ZodType<T>, file: string): T {
  return yamlFile(text, file).need(schema);
}

/** Gives the text with one key changed or, with no value, removed. The rest stays, with its comments. */
export function withValue(text: string, path: string[], value: unknown): string {
  const document = parseDocument(text);
  const parents = path.map((_, at) => path.slice(0, at)).slice(1);
  if (value === undefined) {
    if (document.hasIn(path)) document.deleteIn(path);
  } else {
    // A key that was left empty can't be given children as it is.
    for (const parent of parents) {
      const empty = document.getIn(parent, true);
      if (isScalar(empty))
        document.setIn(
          parent,
          Object.assign(document.createNode({}), {
            commentBefore: empty.comment ?? empty.commentBefore,
          }),
        );
    }
    document.setIn(path, typeof value === 'object' ? document.createNode(value) : value);
  }
  return document.contents === null
    ? text
    : document.toString({ lineWidth: 0, flowCollectionPadding: text.includes('{ ') });
}

/** A key left empty, or whose children are all commented out, means its default. */
function withoutNulls(value: unknown, depth = 0): unknown {
  if (depth > 8 || typeof value !== 'object' || value === null || Array.isArray(value))
    return value;
  const entries = Object.entries(value).filter(([, item]) => item !== null);
  return Object.fromEntries(entries.map(([key, item]) => [key, withoutNulls(item, depth + 1)]));
}

/** Finds where the deepest part of `path` that exists starts. */
function offsetOf(document: Document, path: Key): number {
  if (path.length === 0) return document.contents?.range?.[0] ?? 0;
  const parent = document.getIn(path.slice(0, -1), true);
  const node = isMap(parent)
    ? parent.items.find(({ key }) => isScalar(key) && String(key.value) === path.at(-1))?.key
    : document.getIn(path, true);
  return (isNode(node) ? node.range?.[0] : undefined) ?? offsetOf(document, path.slice(0, -1));
}
