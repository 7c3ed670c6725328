import { z } from 'zod';
import { Rect } from './geometry.ts';

/** Of the border, the highlight and the pill's rim. It is the same in every theme, since it is looked for in screenshots. */
export const CHROME_RGB = [255, 122, 0] as const;

/** What the user is shown while Jarvis uses the screen. Rectangles are in the units of the back end. */
export const ChromeView = z.object({
  task: z.string(),
  /** Absent for a single look. */
  stepsLeft: z.int().optional(),
  paused: z.boolean(),
  /** The one that is being worked on. */
  monitor: Rect,
  target: Rect.optional(),
  /** For a private desktop, with its picture when that has changed. */
  live: z
    .object({ pixels: z.custom<Uint8Array>((value) => value instanceof Uint8Array).optional() })
    .optional(),
});
export type ChromeView = z.infer<typeof ChromeView>;

export const ChromeReport = z.object({
  showing: z.boolean(),
  /** Where the chrome's colour should be seen. */
  marks: z.array(Rect),
  /** The X11 ids of its windows. Electron can't raise them, since they bypass the window manager. */
  ids: z.array(z.int()),
  /** Jarvis's own windows, and whether each lies above all others. */
  own: z.array(z.object({ box: Rect, above: z.boolean() })),
  /** Whether one of them has the keyboard. */
  focused: z.boolean(),
});
export type ChromeReport = z.infer<typeof ChromeReport>;
