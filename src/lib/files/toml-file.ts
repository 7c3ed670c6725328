import {
  getStaticTOMLValue,
  ParseError,
  parseTOML,
  traverseNodes,
  type AST,
} from 'toml-eslint-parser';
import { explain } from '../errors.ts';
import { checkDepth, SourceFile, type Key } from './source-file.ts';

/** Holds the line of a value, and of each key or element in it. */
interface Lines {
  line: number;
  children: Map<PropertyKey, Lines>;
}

/** Parses TOML. After a syntax error, the file has that one finding and no value. */
export function tomlFile(text: string, file: string): SourceFile {
  try {
    return checkDepth(text, file) ?? fromSyntaxTree(parseTOML(text, { tomlVersion: '1.1' }), file);
  } catch (error) {
    const line = error instanceof ParseError ? error.lineNumber : 1;
    return SourceFile.unparsed(file, text, line, explain(error));
  }
}

function fromSyntaxTree(program: AST.TOMLProgram, file: string): SourceFile {
  // The library assigns keys to plain objects, so this one would change every object in the process.
  const unsafe = keysIn(program).find((key) => getStaticTOMLValue(key).includes('__proto__'));
  if (unsafe)
    return SourceFile.broken(file, unsafe.loc.start.line, '"__proto__" cannot be a key. Rename it');
  const root: Lines = { line: 1, children: new Map() };
  for (const node of program.body[0].body) recordLines(node, root);
  return new SourceFile(file, getStaticTOMLValue(program), (key) => lineOf(key, root));
}

function keysIn(program: AST.TOMLProgram): AST.TOMLKey[] {
  const keys: AST.TOMLKey[] = [];
  traverseNodes(program, {
    enterNode(node) {
      if (node.type === 'TOMLKey') keys.push(node);
    },
    leaveNode: () => undefined,
  });
  return keys;
}

function recordLines(
  node: AST.TOMLTable | AST.TOMLKeyValue | AST.TOMLContentNode,
  parent: Lines,
): void {
  if (node.type === 'TOMLKeyValue')
    recordLines(node.value, place(parent, getStaticTOMLValue(node.key), node));
  else if (node.type === 'TOMLArray')
    for (const [index, item] of node.elements.entries())
      recordLines(item, place(parent, [index], item));
  else if (node.type !== 'TOMLValue') {
    const table = node.type === 'TOMLTable' ? place(parent, node.resolvedKey, node) : parent;
    for (const pair of node.body) recordLines(pair, table);
  }
}

/** A table that is only implied by a longer key takes the line of its first mention. */
function place(parent: Lines, key: Key, { loc: { start } }: AST.TOMLNode): Lines {
  let lines = parent;
  for (const part of key) {
    const child = lines.children.get(part) ?? { line: start.line, children: new Map() };
    lines.children.set(part, child);
    lines = child;
  }
  lines.line = start.line;
  return lines;
}

/** A missing key takes the line of its nearest parent. */
function lineOf([first, ...rest]: Key, { line, children }: Lines): number {
  const child = first === undefined ? undefined : children.get(first);
  return child ? lineOf(rest, child) : line;
}
