import { Variant } from 'dbus-next';
import { parseAccelerator } from './accelerator.ts';
import type { LazyBus } from '../dbus/lazy-bus.ts';
import { Portal } from '../dbus/portal.ts';

export interface Shortcut {
  description: string;
  /** This is an Electron accelerator. The desktop may let the user choose another. */
  keys: string;
  onDown: () => void;
  onUp?: () => void;
}

/** Binds global shortcuts on Wayland, and rejects where the desktop has no such portal. */
export async function bindShortcuts(
  session: LazyBus,
  shortcuts: Record<string, Shortcut>,
): Promise<void> {
  const portal = new Portal(session, 'GlobalShortcuts');
  const handle = await portal.createSession();
  for (const [signal, action] of [
    ['Activated', 'onDown'],
    ['Deactivated', 'onUp'],
  ] as const) {
    await portal.on(signal, ([from, id]) => {
      if (from === handle) shortcuts[String(id)]?.[action]?.();
    });
  }
  const list = Object.entries(shortcuts).map(([id, { description, keys }]) => [
    id,
    {
      description: new Variant('s', description),
      preferred_trigger: new Variant('s', triggerOf(keys)),
    },
  ]);
  await portal.request('BindShortcuts', 'oa(sa{sv})s', [handle, list, '']);
}

/** "Ctrl+Alt+Space" is "CTRL+ALT+space" in the freedesktop.org notation. */
function triggerOf(keys: string): string {
  const { modifiers, key } = parseAccelerator(keys);
  return [...modifiers.map((name) => (name === 'Super' ? 'LOGO' : name.toUpperCase())), key].join(
    '+',
  );
}
