import { parse, TomlError } from 'smol-toml';
import { explain } from '../errors.ts';
import { checkDepth, SourceFile, type Key } from './source-file.ts';

export function tomlFile(text: string, file: string): SourceFile {
  try {
    return checkDepth(text, file) ?? new SourceFile(file, parse(text), lineFinder(text));
  } catch (error) {
    return SourceFile.unparsed(
      file,
      text,
      error instanceof TomlError ? error.line : 1,
      explain(error).replace(/\n.*/s, ''),
    );
  }
}

/** The parser keeps no places, so headers and keys are found again here. */
function lineFinder(text: string): (key: Key) => number {
  const lines = new Map<string, number>();
  const lastOf = new Map<string, number>();
  let table: (string | number)[] = [];
  for (const [at, line] of text.split('\n').entries()) {
    const [, isArray, header] = /^\s*\[(\[)?\s*([\w.-]+)\s*\]\]?\s*(#.*)?$/.exec(line) ?? [];
    const key = /^\s*([\w-]+)\s*=/.exec(line)?.[1];
    if (key) lines.set([...table, key].join('.'), at + 1);
    if (!header) continue;
    table = [];
    for (const [depth, name] of header.split('.').entries()) {
      table.push(name);
      const path = table.join('.');
      if (isArray && depth === header.split('.').length - 1)
        lastOf.set(path, (lastOf.get(path) ?? -1) + 1);
      const index = lastOf.get(path);
      if (index !== undefined) table.push(index);
    }
    lines.set(table.join('.'), at + 1);
  }
  const lineOf = (key: Key): number =>
    key.length === 0 ? 1 : (lines.get(key.map(String).join('.')) ?? lineOf(key.slice(0, -1)));
  return lineOf;
}
