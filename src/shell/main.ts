// The entry point of the tray app.
import { join } from 'node:path';
import { app, Menu, session } from 'electron';
import { placesOf } from '../system/places.ts';
import { Shell } from './shell.ts';

// By default Chromium's files would land beside the user's settings.
app.setPath('userData', join(placesOf(process.env).state, 'shell'));
app.commandLine.appendSwitch('autoplay-policy', 'no-user-gesture-required');
// These small pages draw faster in software than a GPU process starts, and in less memory.
app.disableHardwareAcceleration();
Menu.setApplicationMenu(null);

if (app.requestSingleInstanceLock()) {
  // Jarvis lives in the tray, with or without windows.
  app.on('window-all-closed', () => undefined);
  void app.whenReady().then(() => {
    session.defaultSession.setPermissionRequestHandler((_page, _kind, grant) => {
      grant(false);
    });
    const shell = new Shell();
    app.on('second-instance', shell.raise);
    app.on('before-quit', () => {
      shell.stop();
    });
    shell.start();
  });
} else app.quit();
