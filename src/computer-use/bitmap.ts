import { PNG } from 'pngjs';
import {
  centreOf,
  contains,
  overlap,
  scaled,
  type Point,
  type Rect,
} from '../protocol/geometry.ts';

/** Holds the pixels of one monitor. Each takes four bytes, with red first. */
export interface Bitmap {
  monitor: Rect;
  width: number;
  height: number;
  data: Buffer;
}

/** Maps a screenshot that the model was given to the real screen. */
export type Viewport = Omit<Bitmap, 'data'>;

const MARK_SAMPLES = 12;
const COLOUR_SLACK = 40;
/** A notification may lie over a part of the chrome. */
const MARK_SHARE = 0.6;
/** A blinking caret changes less than this area, in the screen's own units. */
const CARET_AREA = 60;

export function decodePng(file: Buffer, monitor?: Rect): Bitmap {
  const { width, height, data } = PNG.sync.read(file);
  return { monitor: monitor ?? { x: 0, y: 0, width, height }, width, height, data };
}

export function encodePng({ width, height, data }: Bitmap): Buffer {
  // Only one filter is used, since trying each on every row takes several times as long.
  return PNG.sync.write(Object.assign(new PNG(), { width, height, data }), {
    colorType: 2,
    filterType: 1,
    deflateLevel: 3,
  });
}

export function toScreen({ monitor, width, height }: Viewport, { x, y }: Point): Point {
  return {
    x: monitor.x + Math.round((x * monitor.width) / width),
    y: monitor.y + Math.round((y * monitor.height) / height),
  };
}

/** Cuts one monitor out of a picture of several. */
export function cropped(source: Bitmap, monitor: Rect): Bitmap {
  const whole = source.monitor;
  if (monitor.width === whole.width && monitor.height === whole.height) return source;
  const within = { ...monitor, x: monitor.x - whole.x, y: monitor.y - whole.y };
  const { x, y, width, height } = scaled(within, source.width / whole.width);
  const data = Buffer.alloc(4 * width * height);
  for (let row = 0; row < Math.min(height, source.height - y); row++) {
    const start = 4 * ((y + row) * source.width + x);
    source.data.copy(data, 4 * row * width, start, start + 4 * width);
  }
  return { monitor, width, height, data };
}

/** The result has at most `longest` pixels a side. Whatever is outside `only` is left black. */
export function shrink(source: Bitmap, longest: number, only?: Rect): Bitmap {
  const step = Math.max(1, Math.max(source.width, source.height) / longest);
  const [width, height] = [Math.round(source.width / step), Math.round(source.height / step)];
  const small = { ...source, width, height, data: Buffer.alloc(4 * width * height) };
  const [from, to] = [source.data, small.data];
  for (let y = 0; y < height; y++) {
    const [top, bottom] = [
      Math.floor(y * step),
      Math.min(source.height, Math.ceil((y + 1) * step)),
    ];
    for (let x = 0; x < width; x++) {
      const out = 4 * (y * width + x);
      to[out + 3] = 255;
      if (only && !contains(only, toScreen(small, { x, y }))) continue;
      const [left, right] = [
        Math.floor(x * step),
        Math.min(source.width, Math.ceil((x + 1) * step)),
      ];
      for (let channel = 0; channel < 3; channel++) {
        let sum = 0;
        for (let row = top; row < bottom; row++)
          for (let column = left; column < right; column++)
            sum += from[4 * (row * source.width + column) + channel] ?? 0;
        to[out + channel] = sum / ((bottom - top) * (right - left));
      }
    }
  }
  return small;
}

/** Tells whether the strips on this monitor really have the colour. Up to `spare` of them may be covered. */
export function shows(
  bitmap: Bitmap,
  strips: readonly Rect[],
  colour: readonly number[],
  spare = 0,
): boolean {
  const { monitor, width, height, data } = bitmap;
  const has = ({ x, y }: Point): boolean => {
    const row = Math.floor(((y - monitor.y) * height) / monitor.height);
    const at = 4 * (row * width + Math.floor(((x - monitor.x) * width) / monitor.width));
    return colour.every(
      (value, channel) => Math.abs((data[at + channel] ?? 0) - value) < COLOUR_SLACK,
    );
  };
  const here = strips.flatMap((strip) => overlap(strip, monitor) ?? []);
  const isSeen = (strip: Rect): boolean => {
    const along = Array.from({ length: MARK_SAMPLES }, (_, at) => (at + 0.5) / MARK_SAMPLES);
    const points = along.map((share) => ({
      ...centreOf(strip),
      ...(strip.width > strip.height
        ? { x: strip.x + share * strip.width }
        : { y: strip.y + share * strip.height }),
    }));
    return points.filter(has).length >= MARK_SHARE * MARK_SAMPLES;
  };
  return here.filter(isSeen).length >= Math.max(1, here.length - spare);
}

export function differ(a: Bitmap, b: Bitmap, ignoring: readonly Rect[]): boolean {
  if (a.data.length !== b.data.length) return true;
  let room = CARET_AREA * (a.width / a.monitor.width) ** 2;
  for (let y = 0, start = 0; y < a.height; y++, start += 4 * a.width) {
    if (a.data.compare(b.data, start, start + 4 * a.width, start, start + 4 * a.width) === 0)
      continue;
    for (let x = 0; x < a.width; x++) {
      if (a.data.readUIntLE(start + 4 * x, 3) === b.data.readUIntLE(start + 4 * x, 3)) continue;
      const point = toScreen(a, { x, y });
      if (!ignoring.some((rect) => contains(rect, point)) && --room < 0) return true;
    }
  }
  return false;
}
