// Names and stores the passwords and keys that the user types into the form for an account or a server.
import { createHash } from 'node:crypto';
import { throwIfBug } from 'agent-harness';
import { fetchKey, hasKey } from '../../lib/secrets/stored-keys.ts';
import type { KeyStore } from './key-store.ts';

export type AccountKeys = Pick<KeyStore, 'env' | 'set'>;

const GENERATED = /_[\dA-F]{8}_(PASSWORD|KEY)$/;

/**
 * The name depends on where the secret goes. So a new host never gets the old host's password, nor the old host the
 * new one, even after a crash in the middle of saving.
 */
export function keyNameFor(label: string, goesTo: string[], ending: 'PASSWORD' | 'KEY'): string {
  const hash = createHash('sha256').update(JSON.stringify(goesTo)).digest('hex').slice(0, 8);
  return `${label.replace(/\W+/g, '_').slice(0, 60)}_${hash}_${ending}`.toUpperCase();
}

export const isGeneratedName = (name: string): boolean => GENERATED.test(name);

/** A name helps only someone who chose it, or who set it as a variable. */
export function sayPasswordSource(name: string): string {
  return isGeneratedName(name) ? '' : ` The password is read from ${name}.`;
}

/** Stores the keys and then runs `save`. If anything fails, the keys are put back as they were. */
export async function saveWithKeys(
  keys: AccountKeys,
  typed: Record<string, string>,
  save: () => Promise<void>,
): Promise<void> {
  const replaced = new Map<string, string>();
  try {
    for (const [name, value] of Object.entries(typed)) {
      // A key that has gone from the keyring must still be replaceable.
      const before = hasKey(keys.env, name)
        ? await fetchKey(keys.env, name).catch(throwIfBug)
        : undefined;
      await keys.set(name, value);
      replaced.set(name, before ?? '');
    }
    await save();
  } catch (error) {
    for (const [name, before] of replaced) await keys.set(name, before).catch(throwIfBug);
    throw error;
  }
}

export async function removeKeys(
  keys: AccountKeys,
  names: string[],
  kept: string[],
): Promise<void> {
  for (const name of new Set(names).difference(new Set(kept))) await keys.set(name, '');
}
