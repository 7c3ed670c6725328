import { Message, sessionBus, Variant } from 'dbus-next';
import { onTestFinished } from 'vitest';

const SESSION = '/org/freedesktop/portal/desktop/session/one';

/** A desktop portal that agrees to everything, and answers before its call returns, as the real one may. */
export async function mockPortal(bus) {
  const raw = sessionBus({ busAddress: bus.env.DBUS_SESSION_BUS_ADDRESS });
  onTestFinished(() => raw.disconnect());
  const calls = [];
  raw.addMethodHandler((message) => {
    const { member, body, sender } = message;
    calls.push({ member, body });
    const token = body.at(-1)?.handle_token?.value;
    const path = `/org/freedesktop/portal/desktop/request/${sender.slice(1).replace('.', '_')}/${token}`;
    const results = {
      session_handle: new Variant('s', SESSION),
      devices: new Variant('u', 1),
      restore_token: new Variant('s', `token-${calls.length}`),
    };
    if (token)
      raw.send(
        Message.newSignal(path, 'org.freedesktop.portal.Request', 'Response', 'ua{sv}', [
          0,
          results,
        ]),
      );
    raw.send(
      token ? Message.newMethodReturn(message, 'o', [path]) : Message.newMethodReturn(message),
    );
    return true;
  });
  await raw.requestName('org.freedesktop.portal.Desktop', 0);
  return {
    of: (wanted) => calls.filter(({ member }) => member === wanted).map(({ body }) => body),
    key: (signal, id) =>
      raw.send(
        Message.newSignal(
          '/org/freedesktop/portal/desktop',
          'org.freedesktop.portal.GlobalShortcuts',
          signal,
          'osta{sv}',
          [SESSION, id, 0n, {}],
        ),
      ),
  };
}
