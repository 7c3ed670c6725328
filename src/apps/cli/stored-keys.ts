import pLimit from 'p-limit';
import { placesOf, type Environment } from '../../lib/places.ts';
import { STORED_KEYS, type StoredKeys } from '../../lib/secrets/stored-keys.ts';
import { LazyBus } from '../../platform/dbus/lazy-bus.ts';
import { KeyStore } from '../../platform/secrets/key-store.ts';
import { Keyring, WAITING_FOR_KEYRING } from '../../platform/secrets/keyring.ts';
import { tell } from './output.ts';

/** Gives the environment with Jarvis's stored keys added. A key that can't be read is reported by whatever needs it. */
export async function withStoredKeys(): Promise<Environment> {
  const loaded = await withKeyStore((keys) => keys.load().catch(() => undefined));
  const oneAtATime = pLimit(1);
  const stored: StoredKeys = {
    isWaiting: (name) => !env[name] && loaded.isWaiting(name),
    fetch: (name) =>
      oneAtATime(async () => {
        env[name] ||= (await withKeyStore((keys) => keys.fetch(name))).env[name];
      }),
  };
  const env: KeyStore['env'] = Object.assign({ ...loaded.env }, { [STORED_KEYS]: stored });
  return env;
}

/** The connection closes after each use, since an open one would keep the command from ending. */
async function withKeyStore(work: (keys: KeyStore) => Promise<void>): Promise<KeyStore> {
  using session = LazyBus.session(process.env);
  using keyring = new Keyring(session);
  keyring.onPrompt = tell.bind(null, WAITING_FOR_KEYRING);
  const keys = new KeyStore(process.env, placesOf(process.env).keys, keyring);
  await work(keys);
  return keys;
}
