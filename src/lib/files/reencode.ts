import type { Decoded } from 'agent-harness/encoding';
import iconv from 'iconv-lite';

const MAX_CHARACTER_BYTES = 4;

/**
 * Gives the bytes of a file once its text is `after`. Only the part that differs is encoded, because a stray
 * byte, or a character that an encoding can spell in two ways, would not come back as it was.
 */
export function reencode(bytes: Buffer, before: Decoded, after: string): Buffer {
  const { text, encoding } = before;
  const shorter = Math.min(text.length, after.length);
  let start = 0;
  while (start < shorter && text[start] === after[start]) start++;
  if (splitsPair(text, start)) start--;
  let kept = 0;
  while (kept < shorter - start && text.at(-1 - kept) === after.at(-1 - kept)) kept++;
  if (splitsPair(text, text.length - kept)) kept--;

  const changed = Buffer.concat([
    bytes.subarray(0, offsetOf(bytes, before, start)),
    iconv.encode(after.slice(start, after.length - kept), encoding),
    bytes.subarray(offsetOf(bytes, before, text.length - kept)),
  ]);
  if (textOf(changed, encoding) === after) return changed;
  throw new Error(`The file's encoding, ${encoding}, can't hold the new text's characters.`);
}

function splitsPair(text: string, at: number): boolean {
  return (text.codePointAt(at - 1) ?? 0) > 0xffff;
}

function textOf(bytes: Buffer, encoding: string): string {
  return iconv.decode(bytes, encoding, { stripBOM: false });
}

/** Finds where the character at `index` starts in the bytes. */
function offsetOf(bytes: Buffer, { text, encoding }: Decoded, index: number): number {
  const head = text.slice(0, index);
  const fits = (at: number): boolean =>
    textOf(bytes.subarray(0, at), encoding) === head &&
    textOf(bytes.subarray(at), encoding) === text.slice(index);
  const usual = iconv.encode(head, encoding).length;
  if (fits(usual)) return usual;

  let [low, high] = [0, bytes.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (textOf(bytes.subarray(0, middle), encoding).length < index) low = middle + 1;
    else high = middle;
  }
  // Part of a character decodes to something too, so the search may stop a little short.
  for (let at = low; at <= low + MAX_CHARACTER_BYTES; at++) if (fits(at)) return at;
  throw new Error('The file has damaged bytes just there, so it was left as it is.');
}
