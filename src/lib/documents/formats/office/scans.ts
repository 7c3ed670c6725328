// People paste scans into an empty document, so the pictures of one that has no words are read.
import { Problem } from '../../../errors.ts';
import { isPicture } from '../../kinds.ts';
import { LIMITS } from '../../limits.ts';
import { NEEDS_TESSERACT } from '../../reader/ocr.ts';
import type { Markdown, Reading } from '../../reader/reading.ts';
import type { Archive } from './archive.ts';

/** Matches what the reader itself adds to a document's text. */
const MARKS = /\[(Picture|Page|Chapter|Header|Footer)\b.*?\]|^## Slide \d+|^(Title|Author): .*/gm;

export async function* withScans(reading: Reading, archive: Archive, own: Markdown): Markdown {
  let [hasWords, hasPictures] = [false, false];
  for await (const text of own) {
    hasWords ||= /[\p{L}\p{N}]/u.test(text.replace(MARKS, ''));
    hasPictures ||= text.includes('[Picture');
    yield text;
  }
  if (hasWords || !hasPictures || reading.part.pages) return;
  const pictures = archive
    .parts()
    .filter((name) => isPicture({ name }) && !name.includes('thumbnail'))
    .sort(new Intl.Collator('en', { numeric: true }).compare);
  const { ocr, notes } = reading;
  reading.hasUnreadPictures = pictures.length > (ocr ? LIMITS.ocrPages : 0);
  if (reading.hasUnreadPictures)
    notes.add(
      ocr
        ? `Only ${LIMITS.ocrPages} of its ${pictures.length} pictures were read. Save it as a PDF to read the others.`
        : `It has only pictures. ${NEEDS_TESSERACT}`,
    );
  if (!ocr) return;
  const { readPicture } = await import('../picture.ts');
  for (const part of pictures.slice(0, LIMITS.ocrPages)) {
    try {
      const inner = { ...reading, name: 'A picture in it', bytes: await archive.read(part) };
      for await (const text of readPicture(inner)) if (text) yield `\n\n${text}`;
    } catch (error) {
      if (!(error instanceof Problem)) throw error;
      notes.add(error.message);
    }
  }
}
