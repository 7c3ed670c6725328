// This file is loaded by the daemon and by the search, so it imports no parser.

/** A document's name says that it is one. Its content then says which format it really has. */
const OFFICE = /\.(do[ct][xm]?|xl[st][xm]?|xlsb|p(pt|ps|ot)[xm]|pp[ts]|o[dt][tspg]|epub)$/i;
const PICTURE = /\.(jpe?g|jfif|png|gif|webp|avif|bmp|tiff?|hei[cf])$/i;
const HTML = /\.(x?html|htm)$/i;
const MAIL = /\.(eml|mht|mhtml)$/i;

export type Kind = 'pdf' | 'zip' | 'compound' | 'rtf' | 'picture' | 'html' | 'mail' | 'text';

/** Each pattern is matched against a file's first bytes, read as Latin-1. */
const SIGNATURES: [Kind, RegExp][] = [
  ['pdf', /^%PDF-/],
  ['zip', /^PK(\cC\cD|\cE\cF)/],
  ['compound', /^\xd0\xcf.\xe0\xa1\xb1/s],
  ['rtf', /^\{\\rtf/],
  ['picture', /^(\x89PNG\r\n|\xff\xd8\xff|GIF8[79]a|RIFF.{4}WEBP|II\*\0|MM\0\*|BM.{4}\0{4})/s],
  ['picture', /^\0.{3}ftyp(avif|hei[cx]|mif1)/s],
];

/** `kindOf` needs this many of a file's first bytes. */
export const SIGNATURE_BYTES = 1024;

export function kindOf(name: string, bytes: Uint8Array): Kind {
  const start = Buffer.from(bytes.subarray(0, SIGNATURE_BYTES)).toString('latin1');
  const signed = SIGNATURES.find(([, signature]) => signature.test(start));
  if (signed) return signed[0];
  // Some servers put a few lines before a PDF's signature.
  if (/\.pdf$/i.test(name) && start.includes('%PDF-')) return 'pdf';
  // Banks and shops often export a web page under the name of an Office file.
  if (HTML.test(name) || (OFFICE.test(name) && /<(html|table)\b/i.test(start))) return 'html';
  return MAIL.test(name) ? 'mail' : 'text';
}

/** Tells whether a file is a picture, by its first bytes if they are given and otherwise by its name. */
export function isPicture({ name, bytes }: { name: string; bytes?: Uint8Array }): boolean {
  return bytes ? kindOf(name, bytes) === 'picture' : PICTURE.test(name);
}

/** Tells whether a file of this name is meant to be a document that plain text would corrupt. */
export function isBinaryDocumentName(name: string): boolean {
  // Graphviz also uses ".dot", for plain text.
  return (OFFICE.test(name) && !/\.dot$/i.test(name)) || /\.pdf$/i.test(name);
}

/** Tells whether a file of this name is text whose words are mixed with markup. */
export function isMarkupName(name: string): boolean {
  return HTML.test(name) || MAIL.test(name) || /\.rtf$/i.test(name);
}

export function isCsvName(name: string): boolean {
  return /\.[ct]sv$/i.test(name);
}
