import { join } from 'node:path';
import { throwIfBug } from 'agent-harness/bugs';
import { getDocumentProxy, getResolvedPDFJS, renderPageAsImage } from 'unpdf';
import { z } from 'zod';
import { oneLine } from '../../text/text.ts';
import { Problem } from '../../errors.ts';
import { placesOf } from '../../places.ts';
import { LIMITS } from '../limits.ts';
import { recognise } from '../reader/ocr.ts';
import { pickPages, sayPages } from '../reader/pages.ts';
import { locked, type Markdown, type Reading } from '../reader/reading.ts';
import type { Views } from '../requests.ts';
import { PdfLayout } from './pdf-layout.ts';
import { PdfPieces, type Page, type Pdf } from './pdf-pieces.ts';

/** A scan may have this much real text, such as a page number or the scanner's stamp. */
const STAMP_LENGTH = 50;
const PICTURE_MARK = /\s*\[Picture.*\]\s*/g;
const OCR_DPI = 250;
const OCR_MAX_SIDE = 3500;

export async function* readPdf(reading: Reading): Markdown {
  const pdf = await open(reading);
  try {
    const layout = new PdfLayout();
    const pieces = new PdfPieces(reading);
    let scans = 0;
    let gap = '';
    for (const number of pickPages(reading, pdf.numPages, 'page')) {
      const page = await pdf.getPage(number).catch(() => undefined);
      let text = await (page && textOf(page, pieces, layout).catch(() => undefined));
      if (!page || text === undefined) {
        reading.notes.add(`Page ${number} is damaged, and was left out.`);
        continue;
      }
      const mayRead = scans < LIMITS.ocrPages;
      // Looking at a page decodes its pictures, which is slow, so an empty one is only looked at before OCR.
      const mayBeScan = text === '' && !(reading.ocr && mayRead);
      if (
        mayBeScan ||
        (text.replace(PICTURE_MARK, '').length < STAMP_LENGTH &&
          mayRead &&
          (await isScan(page, text)))
      ) {
        scans++;
        const seen =
          reading.ocr && mayRead && (await recognise(await render(pdf, page), reading.ocr));
        if (!seen) reading.unreadScans.push(number);
        else if (seen.text.length > text.length) {
          reading.notes.add(seen.note);
          text = seen.text;
        }
      }
      page.cleanup();
      if (text === '') continue;
      yield `${gap}[Page ${number}]\n${text}`;
      gap = '\n\n';
    }
    if (gap === '' && reading.unreadScans.length === 0 && reading.notes.size === 0)
      reading.notes.add("It is blank, or a scan that OCR can't make out.");
  } finally {
    await pdf.loadingTask.destroy();
  }
}

export async function pagesForModel(reading: Reading): Promise<Views> {
  const { MODEL_SIDE, pictureForModel } = await import('./picture.ts');
  const pdf = await open(reading);
  try {
    const picked = pickPages(reading, pdf.numPages, 'page');
    const shown = picked.slice(0, LIMITS.shownPages);
    const images: Views['images'] = [];
    for (const number of shown) {
      const bytes = await pdf
        .getPage(number)
        .then((page) => render(pdf, page, MODEL_SIDE))
        .catch(() => {
          throw new Problem(`Page ${number} of ${reading.name} is damaged, and can't be drawn.`);
        });
      images.push(await pictureForModel({ ...reading, bytes: Buffer.from(bytes) }));
    }
    const more = picked.length > shown.length ? ' Ask for the others with pages.' : '';
    return {
      images,
      note: `Of its ${pdf.numPages} pages, these are shown: ${sayPages(shown)}.${more}`,
    };
  } finally {
    await pdf.loadingTask.destroy();
  }
}

function open({ name, bytes }: Reading): Promise<Pdf> {
  const options = {
    verbosity: 0,
    maxImageSize: LIMITS.pixels,
    // Chinese, Japanese and Korean PDFs often name one of these maps, and have no text without it.
    cMapUrl: join(placesOf({}).app, 'dist', 'pdf-cmaps/'),
    cMapPacked: true,
    // The library would take these from a package that is only there in a checkout.
    useSystemFonts: true,
    standardFontDataUrl: undefined,
    wasmUrl: undefined,
  };
  return getDocumentProxy(new Uint8Array(bytes), options).catch((error: unknown) => {
    throwIfBug(error);
    if (error instanceof Error && error.name === 'PasswordException') throw locked(name);
    throw new Problem(`${name} is a damaged PDF. Get another copy, or save it again.`);
  });
}

const Annotation = z.object({
  fieldName: z.string().optional(),
  alternativeText: z.string().optional(),
  fieldValue: z.union([z.string(), z.array(z.string())]).nullish(),
  subtype: z.string(),
  contentsObj: z.object({ str: z.string() }).optional(),
});

/** What was typed into a form, and comments, are no part of a page's own text. */
async function textOf(page: Page, pieces: PdfPieces, layout: PdfLayout): Promise<string> {
  const added = (await page.getAnnotations()).flatMap((raw) => {
    const { subtype, fieldName, alternativeText, fieldValue, contentsObj } =
      Annotation.safeParse(raw).data ?? {};
    const value = [fieldValue ?? []].flat().join(', ');
    if (value && value !== 'Off') return `${alternativeText || fieldName || 'Field'}: ${value}`;
    const isComment = contentsObj?.str && subtype !== 'Popup' && subtype !== 'Link';
    return isComment ? `Comment: ${oneLine(contentsObj.str)}` : [];
  });
  const own = layout.markdownOf(await pieces.on(page));
  return [own, ...new Set(added)].join('\n').trim();
}

/** A page whose letters were turned into outlines counts too. */
async function isScan(page: Page, text: string): Promise<boolean> {
  const { OPS } = await getResolvedPDFJS();
  const { fnArray } = await page.getOperatorList();
  if (text === '') return fnArray.length > 0;
  return fnArray.includes(OPS.paintImageXObject) || fnArray.includes(OPS.paintImageMaskXObject);
}

function render(pdf: Pdf, page: Page, side = OCR_MAX_SIDE): Promise<Uint8Array> {
  const { width, height } = page.getViewport({ scale: 1 });
  return renderPageAsImage(pdf, page.pageNumber, {
    scale: Math.min(OCR_DPI / 72, side / Math.max(width, height)),
    canvasImport: () => import('@napi-rs/canvas'),
  });
}
