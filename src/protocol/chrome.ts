import { z } from 'zod';
import { Rect } from './geometry.ts';

/**
 * The border, the highlight and the pill's rim have this colour in every theme, since it is looked for in screenshots.
 */
export const CHROME_RGB = [255, 122, 0] as const;

/** The border's, the highlight's and the pill's windows have this title. */
export const CHROME_TITLE = 'Jarvis: screen';

/** Describes what the user sees while Jarvis uses the screen. Rectangles are in the units of the back end. */
export const ChromeView = z.object({
  task: z.string(),
  /** This is left out when Jarvis only takes a single look at the screen. */
  stepsLeft: z.int().optional(),
  paused: z.boolean(),
  /** Jarvis is working on this monitor. */
  monitor: Rect,
  target: Rect.optional(),
  /** This is set for a private desktop, and holds its picture when that has changed. */
  live: z
    .object({ pixels: z.custom<Uint8Array>((value) => value instanceof Uint8Array).optional() })
    .optional(),
});
export type ChromeView = z.infer<typeof ChromeView>;

export const ChromeReport = z.object({
  showing: z.boolean(),
  /** A screenshot should show `CHROME_RGB` in these rectangles. */
  marks: z.array(Rect),
  /** The overlay's windows bypass the window manager, so Electron can't raise them and their X11 ids are needed. */
  ids: z.array(z.int()),
  /** Lists Jarvis's own windows, and whether each lies above all others. */
  own: z.array(z.object({ box: Rect, above: z.boolean() })),
  /** This is true when one of Jarvis's own windows has the keyboard. */
  focused: z.boolean(),
});
export type ChromeReport = z.infer<typeof ChromeReport>;
