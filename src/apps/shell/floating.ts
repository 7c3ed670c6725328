import { screen, type BrowserWindow, type BrowserWindowConstructorOptions } from 'electron';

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
};

const TOP_SHARE = 0.08;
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
  const y = Math.round(area.y + area.height * TOP_SHARE + offset);
  const room = Math.min(area.height * MAX_SCREEN_SHARE, area.y + area.height - y);
  window.setBounds({ x, y, width: WIDTH, height: Math.ceil(Math.min(Math.max(height, 40), room)) });
}
