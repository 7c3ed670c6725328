// A file's name is bytes, and an old archive or a memory stick may hold one that isn't UTF-8. Jarvis writes such a
// name as `caf\xE9.txt`, which survives JSON and which a model can repeat.
import { isUtf8 } from 'node:buffer';

const SPELLED_BYTE = /\\x(5C|[89A-F][0-9A-F])/g;
/** A real backslash that could be taken for the start of a spelled byte is itself spelled. */
const MISLEADING_BACKSLASH = /\\(?=x(?:5C|[89A-F][0-9A-F]))/g;

const spell = (char: string): string => `\\x${char.charCodeAt(0).toString(16).toUpperCase()}`;

/** Spells a name or a whole path, as `readdir` or `readlink` gives it with the encoding "buffer". */
export function nameOf(bytes: Buffer): string {
  if (isUtf8(bytes)) return bytes.toString().replace(MISLEADING_BACKSLASH, spell);
  const path = bytes.toString('latin1');
  if (!path.includes('/'))
    return path.replace(MISLEADING_BACKSLASH, spell).replace(/[\x80-\xff]/g, spell);
  return path
    .split('/')
    .map((name) => nameOf(Buffer.from(name, 'latin1')))
    .join('/');
}

/** Gives what to hand to `node:fs` for a path. It is a string whenever the path is UTF-8. */
export function onDisk(path: string): string | Buffer {
  if (!path.includes('\\x')) return path;
  const bytes = Buffer.concat(
    path.split(SPELLED_BYTE).map((part, at) => Buffer.from(part, at % 2 ? 'hex' : 'utf8')),
  );
  return isUtf8(bytes) ? bytes.toString() : bytes;
}

/** Gives the one spelling that `nameOf` has for a path. The rules compare paths as text, so they must see no other. */
export function usualSpelling(path: string): string {
  return nameOf(Buffer.from(onDisk(path)));
}
