import { Problem } from '../lib/errors.ts';
import type { Programs } from '../lib/processes/programs.ts';
import type { Output } from '../platform/wayland/outputs.ts';
import type { Bitmap } from './bitmap.ts';

const PPM_HEADER = /^P6\s(\d+) (\d+)\s255\s/;

/** Takes a picture of one monitor. It comes uncompressed, since each step takes several and PNG is slow. */
export async function pictureOf({ name, box }: Output, programs: Programs): Promise<Bitmap> {
  const file = await programs.bytes('grim', ['-t', 'ppm', '-o', name, '-']);
  const [header = '', ...size] = PPM_HEADER.exec(file.toString('latin1', 0, 32)) ?? [];
  const [width = 0, height = 0] = size.map(Number);
  if (width === 0 || file.length !== header.length + 3 * width * height)
    throw new Problem('grim gave no picture of the screen.');
  const data = Buffer.alloc(4 * width * height, 255);
  for (let from = header.length, to = 0; to < data.length; to++) {
    data[to++] = file[from++] ?? 0;
    data[to++] = file[from++] ?? 0;
    data[to++] = file[from++] ?? 0;
  }
  return { monitor: box, width, height, data };
}
