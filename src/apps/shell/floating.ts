import { screen, type BrowserWindow, type BrowserWindowConstructorOptions } from 'electron';
import { detectDesktop } from '../../lib/detect-desktop.ts';

const WIDTH = 520;

/** These options make a small window above the others. Its fixed size makes tiling window managers float it. */
export const FLOATING: BrowserWindowConstructorOptions = {
  width: WIDTH,
  frame: false,
  resizable: false,
  maximizable: false,
  fullscreenable: false,
  alwaysOnTop: true,
  hasShadow: false,
  // Electron 43 and later would round off a border strip, which is thinner than the corners' radius.
  roundedCorners: false,
};

/** sway gives the keyboard even to an unfocusable window, unless its type says that it takes none. */
export const UNFOCUSABLE: BrowserWindowConstructorOptions = {
  focusable: false,
  type: 'notification',
};

const TOP_SHARE = 0.08;
/** GNOME shows notifications at the top centre, and an unfocusable window would cover their buttons. */
const LEAST_TOP = detectDesktop(process.env).isGnome ? 150 : 0;
const MAX_SCREEN_SHARE = 0.7;

/**
 * An unfocusable HUD lies above every managed window. So while a dialog is open the HUD is held to
 * this height, and the dialog starts below it.
 */
export const HUD_STRIP = 130;

/** Fits the window to its content, `offset` below the HUD's place on the screen that it opened on. */
export function fit(window: BrowserWindow, height: number, offset = 0): void {
  const { workArea: area } = window.isVisible()
    ? screen.getDisplayMatching(window.getBounds())
    : screen.getDisplayNearestPoint(screen.getCursorScreenPoint());
  const x = Math.round(area.x + (area.width - WIDTH) / 2);
  const y = Math.round(area.y + Math.max(area.height * TOP_SHARE, LEAST_TOP) + offset);
  const room = Math.min(area.height * MAX_SCREEN_SHARE, area.y + area.height - y);
  window.setBounds({ x, y, width: WIDTH, height: Math.ceil(Math.min(Math.max(height, 40), room)) });
}
