import { howToInstall } from '../../lib/system-packages.ts';
import { Portal } from '../../platform/dbus/portal.ts';
import { isWayland, type DetectedDesktop } from '../../lib/detect-desktop.ts';
import { bindingLines } from '../../platform/input/binding-lines.ts';
import { desktopBindsHotkey } from '../../platform/input/own-bindings.ts';
import { lookAtTray } from '../../platform/tray-host.ts';
import { HOTKEY_SETTINGS, HotkeyName, type HotkeyStatus } from '../../protocol/hotkeys.ts';
import { succeeds, type Check, type DoctorParts } from './check.ts';
import { failed, ok, warning, type Result } from './results.ts';

const START_JARVIS = 'Start the app with "jarvis", and run this again.';

async function checkHotkeys(parts: DoctorParts): Promise<Result> {
  const { detected } = parts.desktop;
  if (detected.sessionType === 'none') return ok('There is no display, so none are needed.');
  const status = await parts.hotkeyStatus();
  if (!status) return warning("The app isn't running, so its keys can't be tried.", START_JARVIS);
  const { through, keys, portal } = status;
  if (through === 'x11' && isWayland(detected)) {
    if (await desktopBindsHotkey(parts.desktop, parts.places))
      return ok("The desktop's own settings bind a key to Jarvis.");
    return portal === 'asking'
      ? warning('The desktop is asking whether Jarvis may have its keys.', 'Answer its dialog.')
      : failed('No key calls Jarvis from other windows.', howToBind(parts, portal));
  }
  const missing = HotkeyName.options.find((name) => !keys[name]);
  if (!missing) return ok(`${keys.listen ?? ''} calls Jarvis, and ${keys.dictate ?? ''} dictates.`);
  return (missing === 'listen' ? failed : warning)(
    `No key is bound for "${missing}". Another program may have taken it.`,
    `Set another "${HOTKEY_SETTINGS[missing]}" with "jarvis open settings".`,
  );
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
    return "Restart Jarvis, and accept the desktop's dialog about its keys.";
  if (portal && isKde) return 'Give Jarvis keys in System Settings, under Keyboard and Shortcuts.';
  if (portal && isGnome)
    return 'Give Jarvis keys in Settings, under Apps, Jarvis and Global Shortcuts.';
  return isGnome
    ? 'Run "jarvis open welcome", and press "Add to GNOME\'s shortcuts" at its step about the hotkey.'
    : `In the desktop's keyboard settings, bind a key to: ${places.command} listen --toggle`;
}

async function checkTray({ desktop, hotkeyStatus }: DoctorParts): Promise<Result> {
  const tray = await lookAtTray(desktop.session);
  if (tray === 'icon') return ok("The panel shows Jarvis's icon.");
  if (tray === 'no tray') {
    const extension = desktop.detected.isGnome
      ? ` GNOME gets a tray from an extension. ${howToInstall('appindicator')}`
      : '';
    return warning(
      'No panel offers StatusNotifier, so the icon may not show.',
      `Use Jarvis's launcher, or "jarvis open" and "jarvis quit".${extension}`,
    );
  }
  return (await hotkeyStatus())
    ? warning("The panel has a tray, but not Jarvis's icon.", 'Restart Jarvis.')
    : ok('The panel has a tray for the icon.');
}

async function checkPortals({ desktop: { session, detected } }: DoctorParts): Promise<Result> {
  const backEnd = portalPackageOf(detected);
  if (!backEnd) return ok('This desktop needs none.');
  const missing: string[] = [];
  for (const [name, use] of Object.entries({
    RemoteDesktop: 'dictation and computer use',
    ScreenCast: 'a look at the screen',
  }))
    if (!(await succeeds(new Portal(session, name).service.get('version'))))
      missing.push(`${name} (for ${use})`);
  return missing.length === 0
    ? ok('The portals for typing and for the screen answer.')
    : warning(`Missing: ${missing.join(', ')}.`, howToInstall(backEnd));
}

/** On X11, sway and Hyprland, Jarvis reaches the keyboard and the screen directly. */
function portalPackageOf(desktop: DetectedDesktop): string | undefined {
  if (!isWayland(desktop) || desktop.isSway || desktop.hyprlandSocket) return undefined;
  if (desktop.isGnome) return 'portal-for-gnome';
  return desktop.isKde ? 'portal-for-kde' : 'xdg-desktop-portal';
}

export const DESKTOP_CHECKS: Record<string, Check> = {
  hotkeys: { run: checkHotkeys },
  tray: { run: checkTray },
  portals: { run: checkPortals },
};
