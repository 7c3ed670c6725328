import type { Programs } from '../../lib/processes/programs.ts';
import type { LazyBus } from '../dbus/lazy-bus.ts';

/** This is GNOME's half of the portals, which holds the keys. */
export const GNOME_PORTAL_NAME = 'org.freedesktop.impl.portal.desktop.gnome';

const SCHEMAS = [
  'org.gnome.desktop.wm.keybindings',
  'org.gnome.shell.keybindings',
  'org.gnome.mutter.keybindings',
  'org.gnome.mutter.wayland.keybindings',
  'org.gnome.settings-daemon.plugins.media-keys',
];
const CHORD = /(?:<\w+>)+\w+/g;

/** Gives a test for the keys that GNOME uses itself. Its portal says that it has bound those too, but they never arrive. */
export async function takenByGnome(
  programs: Pick<Programs, 'output'>,
): Promise<(trigger: string) => boolean> {
  const lists = await Promise.all(
    SCHEMAS.map((schema) =>
      programs.output('gsettings', 'list-recursively', schema).catch(() => ''),
    ),
  );
  const taken = new Set(chordsIn(lists.join('\n')));
  return (trigger) => chordsIn(trigger).some((chord) => taken.has(chord));
}

/** Spells each chord in one way, since "<Primary><Alt>T" and "<Alt><Control>t" are the same. */
function chordsIn(text: string): string[] {
  const chords =
    text
      .toLowerCase()
      .replace(/<(primary|control)>/g, '<ctrl>')
      .match(CHORD) ?? [];
  return chords.map((chord) => chord.split(/\W+/).filter(Boolean).sort().join('+'));
}

/** When the portal restarts, GNOME's half keeps the keys for the old session, and a new one can't get them. */
export async function closeOrphanedSession(bus: LazyBus, path: string): Promise<void> {
  await bus
    .at({ destination: GNOME_PORTAL_NAME, path, interface: 'org.freedesktop.impl.portal.Session' })
    .call('Close')
    .catch(() => undefined);
}
