import { throwIfBug } from 'agent-harness/bugs';
import { Problem } from '../../lib/errors.ts';
import type { Programs } from '../../lib/processes/programs.ts';
import { named, type LazyBus } from '../dbus/lazy-bus.ts';
import { settles, unchanged, type Switch } from '../hardware/switch.ts';
import { mako } from './mako.ts';
import { NO_SERVICE, NOTIFICATIONS } from './notifications.ts';

const GNOME_KEY = ['org.gnome.desktop.notifications', 'show-banners'];
const XFCE_KEY = ['--channel', 'xfce4-notifyd', '--property', '/do-not-disturb'];
const PLASMA_SHORTCUTS = {
  destination: 'org.kde.kglobalaccel',
  path: '/component/plasmashell',
  interface: 'org.kde.kglobalaccel.Component',
};

/** A back end only asks for the change. */
interface BackEnd {
  get(): Promise<boolean>;
  set(on: boolean): Promise<unknown>;
}

/** There is no standard for it, so the notification server's name picks the back end. */
export function doNotDisturb(session: LazyBus, programs: Programs): Switch {
  const dunst = session.at({ ...NOTIFICATIONS, interface: 'org.dunstproject.cmd0' });
  const swaync = session.at(named('org.erikreider.swaync.cc'));
  const says = async (word: string, name: string, ...args: string[]): Promise<boolean> =>
    (await programs.output(name, ...args)).includes(word);
  const backEnds: Record<string, BackEnd> = {
    dunst: {
      get: async () => Boolean(await dunst.get('paused')),
      set: (on) => dunst.set('paused', 'b', on),
    },
    swaynotificationcenter: {
      get: async () => Boolean(await swaync.call('GetDnd')),
      set: (on) => swaync.call('SetDnd', 'b', on),
    },
    'gnome-shell': {
      get: () => says('false', 'gsettings', 'get', ...GNOME_KEY),
      set: (on) => programs.output('gsettings', 'set', ...GNOME_KEY, String(!on)),
    },
    'xfce notify daemon': {
      get: () => says('true', 'xfconf-query', ...XFCE_KEY).catch(() => false),
      set: (on) =>
        programs.output(
          'xfconf-query',
          ...XFCE_KEY,
          '--create',
          '--type',
          'bool',
          '--set',
          String(on),
        ),
    },
    mako: mako(session, programs.env),
    plasma: plasma(session),
  };
  const backEnd = async (): Promise<BackEnd> => {
    const name = String(await session.at(NOTIFICATIONS, NO_SERVICE).call('GetServerInformation'));
    const found = backEnds[name.toLowerCase()];
    if (!found) throw new Problem(`I don't know how Do Not Disturb works in ${name}.`);
    return found;
  };
  return {
    get: async () => (await backEnd()).get(),
    async set(on) {
      const found = await backEnd();
      await found.set(on);
      if (!(await settles(() => found.get(), on)))
        throw unchanged(
          'Do Not Disturb',
          on,
          'The desktop ignored the change. Use its own switch.',
        );
    },
  };
}

/**
 * Plasma's shortcut works the panel's own switch. An inhibition is only the fallback, since it ends when Jarvis does
 * and can't end what the user began.
 */
function plasma(session: LazyBus): BackEnd {
  const server = session.at(NOTIFICATIONS, NO_SERVICE);
  const get = async (): Promise<boolean> => Boolean(await server.get('Inhibited'));
  let cookie: unknown;
  return {
    get,
    async set(on) {
      if ((await get()) === on) return;
      try {
        await session.at(PLASMA_SHORTCUTS).call('invokeShortcut', 's', 'toggle do not disturb');
      } catch (error) {
        throwIfBug(error);
        if (on)
          cookie = await server.call(
            'Inhibit',
            'ssa{sv}',
            'org.jarvis.Assistant',
            'You asked Jarvis',
            {},
          );
        else if (cookie !== undefined) await server.call('UnInhibit', 'u', cookie);
      }
    },
  };
}
