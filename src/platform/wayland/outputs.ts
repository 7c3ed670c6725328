import type { Rect } from '../../protocol/geometry.ts';
import type { DetectedDesktop } from '../../lib/detect-desktop.ts';
import { WaylandConnection } from './connection.ts';

const GET_XDG_OUTPUT = 1;
const EVENTS = { position: 0, size: 1, name: 3 };
const VERSION_WITH_NAMES = 2;

export interface Output {
  name: string;
  /** The box is in logical pixels, so after scaling and rotation. */
  box: Rect;
}

export async function outputsOf(desktop: DetectedDesktop): Promise<Output[]> {
  using wayland = await WaylandConnection.open(desktop);
  const manager = wayland.bind('zxdg_output_manager_v1', VERSION_WITH_NAMES);
  const outputs = wayland.bindAll('wl_output').map((id) => {
    const output = { name: '', box: { x: 0, y: 0, width: 0, height: 0 } };
    const { box } = output;
    const described = wayland.newObject((event, values) => {
      if (event === EVENTS.position) [box.x, box.y] = [values.number(), values.number()];
      if (event === EVENTS.size) [box.width, box.height] = [values.number(), values.number()];
      if (event === EVENTS.name) output.name = values.string();
    });
    wayland.send(manager, GET_XDG_OUTPUT, described, id);
    return output;
  });
  await wayland.roundTrip();
  return outputs.filter(({ box }) => box.width > 0);
}
