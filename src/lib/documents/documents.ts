// This is how the rest of Jarvis reads documents and pictures. All parsing happens in the reader's process.
import type { Image } from 'agent-harness';
import type { Programs } from '../processes/programs.ts';
import { askReader } from './reader-process.ts';
import {
  nameOfSource,
  type Composed,
  type Draft,
  type Excerpt,
  type Ocr,
  type Part,
  type Source,
  type Views,
  type WholeText,
} from './requests.ts';

export { OverLimit } from './reader-process.ts';

export const EXCERPT_LENGTH = 30_000;

export interface ReadOptions {
  part?: Part;
  /** At most this many bytes of UTF-8 are given. */
  length?: number;
  /** Tesseract is looked for among these, to read scans and pictures. */
  programs: Pick<Programs, 'find' | 'env'>;
  signal: AbortSignal;
}

/** Gives the text of a document, a text file or a picture. What it throws names the file and the cause. */
export function readDocument(
  source: Source,
  { part = {}, length = EXCERPT_LENGTH, programs, signal }: ReadOptions,
): Promise<Excerpt> {
  return askReader(
    'read',
    { source, part, length, ocr: ocrAmong(programs) },
    { name: nameOfSource(source), signal },
  );
}

/** Gives a picture as a model takes it: upright, scaled down, and without its metadata. */
export function preparePicture(source: Source, signal: AbortSignal): Promise<Image> {
  const name = nameOfSource(source);
  return askReader('picture', { source }, { name, signal });
}

/** Gives a PDF's pages as pictures, or a picture in as many tiles as keep it readable. */
export function prepareViews(
  source: Source,
  pages: string | undefined,
  signal: AbortSignal,
): Promise<Views> {
  return askReader('views', { source, pages }, { name: nameOfSource(source), signal });
}

/** Gives the words that each piece of HTML shows, as Markdown. Styles, hidden parts and invisible padding are dropped. */
export async function htmlToText(pages: string[], signal: AbortSignal): Promise<string[]> {
  if (pages.length === 0) return [];
  return askReader('html', { pages }, { name: 'The HTML', signal });
}

/** Gives all of a document's text, for a search. Scans are read only if `programs` are given. */
export function extractText(
  source: Source,
  {
    length,
    programs,
    signal,
  }: { length: number; programs?: ReadOptions['programs']; signal: AbortSignal },
): Promise<WholeText> {
  const ocr = programs && ocrAmong(programs);
  return askReader('extract', { source, length, ocr }, { name: nameOfSource(source), signal });
}

/** Makes a new Word or Excel file. */
export function composeDocument(draft: Draft, signal: AbortSignal): Promise<Composed> {
  return askReader('compose', draft, { name: 'The new document', signal });
}

function ocrAmong(programs: ReadOptions['programs']): Ocr | undefined {
  const program = programs.find('tesseract');
  return program === undefined ? undefined : { program, env: programs.env };
}
