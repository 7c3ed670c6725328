import {
  screen,
  type BaseWindow,
  type BaseWindowConstructorOptions,
  type BrowserWindow,
  type Rectangle,
  type Size,
} from 'electron';
import { detectDesktop } from '../../lib/detect-desktop.ts';

const WIDTH = 520;
/** This must equal the radius of the frame in frame.css. */
const RADIUS = 12;

/** These options make a small window above the others. Its fixed size makes tiling window managers float it. */
export const FLOATING: BaseWindowConstructorOptions = {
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
export const UNFOCUSABLE: BaseWindowConstructorOptions = {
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
export function fit(window: BaseWindow | BrowserWindow, height: number, offset = 0): Size {
  const { workArea: area } = window.isVisible()
    ? screen.getDisplayMatching(window.getBounds())
    : screen.getDisplayNearestPoint(screen.getCursorScreenPoint());
  const x = Math.round(area.x + (area.width - WIDTH) / 2);
  const y = Math.round(area.y + Math.max(area.height * TOP_SHARE, LEAST_TOP) + offset);
  const room = Math.min(area.height * MAX_SCREEN_SHARE, area.y + area.height - y);
  const fitted = Math.ceil(Math.min(Math.max(height, 40), room));
  window.setBounds({ x, y, width: WIDTH, height: fitted });
  window.setShape(roundedShape(fitted));
  return { width: WIDTH, height: fitted };
}

/**
 * A transparent window is a black box where no compositor runs, so the corners are cut from an opaque one.
 * A desktop that ignores shapes shows them square.
 */
function roundedShape(height: number): Rectangle[] {
  return Array.from({ length: RADIUS + 1 }, (_, y) => {
    const x = Math.round(RADIUS - Math.sqrt(RADIUS ** 2 - Math.max(0, RADIUS - y - 0.5) ** 2));
    return { x, y, width: WIDTH - 2 * x, height: height - 2 * y };
  });
}
