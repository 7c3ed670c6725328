// This is the entry point of the tray app.
import { join } from 'node:path';
import { app, BaseWindow, Menu, session } from 'electron';
import { OPEN_PAGE } from '../../protocol/constants.ts';
import { WindowPage } from '../../protocol/window-api.ts';
import { placesOf } from '../../lib/places.ts';
import { DaemonProcess } from './daemon-process.ts';
import { Shell } from './shell.ts';

const LATE_WINDOWS_MS = 200;

// By default Chromium's files would land beside the user's settings.
app.setPath('userData', join(placesOf(process.env).state, 'shell'));
app.commandLine.appendSwitch('autoplay-policy', 'no-user-gesture-required');
// These small pages draw faster in software than a GPU process starts, and in less memory.
app.disableHardwareAcceleration();
Menu.setApplicationMenu(null);

function pageIn(argv: string[]): WindowPage | 'last' | undefined {
  const asked = argv.find((arg) => arg.startsWith(OPEN_PAGE));
  return asked === undefined
    ? undefined
    : (WindowPage.safeParse(asked.slice(OPEN_PAGE.length)).data ?? 'last');
}

/** Electron closes only the windows that exist when it begins to quit, and would wait for ever for one that opens later. */
function closeLateWindows(): void {
  for (const window of BaseWindow.getAllWindows()) window.close();
}

if (app.requestSingleInstanceLock()) {
  const daemon = new DaemonProcess(join(app.getAppPath(), 'dist', 'daemon.js'));
  daemon.start();
  app.once('before-quit', () => {
    daemon.end();
    setInterval(closeLateWindows, LATE_WINDOWS_MS);
  });
  // Jarvis lives in the tray, with or without windows.
  app.on('window-all-closed', () => undefined);
  void app.whenReady().then(() => {
    session.defaultSession.setPermissionRequestHandler((_page, _kind, grant) => {
      grant(false);
    });
    const shell = new Shell(daemon, pageIn(process.argv));
    app.on('second-instance', (_event, argv) => {
      shell.raise(pageIn(argv));
    });
  });
} else app.quit();
