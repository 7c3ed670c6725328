import { join } from 'node:path';
import type { Environment, Places } from '../lib/places.ts';
import { Programs } from '../lib/processes/programs.ts';
import { Applications } from './launchers/applications.ts';
import { LazyBus } from './dbus/lazy-bus.ts';
import { detectDesktop, type DetectedDesktop } from '../lib/detect-desktop.ts';
import { Clipboard } from './input/clipboard.ts';
import { doNotDisturb } from './notifications/do-not-disturb.ts';
import { Integration } from './launchers/integration.ts';
import { Keyboard } from './input/keyboard.ts';
import { Keyring } from './secrets/keyring.ts';
import { ScreenLock } from './screen/lock.ts';
import { Media } from './sound/media.ts';
import { Notifications } from './notifications/notifications.ts';
import { Backlight } from './hardware/backlight.ts';
import { Power } from './hardware/power.ts';
import { bluetooth, wifi } from './hardware/radios.ts';
import { BluetoothBlock } from './hardware/rfkill.ts';
import type { Switch } from './hardware/switch.ts';
import { bindShortcuts, type ShortcutRequest } from './input/shortcuts.ts';
import { SoundServer } from './sound/sound.ts';
import { activeWindow } from './screen/active-window.ts';
import { TextFields } from './text-fields/text-fields.ts';
import { Windows } from './screen/windows.ts';

/** Holds a client for each of the desktop's services. None connects before it is used. */
export interface Desktop {
  detected: DetectedDesktop;
  session: LazyBus;
  programs: Programs;
  applications: Applications;
  backlight: Backlight;
  clipboard: Clipboard;
  integration: Integration;
  keyboard: Keyboard;
  keyring: Keyring;
  lock: ScreenLock;
  media: Media;
  notifications: Notifications;
  power: Power;
  sound: SoundServer;
  switches: Record<'wifi' | 'bluetooth' | 'do_not_disturb', Switch>;
  textFields: TextFields;
  windows: Windows;
  bindShortcuts(request: ShortcutRequest): Promise<void>;
}

export function openDesktop(env: Environment, places: Places): Desktop & Disposable {
  const [session, system] = [LazyBus.session(env), LazyBus.system(env)];
  const programs = new Programs(env);
  const keyring = new Keyring(session);
  const detected = detectDesktop(env);
  const clipboard = new Clipboard(detected, programs);
  const lock = new ScreenLock({ desktop: detected, session, system, programs });
  const tokenFile = join(places.state, 'portal-token');
  const keyboard = new Keyboard({
    desktop: detected,
    session,
    programs,
    clipboard,
    lock,
    tokenFile,
  });
  const windows = new Windows(detected, programs, { session, lock, tokenFile });
  const textFields = new TextFields({
    session,
    activeWindow: () => activeWindow(detected, windows),
    keyboard,
    clipboard,
  });
  return {
    detected,
    session,
    programs,
    applications: new Applications(places.applications, detected, programs, session),
    backlight: new Backlight(system),
    clipboard,
    integration: new Integration(places, programs),
    keyring,
    keyboard,
    bindShortcuts: bindShortcuts.bind(null, session, detected, programs),
    lock,
    media: new Media(session, programs),
    notifications: new Notifications(session, detected, places),
    power: new Power(system),
    sound: new SoundServer(programs),
    switches: {
      wifi: wifi(system),
      bluetooth: bluetooth(system, new BluetoothBlock(session, programs)),
      do_not_disturb: doNotDisturb(session, programs),
    },
    textFields,
    windows,
    [Symbol.dispose]() {
      keyring[Symbol.dispose]();
      textFields[Symbol.dispose]();
      for (const bus of [session, system]) bus[Symbol.dispose]();
    },
  };
}
