import { readStart } from './read-start.ts';
import { decodeWestern, formatSize, WESTERN } from './text.ts';

const MAX_BYTES = 5_000_000;

export interface TextFile {
  /** Without its byte order mark. */
  text: string;
  /** Gives text the file's own encoding and mark. */
  encode: (text: string) => Buffer;
}

const ENCODINGS = [
  {
    mark: Buffer.of(0xef, 0xbb, 0xbf),
    label: 'utf-8',
    encode: (text: string) => Buffer.from(text),
  },
  {
    mark: Buffer.of(0xff, 0xfe),
    label: 'utf-16le',
    encode: (text: string) => Buffer.from(text, 'utf16le'),
  },
  {
    mark: Buffer.of(0xfe, 0xff),
    label: 'utf-16be',
    encode: (text: string) => Buffer.from(text, 'utf16le').swap16(),
  },
  { mark: Buffer.of(), label: 'utf-8', encode: (text: string) => Buffer.from(text) },
];

export async function readTextFile(path: string, limit = MAX_BYTES): Promise<TextFile> {
  const { bytes, size } = await readStart(path, limit);
  if (size > limit) {
    throw new Error(`${path} is ${formatSize(size)}, over the limit of ${formatSize(limit)}.`);
  }
  const file = decodeUnicode(bytes) ?? { text: decodeWestern(bytes), encode: encodeWestern };
  if (file.text.includes('\0')) throw new Error(`${path} is a binary file, not text.`);
  return file;
}

function decodeUnicode(bytes: Buffer): TextFile | undefined {
  const encoding = ENCODINGS.find(({ mark }) => mark.equals(bytes.subarray(0, mark.length)));
  try {
    return (
      encoding && {
        text: new TextDecoder(encoding.label, { fatal: true }).decode(bytes),
        encode: (text) => Buffer.concat([encoding.mark, encoding.encode(text)]),
      }
    );
  } catch {
    return undefined;
  }
}

function encodeWestern(text: string): Buffer {
  const latin1 = text.replace(/[^\0-\xff]/g, (char) =>
    String.fromCharCode(0x80 + WESTERN.indexOf(char)),
  );
  const bytes = Buffer.from(latin1, 'latin1');
  if (decodeWestern(bytes) === text) return bytes;
  throw new Error("The file has an older encoding, which can't hold the new text's characters.");
}
