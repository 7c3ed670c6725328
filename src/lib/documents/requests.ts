// These are the messages between the daemon and the reader's process.
import type { Image } from 'agent-harness';

/** Messages call a file by its `name`, or else by its path. */
export type Source = { path: string; name?: string } | { bytes: Uint8Array; name: string };

export interface Part {
  /** Picks pages, slides or chapters, as in "3", "2-5, 9" or "10-". */
  pages?: string;
  /** Picks a sheet by its name or its number. */
  sheet?: string;
  /** Picks cells, as in "B2:D20", "100:200" or "A:C". */
  range?: string;
  /** This is the character to start at, counted in the text of what the other three pick. */
  offset?: number;
}

export interface Ocr {
  /** This is the path of Tesseract. */
  program: string;
  env: Readonly<Record<string, string | undefined>>;
}

export interface Excerpt {
  /** It is Markdown, unless the file is plain text. Secrets in it are not masked. */
  text: string;
  /** This is the offset at which the text goes on, if it does. */
  next?: number;
  /** Lists the pages or sheets that there are to pick from, as a sentence. */
  contents?: string;
  /** These sentences say what a reader should know, such as that some pages are scans. */
  notes: string[];
}

export interface WholeText {
  /** The text comes in pieces that split no secret, so that the daemon can work on one at a time. */
  pieces: string[];
  isCut: boolean;
  hasUnreadScans: boolean;
}

export interface Views {
  images: Image[];
  /** Says what the images show, if they aren't simply the whole picture. */
  note?: string;
}

export interface Draft {
  format: 'docx' | 'xlsx';
  /** This is Markdown. For a workbook it may also be CSV or JSON. */
  content: string;
  /** Without this, a cell that starts with "=" is text. */
  formulas: boolean;
}

export interface Composed {
  bytes: Uint8Array;
  /** These sentences say what did not come out as its writer may expect. */
  notes: string[];
}

export interface Requests {
  read(input: { source: Source; part: Part; length: number; ocr?: Ocr }): Promise<Excerpt>;
  /** Gives all of a document's text, up to `length`, with whatever looks like a secret masked. */
  extract(input: { source: Source; length: number; ocr?: Ocr }): Promise<WholeText>;
  picture(input: { source: Source }): Promise<Image>;
  compose(input: Draft): Promise<Composed>;
  views(input: { source: Source; pages?: string }): Promise<Views>;
  html(input: { pages: string[] }): Promise<string[]>;
}

export type Method = keyof Requests;
export type Input<M extends Method> = Parameters<Requests[M]>[0];
export type Result<M extends Method> = Awaited<ReturnType<Requests[M]>>;

export type Reply =
  { value: unknown } | { error: string } | { bug: { message: string; stack?: string } };

/** The reader sends this before each page that it gives to Tesseract, and is then allowed more time. */
export const OCR_STARTED = 'ocr-started';

export function nameOfSource(source: Source): string {
  return 'path' in source ? (source.name ?? source.path) : source.name;
}
