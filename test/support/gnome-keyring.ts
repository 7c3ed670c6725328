import {
  createCipheriv,
  createDiffieHellman,
  getDiffieHellman,
  hkdfSync,
  randomBytes,
} from 'node:crypto';
import { Message, sessionBus } from 'dbus-next';
import { onTestFinished } from 'vitest';
import { run, start } from './processes.ts';

const PROMPTER = 'org.gnome.keyring.SystemPrompter';

/** Starts the real daemon. With no password, it starts locked, or with no collection in a new home. */
export async function startGnomeKeyring(home, password) {
  const env = { ...home.env, XDG_RUNTIME_DIR: home.dir };
  const daemon = start(
    'gnome-keyring-daemon',
    ['--foreground', '--components=secrets', ...(password ? ['--unlock'] : [])],
    { env, input: password },
  );
  await run('gdbus', ['wait', '--session', '--timeout', '60', 'org.freedesktop.secrets'], env);
  return daemon;
}

/** Stands for GNOME Shell's password dialog. `user` gives the password that is typed, or nothing to cancel. */
export async function mockPrompter(bus, user) {
  const connection = sessionBus({ busAddress: bus.env.DBUS_SESSION_BUS_ADDRESS });
  connection.on('error', () => undefined);
  onTestFinished(() => connection.disconnect());
  const prompter = { user, shown: 0 };
  // The password travels under a key that the two sides agree on.
  const group = getDiffieHellman('modp5');
  const exchange = createDiffieHellman(group.getPrime(), group.getGenerator());
  const opening = `[sx-aes-1]\npublic=${exchange.generateKeys('base64')}\n`;
  const sealed = (password, theirs) => {
    const shared = exchange.computeSecret(/public=(.*)/.exec(theirs)[1], 'base64');
    const iv = randomBytes(16);
    const cipher = createCipheriv(
      'aes-128-cbc',
      Buffer.from(hkdfSync('sha256', shared, '', '', 16)),
      iv,
    );
    const secret = Buffer.concat([cipher.update(password), cipher.final()]);
    return `${opening}secret=${secret.toString('base64')}\niv=${iv.toString('base64')}\n`;
  };
  connection.addMethodHandler((call) => {
    if (call.interface !== 'org.gnome.keyring.internal.Prompter') return false;
    connection.send(Message.newMethodReturn(call, '', []));
    const callBack = (member, signature, ...body) =>
      connection
        .call(
          new Message({
            destination: call.sender,
            path: call.body[0],
            interface: `${call.interface}.Callback`,
            member,
            signature,
            body,
          }),
        )
        .catch(() => undefined);
    if (call.member === 'BeginPrompting') void callBack('PromptReady', 'sa{sv}s', '', {}, opening);
    if (call.member === 'StopPrompting') void callBack('PromptDone', '');
    if (call.member === 'PerformPrompt') {
      prompter.shown++;
      const password = prompter.user();
      const [reply, text] = password ? ['yes', sealed(password, call.body[3])] : ['no', opening];
      void callBack('PromptReady', 'sa{sv}s', reply, {}, text);
    }
    return true;
  });
  await connection.requestName(PROMPTER, 0);
  return prompter;
}
