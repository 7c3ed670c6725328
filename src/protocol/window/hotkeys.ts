import { z } from 'zod';
import { Nothing } from './inputs.ts';

export interface HotkeyView {
  /** These keys call Jarvis. */
  keys: string;
  /** Says why the desktop's portal hasn't given Jarvis the hotkey. */
  obstacle?: 'asking' | 'declined' | 'taken';
  needsGnomeShortcut: boolean;
  lines: { desktop: string; text: string }[];
}

export const hotkeyMethods = {
  hotkey: { input: Nothing, output: z.custom<HotkeyView>() },
  askForKeys: { input: Nothing, output: z.void() },
  bindGnomeKeys: { input: Nothing, output: z.void() },
};
