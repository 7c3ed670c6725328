import { oneLine } from '../../../text/text.ts';
import { Problem } from '../../../errors.ts';
import { LIMITS } from '../../limits.ts';
import { pickPages } from '../../reader/pages.ts';
import { checkSize, type Markdown, type Reading } from '../../reader/reading.ts';
import { decodeHtml, htmlAsMarkdown } from '../html.ts';
import type { Archive } from './archive.ts';
import { descendants, parseXml, textOf } from './xml.ts';

export async function* readEpub(reading: Reading, archive: Archive): Markdown {
  const { name } = reading;
  const [root] = descendants(await archive.xml('META-INF/container.xml'), 'rootfile');
  const main = root?.attributes['full-path'] ?? '';
  const book = parseXml(await archive.read(main));
  const files = new Map(
    descendants(book, 'item').map(({ attributes }) => [attributes.id, attributes.href]),
  );
  const chapters = descendants(book, 'itemref').map(({ attributes }) =>
    archive.locate(main, files.get(attributes.idref) ?? ''),
  );
  // A book that is free to read may still have its fonts encrypted.
  const encrypted = descendants(await archive.xml('META-INF/encryption.xml'), 'CipherReference');
  if (
    encrypted.some(({ attributes }) => chapters.includes(archive.locate('', attributes.URI ?? '')))
  )
    throw new Problem(`${name} is locked with DRM, so only its seller's app can read it.`);
  let css = '';
  for (const link of files.values()) {
    const sheet = archive.locate(main, link ?? '');
    if (sheet.endsWith('.css') && archive.has(sheet)) css += (await archive.read(sheet)).toString();
  }
  const picked = pickPages(reading, chapters.length, 'chapter');
  const about = Object.entries({ Title: 'title', Author: 'creator' }).flatMap(([label, field]) => {
    const value = oneLine(descendants(book, field).map(textOf).join(', '));
    return value && !value.startsWith('Unknown ') && !reading.part.pages
      ? `${label}: ${value}\n`
      : [];
  });
  if (about.length > 0) yield `${about.join('')}\n`;
  for (const number of picked) {
    const bytes = await archive.read(chapters[number - 1] ?? '');
    checkSize(`A chapter of ${name}`, bytes.length, LIMITS.textBytes);
    const text = htmlAsMarkdown(decodeHtml(bytes, name), { css, isBook: true });
    if (text) yield `[Chapter ${number}]\n${text}\n\n`;
  }
}
