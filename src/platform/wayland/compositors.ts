import type { DetectedDesktop } from '../../lib/detect-desktop.ts';
import type { Compositor } from './compositor.ts';
import { Hyprland } from './hyprland.ts';
import { Sway } from './sway.ts';

/** Gives nothing on a desktop that is neither sway nor Hyprland. */
export function compositorOf(desktop: DetectedDesktop): Compositor | undefined {
  if (desktop.hyprlandSocket) return new Hyprland(desktop.hyprlandSocket);
  return desktop.swaySocket ? new Sway(desktop.swaySocket) : undefined;
}
