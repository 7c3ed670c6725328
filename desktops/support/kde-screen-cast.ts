import { chmodSync } from 'node:fs';
import { Message, NameFlag, sessionBus, Variant } from 'dbus-next';
import { onTestFinished } from 'vitest';
import { opened } from '../../src/platform/dbus/lazy-bus.ts';

const PATH = '/org/freedesktop/portal/desktop';
const SESSION = `${PATH}/session/stand_in`;
const APP = 'org.jarvis.Assistant';

/**
 * KWin can't cast its screen without a graphics card, and no session with a screen starts then. So this takes the
 * place of xdg-desktop-portal. It passes consent and input on to KDE's real portal, describes the streams as Plasma 6.3
 * does, and has their pictures taken from the X server that KWin draws into.
 */
export async function standInForScreenCast({ home, env, display, monitors }) {
  home.write(
    'bin/gst-launch-1.0',
    `#!/bin/sh\nshift 3\nexec /usr/bin/gst-launch-1.0 -q ximagesrc display-name=${display} use-damage=false show-pointer=false "$@"\n`,
  );
  chmodSync(home.path('bin/gst-launch-1.0'), 0o755);
  home.env.PATH = `${home.path('bin')}:${home.env.PATH}`;

  const bus = sessionBus({ busAddress: env.DBUS_SESSION_BUS_ADDRESS });
  onTestFinished(() => bus.disconnect());
  const callKde = async (member, signature, body, path = PATH, name = 'RemoteDesktop') => {
    const destination = 'org.freedesktop.impl.portal.desktop.kde';
    const target = { destination, path, interface: `org.freedesktop.impl.portal.${name}` };
    return (await bus.call(new Message({ ...target, member, signature, body }))).body;
  };
  const stream = (width, at) => [
    at + 1,
    { size: new Variant('(ii)', [width, monitors[0].height]) },
  ];
  let widths = [];
  const requests = {
    async CreateSession(handle) {
      const [code] = await callKde('CreateSession', 'oosa{sv}', [handle, SESSION, APP, {}]);
      return [code, { session_handle: new Variant('s', SESSION) }];
    },
    SelectDevices: (handle, { types }) =>
      callKde('SelectDevices', 'oosa{sv}', [handle, SESSION, APP, { types }]),
    async SelectSources(_handle, options) {
      const each = monitors.map(({ width }) => width);
      widths = opened(options).multiple ? each : [each.reduce((sum, width) => sum + width)];
      return [0, {}];
    },
    async Start(handle) {
      const [code, { devices }] = await callKde('Start', 'oossa{sv}', [
        handle,
        SESSION,
        APP,
        '',
        {},
      ]);
      const streams = new Variant('a(ua{sv})', widths.map(stream));
      return [code, code === 0 ? { devices, streams } : {}];
    },
  };

  const answer = async (message) => {
    const { member, signature, body, sender } = message;
    const reply = (...values) => bus.send(Message.newMethodReturn(message, ...values));
    if (member === 'Get') return reply('v', [new Variant('u', 3)]);
    if (member === 'Close') return callKde('Close', '', [], SESSION, 'Session').then(() => reply());
    if (member.startsWith('Notify')) return callKde(member, signature, body).then(() => reply());
    const options = body.at(-1);
    const handle = `${PATH}/request/${sender.slice(1).replace('.', '_')}/${options.handle_token.value}`;
    reply('o', [handle]);
    const response = await requests[member](handle, options);
    bus.send(
      Message.newSignal(handle, 'org.freedesktop.portal.Request', 'Response', 'ua{sv}', response),
    );
  };
  bus.addMethodHandler((message) => {
    const name = message.member === 'Get' ? message.body[0] : message.interface;
    const isOurs = /RemoteDesktop|ScreenCast/.test(name) || message.path === SESSION;
    if (isOurs)
      answer(message).catch((error) => console.error('The stand-in portal failed:', error));
    return isOurs;
  });
  await bus.requestName('org.freedesktop.portal.Desktop', NameFlag.REPLACE_EXISTING);
}
