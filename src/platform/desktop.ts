import { join } from 'node:path';
import type { Environment, Places } from '../lib/places.ts';
import { Programs } from '../lib/processes/programs.ts';
import { Applications } from './launchers/applications.ts';
import { LazyBus } from './dbus/lazy-bus.ts';
import { detectDesktop, type DetectedDesktop } from './detect.ts';
import { Clipboard } from './input/clipboard.ts';
import { doNotDisturb } from './notifications/do-not-disturb.ts';
import { Integration } from './launchers/integration.ts';
import { Keyboard } from './input/keyboard.ts';
import { Keyring } from './secrets/keyring.ts';
import { ScreenLock } from './screen/lock.ts';
import { Media } from './sound/media.ts';
import { Notifications } from './notifications/notifications.ts';
import { Power } from './hardware/power.ts';
import { bluetooth, wifi, type Switch } from './hardware/radios.ts';
import { bindShortcuts, type Shortcut } from './input/shortcuts.ts';
import { SoundServer } from './sound/sound.ts';
import { Windows } from './screen/windows.ts';

/** The clients of the desktop's services. None connects before it is used. */
export interface Desktop {
  detected: DetectedDesktop;
  session: LazyBus;
  programs: Programs;
  applications: Applications;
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
  windows: Windows;
  bindShortcuts(shortcuts: Record<string, Shortcut>): Promise<void>;
}

export function openDesktop(env: Environment, places: Places): Desktop & Disposable {
  const [session, system] = [LazyBus.session(env), LazyBus.system(env)];
  const programs = new Programs(env);
  const detected = detectDesktop(env);
  const clipboard = new Clipboard(detected, programs);
  const lock = new ScreenLock({ desktop: detected, session, system, programs });
  return {
    detected,
    session,
    programs,
    applications: new Applications(places.applications, detected, programs),
    clipboard,
    integration: new Integration(places, programs),
    keyring: new Keyring(session),
    keyboard: new Keyboard({
      desktop: detected,
      session,
      programs,
      clipboard,
      lock,
      tokenFile: join(places.state, 'portal-token'),
    }),
    bindShortcuts: bindShortcuts.bind(null, session),
    lock,
    media: new Media(session),
    notifications: new Notifications(session),
    power: new Power(system),
    sound: new SoundServer(programs),
    switches: {
      wifi: wifi(system),
      bluetooth: bluetooth(system),
      do_not_disturb: doNotDisturb(session, programs),
    },
    windows: new Windows(detected, programs),
    [Symbol.dispose]() {
      for (const bus of [session, system]) bus[Symbol.dispose]();
    },
  };
}
