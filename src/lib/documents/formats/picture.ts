import { createCanvas, loadImage, type Canvas, type Image as Decoded } from '@napi-rs/canvas';
import type { Image } from 'agent-harness';
import { imageMeta } from 'image-meta';
import { Problem } from '../../errors.ts';
import { isPicture } from '../kinds.ts';
import { LIMITS } from '../limits.ts';
import { NEEDS_TESSERACT, recognise } from '../reader/ocr.ts';
import type { Views } from '../requests.ts';
import { damaged, type Markdown, type Reading } from '../reader/reading.ts';

/** Claude scales down any picture that is larger, so more pixels would only cost time. */
export const MODEL_SIDE = 1568;
/** A picture is tiled if it is this many `times` as long as it is broad, and longer than `side`. */
const TILED = { times: 2.5, side: 2400, breadth: 1100 };
/** A line of text that one tile cuts through is whole in the next. */
const OVERLAP = 60;
/** A drawing or a screenshot stays a PNG, which keeps small text sharp, unless it is larger than this. */
const MAX_PNG_BYTES = 1_000_000;
const JPEG_QUALITY = 85;
/** Tesseract misreads small letters, and is slow on a whole photograph. */
const OCR_SIDE = { least: 1600, most: 3500, longest: 30_000 };

export async function pictureForModel(reading: Reading): Promise<Image> {
  const decoded = await decode(reading);
  return encode(draw(decoded, Math.min(1, MODEL_SIDE / longestSide(decoded))), reading);
}

/** A long screenshot that is scaled down whole can't be read, so it is cut across. */
export async function tilesForModel(reading: Reading): Promise<Views> {
  const decoded = await decode(reading);
  const [long, short] = [longestSide(decoded), Math.min(decoded.width, decoded.height)];
  if (long < TILED.times * short || long < TILED.side)
    return { images: [await encode(draw(decoded, Math.min(1, MODEL_SIDE / long)), reading)] };
  const step = MODEL_SIDE - OVERLAP;
  const scale = Math.min(1, TILED.breadth / short, (LIMITS.tiles * step + OVERLAP) / long);
  const whole = draw(decoded, scale);
  const isTall = whole.height > whole.width;
  const length = Math.max(whole.width, whole.height);
  const images: Image[] = [];
  for (let at = 0; at + OVERLAP < length; at += step) {
    const side = Math.min(MODEL_SIDE, length - at);
    const tile = isTall ? createCanvas(whole.width, side) : createCanvas(side, whole.height);
    tile.getContext('2d').drawImage(whole, isTall ? 0 : -at, isTall ? -at : 0);
    images.push(await encode(tile, reading));
  }
  const order = isTall ? 'top to bottom' : 'left to right';
  return {
    images,
    note: `It has ${decoded.width} by ${decoded.height} pixels, so it is cut into ${images.length} tiles from ${order}, which overlap a little.`,
  };
}

async function encode(canvas: Canvas, reading: Reading): Promise<Image> {
  const { width, height } = canvas;
  const png = reading.bytes[0] === 0xff ? undefined : await canvas.encode('png');
  if (png && png.length <= MAX_PNG_BYTES)
    return { type: 'image/png', data: png.toString('base64'), width, height };
  const jpeg = await canvas.encode('jpeg', JPEG_QUALITY);
  return { type: 'image/jpeg', data: jpeg.toString('base64'), width, height };
}

export async function* readPicture(reading: Reading): Markdown {
  const { name, bytes, ocr, notes } = reading;
  const { type } = measure(reading);
  if (!ocr) throw new Problem(`${name} is a picture. ${NEEDS_TESSERACT}`);
  const { text, note } = await recognise(
    type === 'tiff' ? bytes : await pictureForOcr(reading),
    ocr,
  );
  if (text) notes.add(note);
  yield text;
}

async function pictureForOcr(reading: Reading): Promise<Buffer> {
  const decoded = await decode(reading);
  const side = longestSide(decoded);
  // A long screenshot keeps its breadth.
  const readable = OCR_SIDE.least / Math.min(decoded.width, decoded.height);
  const scale =
    side < OCR_SIDE.least
      ? 2
      : Math.min(1, Math.max(OCR_SIDE.most / side, readable), OCR_SIDE.longest / side);
  return draw(decoded, scale).encode('png');
}

/** Reads only the header, so that a small file which claims a huge picture is refused before it is decoded. */
function measure({ name, bytes }: Reading): ReturnType<typeof imageMeta> {
  if (!isPicture({ name, bytes })) throw damaged(name, "it isn't a picture");
  let meta;
  try {
    meta = imageMeta(bytes);
  } catch {
    throw damaged(name, "the picture's size can't be read");
  }
  if (meta.width * meta.height > LIMITS.pixels) {
    throw new Problem(
      `${name} has ${meta.width} by ${meta.height} pixels, over the limit of ${LIMITS.pixels / 1e6} megapixels.`,
    );
  }
  return meta;
}

/** The decoder turns a photograph upright by its EXIF tag. */
async function decode(reading: Reading): Promise<Decoded> {
  const { name, bytes } = reading;
  const { type = '' } = measure(reading);
  if (/^(tiff|hei[cf])$/.test(type))
    throw new Problem(`${name} is a ${type.toUpperCase()} picture. Save it as JPEG or PNG.`);
  return loadImage(bytes).catch(() => {
    throw damaged(name, "the picture can't be decoded");
  });
}

function longestSide({ width, height }: Decoded): number {
  return Math.max(width, height);
}

/** What is transparent becomes white, or dark writing on it would vanish into black. */
function draw(picture: Decoded | Canvas, scale: number): Canvas {
  // One large step would skip pixels, and thin lines with them.
  const source = scale < 0.5 ? draw(picture, scale * 2) : picture;
  const scaled = (side: number): number => Math.max(1, Math.round(side * scale));
  const canvas = createCanvas(scaled(picture.width), scaled(picture.height));
  const context = canvas.getContext('2d');
  context.fillStyle = 'white';
  context.fillRect(0, 0, canvas.width, canvas.height);
  context.imageSmoothingQuality = 'high';
  context.drawImage(source, 0, 0, canvas.width, canvas.height);
  return canvas;
}
