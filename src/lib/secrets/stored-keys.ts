import { abortable } from 'agent-harness';
import type { Environment } from '../places.ts';

/** An environment that includes Jarvis's stored keys has this property, for those that are still in the keyring. */
export const STORED_KEYS = Symbol('stored keys');

export interface StoredKeys {
  /** Tells whether the keyring holds this key, and hasn't given it yet. */
  isWaiting(name: string): boolean;
  /** Adds the key to the environment. The user may have to unlock the keyring first. */
  fetch(name: string): Promise<void>;
}

function storedKeysOf(env: Environment): StoredKeys | undefined {
  return Reflect.get(env, STORED_KEYS) as StoredKeys | undefined;
}

/** Tells whether using this key may raise the keyring's prompt, which background work must not do. */
export function isInKeyring(env: Environment, name: string): boolean {
  return storedKeysOf(env)?.isWaiting(name) ?? false;
}

/** A key in a locked keyring counts, since it can be fetched. */
export function hasKey(env: Environment, name: string): boolean {
  return Boolean(env[name]?.trim()) || isInKeyring(env, name);
}

/** Call this just before a key is used, and no earlier: it may ask the user to unlock the keyring. */
export async function fetchKey(
  env: Environment,
  name: string,
  signal?: AbortSignal,
): Promise<string | undefined> {
  const fetching = env[name] ? undefined : storedKeysOf(env)?.fetch(name);
  if (fetching) await (signal ? abortable(fetching, signal) : fetching);
  return env[name];
}
