import { getNodePath, getNodeValue, parseTree, printParseErrorCode } from 'jsonc-parser';
import type { Node, ParseError } from 'jsonc-parser';
import { Exit, Problem } from '../errors.ts';
import { checkDepth } from './source-file.ts';

const HINTS: [RegExp, string][] = [
  [/^['“”‘’]/, ' Use straight double quotes.'],
  [/^```/, ' Remove the lines that start with ```.'],
];

export interface JsonFile {
  /** It is undefined for a file that is empty, or has only comments. */
  value: unknown;
  /** These keys, written as dotted paths, appear twice in one object. The last one counts. */
  repeated: string[];
}

/** Reads JSON as editors write it, with comments and trailing commas. An error quotes nothing, since the file may hold keys. */
export function parseJsonFile(text: string, path: string): JsonFile {
  if (checkDepth(text, path))
    throw new Problem(`${path} is nested too deep. Flatten it.`, Exit.invalidFile);
  const errors: ParseError[] = [];
  // Text that is pasted from a web page is often indented with no-break spaces.
  const plain = text.replace(/^[^\S\n]+/gm, (indent) => ' '.repeat(indent.length));
  const tree = parseTree(plain, errors, { allowTrailingComma: true, allowEmptyContent: true });
  const [mistake] = errors;
  if (mistake) {
    const lines = text.slice(0, mistake.offset).split('\n');
    const where = `line ${lines.length}, column ${(lines.at(-1)?.length ?? 0) + 1}`;
    const what = printParseErrorCode(mistake.error)
      .replace(/\B[A-Z]/g, ' $&')
      .toLowerCase();
    const hint = HINTS.find(([start]) => start.test(text.slice(mistake.offset)))?.[1] ?? '';
    throw new Problem(
      `${path} is not a JSON object: ${what} at ${where}.${hint}`,
      Exit.invalidFile,
    );
  }
  return { value: tree && getNodeValue(tree), repeated: tree ? repeatedIn(tree) : [] };
}

function repeatedIn({ type, children = [] }: Node): string[] {
  const seen = new Set<unknown>();
  return children.flatMap((child) => {
    const key = type === 'object' ? child.children?.[0] : undefined;
    const isRepeated = key && seen.has(key.value);
    seen.add(key?.value);
    return [...(isRepeated ? [getNodePath(key).join('.')] : []), ...repeatedIn(child)];
  });
}
