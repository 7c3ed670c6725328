// Office wrote "compound files" until 2007, and still wraps a document in one when it has a password.
import WordExtractor from 'word-extractor';
import { Problem } from '../../errors.ts';
import { damaged, locked, type Markdown, type Reading } from '../reader/reading.ts';
import { spaced } from './markdown.ts';
import { margins } from './office/asides.ts';

/** A compound file is stored in sectors, and lists the names of its streams in entries of this size. */
const SECTOR_BYTES = 512;
const ENTRY_BYTES = 128;
const WORD_SIGNATURE = 0xa5ec;
const WORD_LAST_VERSION = 0x0112;
const WORD_FLAGS_AT = 10;
const WORD_IS_ENCRYPTED = 0x0100;

export async function* readOldOffice({ name, bytes }: Reading): Markdown {
  const has = (stream: string): boolean =>
    bytes.indexOf(`${stream}\0`, SECTOR_BYTES, 'utf16le') % ENTRY_BYTES === 0;
  const tooOld = (program: string, newer: string): Problem =>
    new Problem(
      `${name} is in the old ${program} format, which Jarvis can't read. Save it as ${newer}.`,
    );
  if (has('EncryptedPackage')) throw locked(name);
  // A document may hold one of another kind, so its name decides first.
  if (!/\.do[ct]$/i.test(name) || !has('WordDocument')) {
    if (has('PowerPoint Document')) throw tooOld('PowerPoint', '.pptx');
    if (has('Workbook') || has('Book')) throw tooOld('Excel', '.xlsx');
    if (has('__properties_version1.0'))
      throw new Problem(`${name} is an Outlook message. Save it as .eml.`);
  }
  if (!has('WordDocument')) throw damaged(name, 'there is no document in it');
  if (isEncryptedWord(bytes)) throw locked(name);
  // The library reports a damaged file with errors of any class.
  const word = await new WordExtractor().extract(bytes).catch(() => {
    throw damaged(name, "its text can't be found");
  });
  yield* spaced(
    margins('Header', [word.getHeaders({ includeFooters: false })]),
    [word.getBody(), word.getTextboxes(), word.getFootnotes(), word.getEndnotes()].map((text) =>
      text.trim(),
    ),
    margins('Footer', [word.getFooters()]),
  );
}

function isEncryptedWord(bytes: Buffer): boolean {
  // A short stream starts at any eighth of a sector.
  for (let at = SECTOR_BYTES; at + ENTRY_BYTES < bytes.length; at += SECTOR_BYTES / 8)
    if (
      bytes.readUInt16LE(at) === WORD_SIGNATURE &&
      bytes.readUInt16LE(at + 2) <= WORD_LAST_VERSION
    )
      return (bytes.readUInt16LE(at + WORD_FLAGS_AT) & WORD_IS_ENCRYPTED) !== 0;
  return false;
}
