import { howToInstall } from '../../lib/system-packages.ts';
import { Portal } from '../../platform/dbus/portal.ts';
import { isWayland, type DetectedDesktop } from '../../lib/detect-desktop.ts';
import { bindingLines } from '../../platform/input/binding-lines.ts';
import { desktopBindsHotkey } from '../../platform/input/own-bindings.ts';
import { lookAtTray } from '../../platform/tray-host.ts';
import { HotkeyName, type HotkeyStatus } from '../../protocol/hotkeys.ts';
import type { Repair } from '../../protocol/window/doctor.ts';
import { succeeds, type Check, type DoctorParts } from './check.ts';
import { failed, ok, warning, type Result } from './results.ts';

const START_JARVIS = 'Start the app with "jarvis", and run this again.';

async function checkHotkeys(parts: DoctorParts): Promise<Result> {
  const { detected } = parts.desktop;
  if (detected.sessionType === 'none') return ok('There is no display, so no hotkeys are needed.');
  const status = await parts.hotkeyStatus();
  if (!status) return warning("The app isn't running, so its keys can't be tried.", START_JARVIS);
  const { through, keys, portal } = status;
  if (through === 'x11' && isWayland(detected)) {
    if (await desktopBindsHotkey(parts.desktop, parts.places))
      return ok("The desktop's own settings bind a key to Jarvis.");
    return portal === 'asking'
      ? warning('The desktop is asking whether Jarvis may have its keys.', 'Answer its dialog.')
      : {
          ...failed(
            'No hotkey calls Jarvis while you are in another window.',
            howToBind(parts, portal),
          ),
          repair: repairOfKeys(detected, portal),
        };
  }
  const missing = HotkeyName.options.find((name) => !keys[name]);
  if (!missing) return ok(`${keys.listen ?? ''} calls Jarvis, and ${keys.dictate ?? ''} dictates.`);
  return (missing === 'listen' ? failed : warning)(
    `The hotkey for ${missing === 'listen' ? 'talking' : 'dictation'} doesn't work. Another program may have taken it.`,
    'Choose another one in Settings, under Hotkeys.',
  );
}

function repairOfKeys(
  desktop: DetectedDesktop,
  portal: HotkeyStatus['portal'],
): Repair | undefined {
  if (desktop.isSway || desktop.hyprlandSocket) return undefined;
  if (portal === 'declined') return 'ask for keys';
  return desktop.isGnome && !portal ? 'bind in GNOME' : undefined;
}

function howToBind(
  { desktop, settings, places }: DoctorParts,
  portal: HotkeyStatus['portal'],
): string {
  const { isGnome, isKde, isSway, hyprlandSocket } = desktop.detected;
  if (isSway || hyprlandSocket) {
    const own = bindingLines(settings.current, places).find(({ desktop: name }) =>
      name.startsWith(isSway ? 'sway' : 'Hyprland'),
    );
    return `Add these lines to the configuration of ${own?.desktop ?? ''}:\n${own?.text ?? ''}`;
  }
  if (portal === 'declined')
    return 'Have the desktop ask again in Settings, under Hotkeys, and accept its dialog.';
  if (portal && isKde) return 'Give Jarvis keys in System Settings, under Keyboard and Shortcuts.';
  if (portal && isGnome)
    return "Give Jarvis keys in GNOME's Settings, under Apps, Jarvis and Global Shortcuts.";
  return isGnome
    ? "Add the hotkeys to GNOME's shortcuts in Settings, under Hotkeys."
    : `In the desktop's keyboard settings, bind a key to this command:\n${places.command} listen --toggle`;
}

async function checkLauncher({ desktop }: DoctorParts): Promise<Result | undefined> {
  if (desktop.detected.sessionType === 'none') return undefined;
  if (await desktop.integration.hasLauncher())
    return ok("Jarvis is in the desktop's application menu.");
  return {
    ...warning(
      "Jarvis isn't in the desktop's application menu.",
      'To add it, run: jarvis integrate',
    ),
    repair: 'launcher',
  };
}

async function checkTray({ desktop, hotkeyStatus }: DoctorParts): Promise<Result> {
  const tray = await lookAtTray(desktop.session);
  if (tray === 'icon') return ok("The panel shows Jarvis's icon.");
  if (tray === 'no tray') {
    const extension = desktop.detected.isGnome
      ? ` GNOME gets a tray from an extension. ${howToInstall('appindicator')}`
      : '';
    return warning(
      "The desktop's panel has no tray, so Jarvis's icon may not show.",
      `Open Jarvis from the application menu, and quit it in Settings, under General.${extension}`,
    );
  }
  return (await hotkeyStatus())
    ? warning("The panel has a tray, but not Jarvis's icon.", 'Restart Jarvis.')
    : ok('The panel has a tray for the icon.');
}

async function checkPortals({ desktop: { session, detected } }: DoctorParts): Promise<Result> {
  const backEnd = portalPackageOf(detected);
  if (!backEnd) return ok('This desktop needs no extra service for typing or for the screen.');
  const missing: string[] = [];
  for (const [name, use] of Object.entries({
    RemoteDesktop: 'dictation and computer use',
    ScreenCast: 'a look at the screen',
  }))
    if (!(await succeeds(new Portal(session, name).service.get('version'))))
      missing.push(`${name} (for ${use})`);
  return missing.length === 0
    ? ok("The desktop's services for typing and for the screen are running.")
    : warning(`The desktop lacks these services: ${missing.join(', ')}.`, howToInstall(backEnd));
}

/** On X11, sway and Hyprland, Jarvis reaches the keyboard and the screen directly. */
function portalPackageOf(desktop: DetectedDesktop): string | undefined {
  if (!isWayland(desktop) || desktop.isSway || desktop.hyprlandSocket) return undefined;
  if (desktop.isGnome) return 'portal-for-gnome';
  return desktop.isKde ? 'portal-for-kde' : 'xdg-desktop-portal';
}

export const DESKTOP_CHECKS: Record<string, Check> = {
  hotkeys: { run: checkHotkeys },
  launcher: { run: checkLauncher },
  tray: { run: checkTray },
  portals: { run: checkPortals },
};
