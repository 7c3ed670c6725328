import { Problem } from '../../lib/errors.ts';
import type { Programs } from '../../lib/processes/programs.ts';
import { named, type LazyBus } from '../dbus/lazy-bus.ts';
import { NO_SERVICE, NOTIFICATIONS } from './notifications.ts';
import type { Switch } from '../hardware/radios.ts';

const GNOME_KEY = ['org.gnome.desktop.notifications', 'show-banners'];
const XFCE_KEY = ['--channel', 'xfce4-notifyd', '--property', '/do-not-disturb'];

/** There is no standard for it, so the notification server's name picks the back end. */
export function doNotDisturb(session: LazyBus, programs: Programs): Switch {
  const dunst = session.at({ ...NOTIFICATIONS, interface: 'org.dunstproject.cmd0' });
  const swaync = session.at(named('org.erikreider.swaync.cc'));
  const server = session.at(NOTIFICATIONS, NO_SERVICE);
  const says = async (word: string, name: string, ...args: string[]): Promise<boolean> =>
    (await programs.output(name, ...args)).includes(word);
  let cookie: unknown;
  const backEnds: Record<string, Switch> = {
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
    mako: {
      get: () => says('do-not-disturb', 'makoctl', 'mode'),
      set: (on) => programs.output('makoctl', 'mode', on ? '-a' : '-r', 'do-not-disturb'),
    },
    plasma: {
      get: async () => Boolean(await server.get('Inhibited')),
      async set(on) {
        if (on)
          cookie ??= await server.call(
            'Inhibit',
            'ssa{sv}',
            'org.jarvis.Assistant',
            'You asked Jarvis',
            {},
          );
        else if (cookie === undefined)
          throw new Problem('Plasma lets me end only a Do Not Disturb that I began.');
        else cookie = await server.call('UnInhibit', 'u', cookie);
      },
    },
  };
  const backEnd = async (): Promise<Switch> => {
    const name = String(await server.call('GetServerInformation'));
    const found = backEnds[name.toLowerCase()];
    if (!found) throw new Problem(`I don't know how Do Not Disturb works in ${name}.`);
    return found;
  };
  return { get: async () => (await backEnd()).get(), set: async (on) => (await backEnd()).set(on) };
}
