import type { DetectedDesktop } from '../../lib/detect-desktop.ts';
import { Problem } from '../../lib/errors.ts';
import type { Programs } from '../../lib/processes/programs.ts';
import { APP_ID } from '../../protocol/dbus.ts';
import { parseAccelerator } from './accelerator.ts';
import { takenByGnome } from './gnome-shortcuts.ts';

/** Opens the page of the desktop's own settings that lists Jarvis's shortcuts. */
export async function openShortcutSettings(
  desktop: DetectedDesktop,
  programs: Programs,
): Promise<void> {
  if (desktop.isGnome) await programs.launch('gnome-control-center', ['applications', APP_ID]);
  else if (desktop.isKde) await programs.launch('systemsettings', ['kcm_keys']);
  else
    throw new Problem(
      "I can't open this desktop's settings. Look for Jarvis among its keyboard shortcuts.",
    );
}

export async function isTakenByGnome(programs: Programs, keys: string): Promise<boolean> {
  const { modifiers, key } = parseAccelerator(keys);
  return (await takenByGnome(programs))(modifiers.map((name) => `<${name}>`).join('') + key);
}
