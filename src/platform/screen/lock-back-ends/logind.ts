import { z } from 'zod';
import { loginSession } from '../../dbus/logind.ts';
import type { LockBackEnd } from './back-end.ts';

const Session = z.object({ LockedHint: z.boolean(), Active: z.boolean() });

export const logind: LockBackEnd = {
  async signs({ system }) {
    const session = await loginSession(system)
      .getAll()
      .then((all) => Session.parse(all))
      .catch(() => undefined);
    // Its "not locked" proves nothing, since most desktops never tell it.
    return session && (session.LockedHint || !session.Active) ? ['locked'] : [];
  },
  waysToLock: ({ system }) => Promise.resolve([() => loginSession(system).call('Lock')]),
};
