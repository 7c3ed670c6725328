import { screen, type BrowserWindow, type BrowserWindowConstructorOptions } from 'electron';

/** A small window above the others. Its fixed size makes tiling window managers float it. */
export const FLOATING: BrowserWindowConstructorOptions = {
  frame: false,
  resizable: false,
  maximizable: false,
  fullscreenable: false,
  alwaysOnTop: true,
  hasShadow: false,
};

const MAX_SCREEN_SHARE = 0.7;

/** Fits the window to its content, `top` of the way down the screen that it opened on. */
export function fit(window: BrowserWindow, width: number, height: number, top: number): void {
  const { workArea: area } = window.isVisible()
    ? screen.getDisplayMatching(window.getBounds())
    : screen.getDisplayNearestPoint(screen.getCursorScreenPoint());
  const place = window.isVisible()
    ? {}
    : {
        x: Math.round(area.x + (area.width - width) / 2),
        y: Math.round(area.y + area.height * top),
      };
  const fitted = Math.ceil(Math.min(Math.max(height, 40), area.height * MAX_SCREEN_SHARE));
  window.setBounds({ ...place, width, height: fitted });
}
