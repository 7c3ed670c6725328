/** Decodes a file, or the start of one, as editors save it: UTF-8, UTF-16 by its mark, or else Windows-1252, with any line ends. */
export function decodeText(bytes: Buffer): string {
  const mark = ((bytes[0] ?? 0) << 8) | (bytes[1] ?? 0);
  const encoding = mark === 0xfffe ? 'utf-16le' : mark === 0xfeff ? 'utf-16be' : 'utf-8';
  const text = new TextDecoder(encoding).decode(bytes);
  // One stray byte doesn't make a file that has other scripts a Western one.
  const isWestern = text.includes('\ufffd') && !/[^\0-\x7f\ufffd]/.test(text);
  return (isWestern ? decodeWestern(bytes) : text).replace(/\r\n?/g, '\n');
}

/** Windows-1252's characters for the bytes from 0x80. It gives back the bytes of any older encoding unchanged. */
export const WESTERN = '€\x81‚ƒ„…†‡ˆ‰Š‹Œ\x8dŽ\x8f\x90‘’“”•–—˜™š›œ\x9džŸ';

export function decodeWestern(bytes: Buffer): string {
  return bytes
    .toString('latin1')
    .replace(/[\x80-\x9f]/g, (char) => WESTERN.charAt(char.charCodeAt(0) - 0x80));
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
