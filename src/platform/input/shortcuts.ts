import { Variant } from 'dbus-next';
import { z } from 'zod';
import { Problem } from '../../lib/errors.ts';
import type { Programs } from '../../lib/processes/programs.ts';
import { opened, type LazyBus } from '../dbus/lazy-bus.ts';
import { Portal } from '../dbus/portal.ts';
import type { DetectedDesktop } from '../../lib/detect-desktop.ts';
import { parseAccelerator } from './accelerator.ts';
import { closeOrphanedSession, takenByGnome } from './gnome-shortcuts.ts';
import { registerWithKde } from './kde-shortcuts.ts';

/** The portal takes a moment to notice a launcher that has just been installed. */
const NEW_LAUNCHER_MS = 6000;
const CANCELLED = 1;
/** The portal can open its dialog again from this version on. */
const CONFIGURES_SINCE = 2;

export interface Shortcut {
  description: string;
  /** This is an Electron accelerator. The desktop may let the user choose another. */
  keys: string;
  onDown: () => void;
  onUp: () => void;
}

export interface ShortcutRequest {
  shortcuts: Record<string, Shortcut>;
  /** Gets the keys that each shortcut has, now and whenever the user changes them. One with no keys is left out. */
  onBound: (keys: Record<string, string>) => void;
  /** Gets the function that opens the desktop's dialog for these shortcuts, if the portal has one. */
  onConfigurable?: (configure: () => Promise<unknown>) => void;
  /** Gives the shortcuts up. */
  signal: AbortSignal;
}

/** This is thrown when the user says no to the desktop's own question. */
export class ShortcutsDeclined extends Problem {}

const Listed = z
  .array(z.tuple([z.string(), z.object({ trigger_description: z.string().default('') })]))
  .default([]);

/** Binds global shortcuts on Wayland, and rejects where the desktop has no such portal. */
export async function bindShortcuts(
  session: LazyBus,
  desktop: DetectedDesktop,
  programs: Programs,
  { shortcuts, onBound, onConfigurable, signal }: ShortcutRequest,
): Promise<void> {
  // GNOME keeps the keys that an id got first, so other keys need another id.
  const wanted = Object.entries(shortcuts).map(([name, shortcut]) => ({
    ...shortcut,
    name,
    id: desktop.isGnome ? `${name}:${shortcut.keys}` : name,
  }));
  const isTaken = desktop.isGnome ? await takenByGnome(programs) : undefined;
  const report = (list: unknown): void => {
    const triggers = new Map(Listed.parse(list));
    const bound = wanted.flatMap(({ id, name }): [string, string][] => {
      const trigger = triggers.get(id)?.trigger_description;
      return trigger && !isTaken?.(trigger) ? [[name, readable(trigger)]] : [];
    });
    onBound(Object.fromEntries(bound));
  };

  const portal = new Portal(session, 'GlobalShortcuts', signal);
  const version = Number(await portal.service.get('version'));
  await portal.register(NEW_LAUNCHER_MS);
  // Up to Plasma 6.3, each bind opens System Settings. Keys that KDE already knows need no bind.
  const isKnown = desktop.isKde && (await registerWithKde(session, wanted));
  const handle = await portal.createSession();
  const close = (): void => {
    portal.closeSession(handle, () => desktop.isGnome && closeOrphanedSession(session, handle));
  };
  if (signal.aborted) close();
  signal.throwIfAborted();
  signal.addEventListener('abort', close);
  if (version >= CONFIGURES_SINCE)
    onConfigurable?.(() => portal.service.call('ConfigureShortcuts', 'osa{sv}', handle, '', {}));

  const on = (member: string, listener: (value: unknown) => void): Promise<void> =>
    portal.on(member, ([from, value]) => {
      if (from === handle) listener(opened(value));
    });
  await on('Activated', (id) => wanted.find((one) => one.id === id)?.onDown());
  await on('Deactivated', (id) => wanted.find((one) => one.id === id)?.onUp());
  await on('ShortcutsChanged', report);

  if (isKnown) {
    const { shortcuts: listed } = await portal.request('ListShortcuts', 'o', [handle]);
    if (Listed.parse(listed).length >= wanted.length) {
      report(listed);
      return;
    }
  }
  const list = wanted.map(({ id, description, keys }) => [
    id,
    {
      description: new Variant('s', description),
      preferred_trigger: new Variant('s', triggerOf(keys)),
    },
  ]);
  const { code, results } = await portal.ask('BindShortcuts', 'oa(sa{sv})s', [handle, list, '']);
  // GNOME 48 answers a bind that worked with the code of a failure, so only the results tell.
  if (code === CANCELLED || (code !== 0 && Listed.parse(results.shortcuts).length === 0))
    throw new ShortcutsDeclined("The desktop didn't let Jarvis use its hotkeys.");
  // Newer versions of KDE answer with no list.
  report(results.shortcuts ?? (await portal.request('ListShortcuts', 'o', [handle])).shortcuts);
}

/** "Ctrl+Alt+Space" is "CTRL+ALT+space" in the freedesktop.org notation. */
function triggerOf(keys: string): string {
  const { modifiers, key } = parseAccelerator(keys);
  return [...modifiers.map((name) => (name === 'Super' ? 'LOGO' : name.toUpperCase())), key].join(
    '+',
  );
}

/** GNOME describes keys as "Press <Control><Alt>space". */
function readable(trigger: string): string {
  const [, modifiers, key] = /((?:<\w+>)+)(\S+)/.exec(trigger) ?? [];
  if (!modifiers || !key) return trigger;
  const names = modifiers.replace(/Control|Primary/, 'Ctrl').match(/\w+/g) ?? [];
  return [...names, key.charAt(0).toUpperCase() + key.slice(1)].join('+');
}
