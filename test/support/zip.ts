import { zipSync } from 'fflate';

/** A zip archive of these parts. */
export const zip = (parts: Record<string, string | Uint8Array>, level: 0 | 6 = 6): Buffer =>
  Buffer.from(
    zipSync(
      Object.fromEntries(Object.entries(parts).map(([name, part]) => [name, Buffer.from(part)])),
      { level },
    ),
  );

/** A list of relations, each given as its type and its target. Their ids are r0, r1 and so on. */
export const relations = (...all: [string, string][]): string =>
  `<Relationships>${all.map(([type, target], at) => `<Relationship Id="r${at}" Type="x/${type}" Target="${target}"/>`).join('')}</Relationships>`;

export const wordXml = (body: string): string =>
  `<w:document><w:body>${body}</w:body></w:document>`;

export const paragraph = (text: string): string => `<w:p><w:r><w:t>${text}</w:t></w:r></w:p>`;

/** The smallest Word file that has these paragraphs. */
export const docx = (...texts: string[]): Buffer =>
  zip({ 'word/document.xml': wordXml(texts.map(paragraph).join('')) });
