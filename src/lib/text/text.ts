import { decode } from 'agent-harness/encoding';
import { Exit, Problem } from '../errors.ts';

/** This text follows the name of whatever couldn't be read. */
export const UNKNOWN_ENCODING =
  "is not in UTF-8, and its encoding can't be told with confidence. Save it as UTF-8.";

/** Decodes a file, or the start of one, however it was saved, and gives it plain line ends. */
export function decodeText(bytes: Buffer, name = 'The text'): string {
  const decoded = decode(bytes);
  if (!decoded) throw new Problem(`${name} ${UNKNOWN_ENCODING}`, Exit.invalidFile);
  return decoded.text.replace(/^\ufeff/, '').replace(/\r\n?/g, '\n');
}

const DECEPTIVE = /[^\P{Cc}\n\t]|\p{Bidi_Control}/gu;

/** Spells out the characters that could move a cursor or reorder what the user reads. */
export function showControls(text: string): string {
  return text
    .replaceAll('\r\n', '\n')
    .replace(DECEPTIVE, (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, '0')}`);
}

export function formatSize(bytes: number): string {
  if (bytes < 1000) return `${bytes} bytes`;
  if (bytes < 1e6) return `${Math.round(bytes / 1e3)} kB`;
  return bytes < 1e9 ? `${Math.round(bytes / 1e6)} MB` : `${(bytes / 1e9).toFixed(1)} GB`;
}

export function formatCount(count: number): string {
  return count.toLocaleString('en-US');
}

/** Speech gives neither letter case nor accents reliably. */
export function fold(text: string): string {
  return text
    .normalize('NFD')
    .replace(/[\u0300-\u036f]/g, '')
    .toLowerCase();
}

export function oneLine(text: string): string {
  return text.replace(/\s+/g, ' ').trim();
}
