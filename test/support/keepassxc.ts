import { Message, MessageType, sessionBus, Variant } from 'dbus-next';
import { onTestFinished } from 'vitest';

const ROOT = '/org/freedesktop/secrets';
const DATABASE = `${ROOT}/collection/Passwords`;
const SECRET = 'org.freedesktop.Secret';

/**
 * A Secret Service that behaves as KeePassXC's does. A locked database has no items, a search of it holds back
 * its reply until the user has answered the unlock dialog, and with `confirmsAccess` each item has a dialog too.
 * `user` answers each dialog, and `dialogs` lists them.
 */
export async function startKeePassXc(bus, options = {}) {
  const keepass = {
    isLocked: true,
    confirmsAccess: false,
    user: () => true,
    /** The member of this name fails. */
    failing: undefined,
    ...options,
    entries: new Map(Object.entries(options.entries ?? {})),
    dialogs: [],
  };
  const connection = sessionBus({ busAddress: bus.env.DBUS_SESSION_BUS_ADDRESS });
  connection.on('error', () => undefined);
  let hasQuit = false;
  // A dialog may be answered after the test has ended, when nobody is left to tell.
  const send = (message) => hasQuit || connection.send(message);
  const allowed = new Set();
  const prompts = new Map();
  const signal = (path, name, member, signature, ...body) =>
    send(Message.newSignal(path, `${SECRET}.${name}`, member, signature, body));
  const pathOf = (name) => `${DATABASE}/${name}`;
  const nameOf = (path) => path.slice(DATABASE.length + 1);
  const isItemLocked = (path) => keepass.isLocked || (keepass.confirmsAccess && !allowed.has(path));
  const dialog = (kind) => {
    keepass.dialogs.push(kind);
    return keepass.user(kind);
  };
  keepass.unlock = () => {
    keepass.isLocked = false;
    signal(ROOT, 'Service', 'CollectionChanged', 'o', DATABASE);
  };
  const askForPassword = async () => {
    if (keepass.isLocked && (await dialog('unlock'))) keepass.unlock();
    return !keepass.isLocked;
  };
  const prompt = (work) => {
    const path = `${ROOT}/prompt/p${prompts.size}`;
    prompts.set(path, work);
    return path;
  };

  const members = {
    Get: (_, __, property) => [
      'v',
      property === 'Collections'
        ? new Variant('ao', [DATABASE])
        : new Variant('b', keepass.isLocked),
    ],
    ReadAlias: () => ['o', DATABASE],
    OpenSession: () => ['vo', new Variant('s', ''), `${ROOT}/session/s`],
    Close: () => [''],
    async SearchItems(_, { name }) {
      const found = (await askForPassword()) && keepass.entries.has(name) ? [pathOf(name)] : [];
      return ['aoao', found.filter((path) => !isItemLocked(path)), found.filter(isItemLocked)];
    },
    Unlock(_, [path]) {
      if (path === DATABASE ? !keepass.isLocked : !isItemLocked(path)) return ['aoo', [path], '/'];
      const allow = async () => (await dialog('access')) && allowed.add(path);
      return ['aoo', [], prompt(path === DATABASE ? askForPassword : allow)];
    },
    GetSecret(path, session) {
      if (isItemLocked(path)) throw new Error(`${SECRET}.Error.IsLocked`);
      const value = Buffer.from(keepass.entries.get(nameOf(path)));
      return ['(oayays)', [session, Buffer.of(), value, 'text/plain']];
    },
    CreateItem(_, properties, secret) {
      const { name } = properties[`${SECRET}.Item.Attributes`].value;
      const save = async () =>
        (await askForPassword()) && keepass.entries.set(name, secret[2].toString());
      return ['oo', '/', prompt(save)];
    },
    Delete: (path) => ['o', prompt(() => keepass.entries.delete(nameOf(path)))],
    Prompt(path) {
      void Promise.resolve(prompts.get(path)()).then((done) =>
        signal(path, 'Prompt', 'Completed', 'bv', !done, new Variant('s', '')),
      );
      return [''];
    },
  };
  const answer = async (call) => {
    try {
      if (call.member === keepass.failing) throw new Error('org.freedesktop.DBus.Error.Failed');
      const [signature, ...body] = await members[call.member](call.path, ...call.body);
      send(Message.newMethodReturn(call, signature, body));
    } catch ({ message }) {
      send(Message.newError(call, message, 'The database could not be saved'));
    }
  };
  connection.addMethodHandler((call) => {
    if (call.type !== MessageType.METHOD_CALL || !(call.member in members)) return false;
    void answer(call);
    return true;
  });
  await connection.requestName('org.freedesktop.secrets', 0);
  keepass.quit = () => {
    hasQuit = true;
    connection.disconnect();
  };
  onTestFinished(keepass.quit);
  return keepass;
}
