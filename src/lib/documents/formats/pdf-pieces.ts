// Gives the pieces of text on a PDF's page, corrected and completed by what its drawing commands say.
import type { getDocumentProxy } from 'unpdf';
import type { Reading } from '../reader/reading.ts';
import { picture } from './markdown.ts';
import type { Drawing } from './pdf-drawing.ts';
import type { Piece } from './pdf-layout.ts';

export type Pdf = Awaited<ReturnType<typeof getDocumentProxy>>;
export type Page = Awaited<ReturnType<Pdf['getPage']>>;

type Item = Piece | { type: string; id?: string | null; tag?: string | null };

interface Tagged {
  role?: string;
  alt?: string;
  children?: Tagged[];
}

const SPAN_START = 'beginMarkedContentProps';
/** This is in points. */
const LEAST_SPACE = 0.5;
const MAY_BE_GARBLED =
  "Some letters may be wrong, since the PDF's own spelling of them can't be read.";

export class PdfPieces {
  readonly #reading: Reading;
  readonly #marksPictures: boolean;
  #drawings: Promise<(page: number) => Drawing> | undefined;

  constructor(reading: Reading) {
    this.#reading = reading;
    this.#marksPictures = !reading.isForSearch && reading.bytes.includes('/Image');
  }

  async on(page: Page): Promise<Piece[]> {
    const items: Item[] = (await page.getTextContent({ includeMarkedContent: true })).items;
    const starts = items.flatMap((item) =>
      'type' in item && item.type === SPAN_START ? item : [],
    );
    // A span with an id only ties text to the document's structure.
    const isRespelled = starts.some(({ tag, id }) => tag === 'Span' && !id);
    const hasText = items.some((item) => 'str' in item && item.str.trim());
    const isNeeded = isRespelled || (this.#marksPictures && hasText);
    const drawing = isNeeded ? await this.#drawingOf(page) : undefined;
    const spans = drawing?.spans.length === starts.length ? drawing.spans : undefined;
    if (isRespelled && !spans) this.#reading.notes.add(MAY_BE_GARBLED);
    const pieces = respelled(items, spans ?? []);
    if (this.#marksPictures && drawing?.pictures.length)
      await markPictures(page, pieces, drawing.pictures);
    return pieces;
  }

  /** The whole file is parsed a second time for this, so it waits until a page needs it. */
  async #drawingOf(page: Page): Promise<Drawing | undefined> {
    this.#drawings ??= import('./pdf-drawing.ts').then(({ drawingsOf }) =>
      drawingsOf(this.#reading.bytes),
    );
    return this.#drawings.then((read) => read(page.pageNumber)).catch(() => undefined);
  }
}

/** In Thai, Hindi and many other scripts, glyphs don't map to letters one by one, so a span carries its real text. */
function respelled(items: Item[], spans: Drawing['spans']): Piece[] {
  const pieces: Piece[] = [];
  const open: { from: number; text: string | undefined }[] = [];
  let next = 0;
  for (const item of items) {
    if ('str' in item) pieces.push(item);
    else if (item.type !== 'endMarkedContent')
      open.push({
        from: pieces.length,
        text: item.type === SPAN_START ? spans[next++] : undefined,
      });
    else {
      const { from, text } = open.pop() ?? {};
      if (from === undefined || text === undefined) continue;
      const inside = pieces.slice(from);
      const glyphs = inside.filter(({ str }) => str.trim());
      const [first] = glyphs;
      if (first) {
        const right = Math.max(
          ...glyphs.map(({ transform, width }) => (transform[4] ?? 0) + width),
        );
        const width = right - (first.transform[4] ?? 0);
        const hasEOL = inside.at(-1)?.hasEOL ?? false;
        pieces.splice(from + inside.indexOf(first), Infinity, {
          ...first,
          str: text,
          width,
          hasEOL,
        });
      } else {
        const last = pieces.findLast(({ str }) => str !== '');
        if (last) last.str += text;
      }
    }
  }
  // PDF.js takes the smallest step after an accent for a space.
  const isStep = ({ str, width, height, hasEOL }: Piece): boolean =>
    str === ' ' && height === 0 && width < LEAST_SPACE && !hasEOL;
  return spans.some(Boolean) ? pieces.filter((piece) => !isStep(piece)) : pieces;
}

async function markPictures(page: Page, pieces: Piece[], tops: number[]): Promise<void> {
  const figuresIn = (node: Tagged): Tagged[] =>
    node.role === 'Figure' ? [node] : (node.children ?? []).flatMap(figuresIn);
  const tree = (await page.getStructTree().catch(() => null)) as Tagged | null;
  const figures = figuresIn(tree ?? {});
  for (const [at, top] of tops.entries()) {
    const str = picture(figures.length === tops.length ? figures[at]?.alt : undefined);
    const below = pieces.findIndex((one) => one.str.trim() && (one.transform[5] ?? 0) < top);
    const place = below < 0 ? pieces.length : below;
    const mark = { str, transform: [1, 0, 0, 1, 0, top], width: 0, height: 1, hasEOL: true };
    pieces.splice(place, 0, { ...mark, str: '' }, mark);
  }
}
