import { readFile, rm } from 'node:fs/promises';
import { fileURLToPath } from 'node:url';
import { Variant } from 'dbus-next';
import type { LazyBus } from '../platform/dbus/lazy-bus.ts';
import { Portal } from '../platform/dbus/portal.ts';
import type { Stream } from '../platform/screen/screen-cast.ts';
import type { Programs } from '../lib/processes/programs.ts';
import { howToInstall } from '../lib/system-packages.ts';
import { decodePng, type Bitmap } from './bitmap.ts';

/** Says what to install, unless a screen cast can be read. */
export async function lacksForCasts(programs: Programs): Promise<string | undefined> {
  const exists = (element: string): Promise<unknown> =>
    programs.output('gst-inspect-1.0', '--exists', element);
  const isMissing = await exists('pipewiresrc')
    .then(() => exists('videoconvert'))
    .then(
      () => false,
      () => true,
    );
  return isMissing
    ? `This needs GStreamer. ${howToInstall('gst-launch-1.0', 'pipewiresrc', 'videoconvert')}`
    : undefined;
}

/** Takes one frame of a screen cast. GStreamer reaches PipeWire by itself, where our D-Bus library can't be passed its descriptor. */
export async function frameOf({ node, box }: Stream, programs: Programs): Promise<Bitmap> {
  const pipeline = `-q pipewiresrc path=${node} num-buffers=1 ! videoconvert ! video/x-raw,format=RGBA ! fdsink`;
  const data = await programs.bytes('gst-launch-1.0', pipeline.split(' '));
  // A scaled monitor has more pixels than units.
  const scale = Math.sqrt(data.length / 4 / (box.width * box.height));
  const [width, height] = [Math.round(box.width * scale), Math.round(box.height * scale)];
  if (data.length === 0 || data.length !== 4 * width * height)
    throw new Error('The screen cast gave no picture.');
  return { monitor: box, width, height, data };
}

/** Takes a picture of the whole desktop without a session, from wlroots itself, or else from the Screenshot portal. */
export async function stillOf(
  session: LazyBus,
  programs: Programs,
  signal: AbortSignal,
): Promise<Bitmap> {
  const direct = await programs.bytes('grim', ['-l', '1', '-']).catch(() => undefined);
  if (direct) return decodePng(direct);
  const portal = new Portal(session, 'Screenshot', signal);
  await portal.register();
  const { uri } = await portal.request('Screenshot', 's', [''], {
    interactive: new Variant('b', false),
  });
  const path = fileURLToPath(String(uri));
  // The portal leaves it among the user's pictures.
  return decodePng(await readFile(path).finally(() => rm(path, { force: true })));
}
