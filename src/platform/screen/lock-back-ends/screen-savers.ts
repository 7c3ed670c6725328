import { named, type LazyBus } from '../../dbus/lazy-bus.ts';
import type { LockBackEnd, LockSign } from './back-end.ts';

const NAMES = ['gnome', 'freedesktop', 'xfce', 'mate', 'cinnamon'].map(
  (name) => `org.${name}.ScreenSaver`,
);
/** On GNOME and KDE the compositor answers, and on a busy machine it can take seconds. */
const TIMEOUT_MS = 4000;

/** The full desktops each have a screen saver on the session bus. */
export const screenSavers: LockBackEnd = {
  async signs({ session }) {
    const ask = (name: string): Promise<LockSign> =>
      session
        .at({ ...named(name), timeoutMs: TIMEOUT_MS })
        .call('GetActive')
        .then(
          (active) => (active ? 'locked' : 'unlocked'),
          () => 'no answer',
        );
    return Promise.all((await runningOn(session)).map(ask));
  },
  async waysToLock({ session }) {
    return (await runningOn(session)).map((name) => () => {
      const saver = session.at(named(name));
      // Cinnamon's takes a message to show on the lock screen.
      return name.includes('cinnamon') ? saver.call('Lock', 's', '') : saver.call('Lock');
    });
  },
};

async function runningOn(session: LazyBus): Promise<string[]> {
  const names = await session.names();
  return NAMES.filter((name) => names.includes(name));
}
