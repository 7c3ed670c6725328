import { z } from 'zod';
import { HotkeyName } from '../hotkeys.ts';
import { Nothing } from './inputs.ts';

export interface HotkeyView {
  /** These keys call Jarvis. */
  keys: string;
  /** Says why the desktop's portal hasn't given Jarvis the hotkey. */
  obstacle?: 'asking' | 'declined' | 'taken';
  needsGnomeShortcut: boolean;
  lines: { desktop: string; text: string }[];
  /** On sway and Hyprland, the keys work only once these lines are in the compositor's own file. */
  compositorLines: { desktop: string; text: string }[];
  /** The settings ask for the `wanted` keys, and the desktop has given the `bound` ones. */
  hotkeys: Record<HotkeyName, { wanted: string; bound: string | undefined }>;
  /** The desktop holds the keys, and has a dialog in which they can be changed. */
  isThroughPortal: boolean;
}

export const hotkeyMethods = {
  hotkey: { input: Nothing, output: z.custom<HotkeyView>() },
  /** Refuses keys that can't be used or that another program has, and the working ones then stay. */
  setHotkey: { input: z.object({ name: HotkeyName, keys: z.string().max(100) }), output: z.void() },
  /** The hotkeys do nothing until they are resumed, or the window closes. */
  pauseHotkeys: { input: Nothing, output: z.void() },
  resumeHotkeys: { input: Nothing, output: z.void() },
  openHotkeySettings: { input: Nothing, output: z.void() },
  askForKeys: { input: Nothing, output: z.void() },
  bindGnomeKeys: { input: Nothing, output: z.void() },
};
