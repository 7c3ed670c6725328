// Changes single entries of mcp.json. The other entries stay as they are written, and so do the comments.
import { isDeepStrictEqual } from 'node:util';
import {
  applyEdits,
  createScanner,
  findNodeAtLocation,
  modify,
  parseTree,
  type JSONPath,
} from 'jsonc-parser';
import { Problem } from '../lib/errors.ts';
import { writeAtomically } from '../lib/files/atomic-write.ts';
import { resolveLinks } from '../lib/files/links.ts';
import { readText } from '../lib/files/read-start.ts';
import { formatSize } from '../lib/text/text.ts';
import { listEntries, MAX_MCP_BYTES, type Listing } from './mcp-config.ts';
import { Fields } from './mcp-entry.ts';

export async function readEntries(path: string): Promise<Listing> {
  return listEntries((await readText(path, MAX_MCP_BYTES)) ?? '', path);
}

/** Adds or replaces the server's entry. With no entry, it removes the server. */
export async function writeEntry(
  path: string,
  name: string,
  entry: Fields | undefined,
): Promise<void> {
  // The editing library takes a no-break space for a mistake, and reading the file allows it as an indent.
  const text = ((await readText(path, MAX_MCP_BYTES)) ?? '').replace(/^[^\S\r\n\t]+/gm, (indent) =>
    ' '.repeat(indent.length),
  );
  const { entries, list } = listEntries(text, path);
  const saved = entries.find((one) => one.name === name);
  const next = list.isArray && !saved && entry ? { name, ...entry } : entry;
  const at = saved?.path ?? [...list.path, list.isArray ? -1 : name];
  const edited = changed(text, at, saved?.entry, next);
  if (Buffer.byteLength(edited) > MAX_MCP_BYTES)
    throw new Problem(
      `The list of servers would be over the limit of ${formatSize(MAX_MCP_BYTES)}.`,
    );
  // Where a key is written twice, the edit goes to the first and the last one counts.
  const result = listEntries(edited, path).entries.find((one) => one.name === name)?.entry;
  const isAsWanted = isDeepStrictEqual(plain(result), plain(next));
  // In a list, servers with no name are numbered, so the next one takes the name of one that is removed.
  if (!isAsWanted && !(list.isArray && !entry))
    throw new Problem(`${path} has ${name}, or a part of it, twice. Remove one of the two there.`);
  const ended = edited.endsWith('\n') ? edited : `${edited}\n`;
  await writeAtomically((await resolveLinks(path)).path, ended, text ? undefined : 0o600);
}

/** The parser's objects have no prototype, which would make them differ from ours. */
const plain = (value: unknown): unknown => JSON.parse(JSON.stringify(value ?? null));

/** Touches only the values that differ, so the comments inside an entry stay too. */
function changed(text: string, path: JSONPath, before: unknown, after: unknown): string {
  if (isDeepStrictEqual(plain(before), plain(after))) return text;
  if (after === undefined) return without(text, path);
  const [old, next] = [Fields.safeParse(before).data, Fields.safeParse(after).data];
  if (old && next)
    return Object.keys({ ...next, ...old }).reduce(
      (now, key) => changed(now, [...path, key], old[key], next[key]),
      text,
    );
  const indent = /^[ \t]+(?=")/m.exec(text)?.[0] ?? '  ';
  const formattingOptions = { insertSpaces: !indent.includes('\t'), tabSize: indent.length };
  return applyEdits(text, modify(text, path, after, { formattingOptions }));
}

/** The library's own removal would take the neighbours' comments with it. */
function without(text: string, path: JSONPath): string {
  const tree = parseTree(text, [], { allowTrailingComma: true });
  const value = tree && findNodeAtLocation(tree, path);
  const node = value?.parent?.type === 'property' ? value.parent : value;
  if (!node) return text;
  const siblings = node.parent?.children ?? [];
  const previous = siblings[siblings.indexOf(node) - 1];
  const end = node.offset + node.length;
  const comma =
    commaAfter(text, end) ?? (previous && commaAfter(text, previous.offset + previous.length));
  const start = text.slice(0, node.offset).trimEnd().length;
  // What follows on the line must not end up inside a comment on the line before.
  const isAloneOnItsLine = /^,?[ \t]*\r?\n/.test(text.slice(end));
  const offset = isAloneOnItsLine ? start : node.offset;
  return applyEdits(text, [
    { offset, length: end - offset, content: '' },
    ...(comma === undefined ? [] : [{ offset: comma, length: 1, content: '' }]),
  ]);
}

function commaAfter(text: string, offset: number): number | undefined {
  const scanner = createScanner(text, true);
  scanner.setPosition(offset);
  scanner.scan();
  return text[scanner.getTokenOffset()] === ',' ? scanner.getTokenOffset() : undefined;
}
