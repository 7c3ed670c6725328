import { decode } from 'agent-harness/encoding';
import { Exit, Problem } from '../errors.ts';
import { readStart } from './read-start.ts';
import { reencode } from './reencode.ts';
import { formatSize, UNKNOWN_ENCODING } from '../text/text.ts';

const MAX_BYTES = 5_000_000;
const MARK = '\ufeff';

export interface TextFile {
  /** The byte order mark is left out. */
  text: string;
  /** Gives text the file's own encoding and mark. The bytes before and after what changed stay as they are. */
  encode: (text: string) => Buffer;
}

export async function readTextFile(path: string, limit = MAX_BYTES): Promise<TextFile> {
  const { bytes, size } = await readStart(path, limit);
  if (size > limit) {
    throw new Error(`${path} is ${formatSize(size)}, over the limit of ${formatSize(limit)}.`);
  }
  const decoded = decode(bytes);
  if (decoded ? decoded.text.includes('\0') : bytes.includes(0))
    throw new Error(`${path} is a binary file, not text.`);
  if (!decoded) throw new Problem(`${path} ${UNKNOWN_ENCODING}`, Exit.invalidFile);
  const mark = decoded.text.startsWith(MARK) ? MARK : '';
  return {
    text: decoded.text.slice(mark.length),
    encode: (text) => reencode(bytes, decoded, mark + text),
  };
}
