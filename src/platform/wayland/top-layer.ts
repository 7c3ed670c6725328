import type { WaylandConnection } from './connection.ts';

const COMPOSITOR = { createSurface: 0, createRegion: 1 };
const SURFACE = { attach: 1, setInputRegion: 5, commit: 6, enterEvent: 0 };
const LAYER = { create: 0, setSize: 0, acknowledge: 6, configureEvent: 0 };
const CREATE_PIXEL = 1;
const OVERLAY_LAYER = 3;
const FOCUSED_MONITOR = 0;

/**
 * Puts one transparent pixel above every window and panel, and gives whether the compositor says that it is on
 * a monitor. Only a lock screen lies higher. The pixel takes no input, and goes when the connection closes.
 */
export async function topLayerShows(wayland: WaylandConnection): Promise<boolean> {
  const compositor = wayland.bind('wl_compositor');
  const layers = wayland.bind('zwlr_layer_shell_v1');
  const pixels = wayland.bind('wp_single_pixel_buffer_manager_v1');
  // A client is told only of the monitors that it has bound.
  wayland.bindAll('wl_output');

  let shows = false;
  const surface = wayland.newObject((event) => {
    shows ||= event === SURFACE.enterEvent;
  });
  wayland.send(compositor, COMPOSITOR.createSurface, surface);
  const nowhere = wayland.newObject();
  wayland.send(compositor, COMPOSITOR.createRegion, nowhere);
  wayland.send(surface, SURFACE.setInputRegion, nowhere);
  const pixel = wayland.newObject();
  wayland.send(pixels, CREATE_PIXEL, pixel, 0, 0, 0, 0);

  const layer = wayland.newObject((event, values) => {
    if (event !== LAYER.configureEvent) return;
    wayland.send(layer, LAYER.acknowledge, values.number());
    wayland.send(surface, SURFACE.attach, pixel, 0, 0);
    wayland.send(surface, SURFACE.commit);
  });
  wayland.send(layers, LAYER.create, layer, surface, FOCUSED_MONITOR, OVERLAY_LAYER, 'jarvis');
  wayland.send(layer, LAYER.setSize, 1, 1);
  wayland.send(surface, SURFACE.commit);
  // The first brings the request to draw, and the second the answer to the drawing.
  await wayland.roundTrip();
  await wayland.roundTrip();
  return shows;
}
