import { z } from 'zod';

export const HotkeyName = z.enum(['listen', 'dictate']);
export type HotkeyName = z.infer<typeof HotkeyName>;

export const HOTKEY_SETTINGS = { listen: 'hotkey', dictate: 'dictation_hotkey' } as const;

/** Gives the keys of each hotkey that has any. */
export const HotkeyKeys = z.object({
  listen: z.string().optional(),
  dictate: z.string().optional(),
});
export type HotkeyKeys = z.infer<typeof HotkeyKeys>;

export interface HotkeyStatus {
  /** On Wayland, keys that were grabbed through X11 work only while an X11 window has the focus. */
  through: 'portal' | 'x11';
  keys: HotkeyKeys;
  /** Says why the portal has no keys, where it is there. */
  portal?: 'asking' | 'declined' | 'unassigned';
}

/** A compositor's own binding reports a hotkey so. `at` is in milliseconds since 1970. */
export const KeyChange = z.object({ name: HotkeyName, isDown: z.boolean(), at: z.number() });
export type KeyChange = z.infer<typeof KeyChange>;
