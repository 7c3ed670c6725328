import { decode } from 'agent-harness/encoding';
import { Problem } from '../../errors.ts';
import { decodeText } from '../../text/text.ts';
import { isBinaryDocumentName, isCsvName, isPicture, kindOf, type Kind } from '../kinds.ts';
import { LIMITS } from '../limits.ts';
import { checkSize, damaged, type Markdown, type Reading } from './reading.ts';

/** Old programs exported plain text under these names, and a failed download may leave some. */
const MAY_BE_TEXT = /\.(doc|xls|pdf)$/i;
const SAMPLE_BYTES = 8192;

/** A format that holds other files reads them with `readInner`. */
type Format = (
  reading: Reading,
  readInner: (inner: Reading) => Markdown,
) => Markdown | Iterable<string>;

const FORMATS: Record<Kind, () => Promise<Format>> = {
  pdf: async () => (await import('../formats/pdf.ts')).readPdf,
  zip: async () => (await import('../formats/office/office.ts')).readOffice,
  compound: async () => (await import('../formats/old-office.ts')).readOldOffice,
  rtf: async () => (await import('../formats/rtf.ts')).readRtf,
  text: () => Promise.resolve(readText),
  picture: async () => (await import('../formats/picture.ts')).readPicture,
  html: async () => (await import('../formats/html.ts')).readHtml,
  mail: async () => (await import('../formats/mail.ts')).readMail,
};

export async function* markdownOf(reading: Reading): Markdown {
  const kind = kindOf(reading.name, reading.bytes);
  const isCells = kind === 'text' && reading.part.range && isCsvName(reading.name);
  const read: Format = isCells
    ? (await import('../formats/csv.ts')).readCsv
    : await FORMATS[kind]();
  yield* read(reading, markdownOf);
}

function readText({ name, bytes, notes }: Reading): string[] {
  const isMisnamed = isBinaryDocumentName(name) || isPicture({ name });
  if (isMisnamed && bytes.length === 0) throw damaged(name, 'it is empty');
  const start = bytes.subarray(0, SAMPLE_BYTES);
  if (start.includes(0) && (decode(start)?.text.includes('\0') ?? true)) {
    if (isMisnamed) throw damaged(name, "it is binary, but isn't what its name says");
    throw new Problem(`${name} is a binary file, not text.`);
  }
  if (isMisnamed && !MAY_BE_TEXT.test(name)) throw damaged(name, "it isn't what its name says");
  if (isMisnamed)
    notes.add("It is damaged or misnamed: it holds plain text, and isn't what its name says.");
  checkSize(name, bytes.length, LIMITS.textBytes);
  return [decodeText(bytes, name)];
}
