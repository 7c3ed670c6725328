import type { Tool } from 'agent-harness';
import type { Registered } from '../../skills/registry.ts';
import { isDamage } from '../../store/damage.ts';
import { makePrivate } from '../../store/own-files.ts';
import { Reserve } from '../../store/reserve.ts';
import { checkWritable } from '../../store/writable.ts';
import { placesOf, type Environment } from '../../lib/places.ts';
import { lockDataFolder } from './data-lock.ts';
import { followName } from './follow-name.ts';
import { layFoundation } from './foundation.ts';
import { recoverFromCrash } from './recovery.ts';
import { tellOfSalvage, watchDatabase, watchSpace } from './storage-watch.ts';
import { wire, type Host, type Wired } from './wire.ts';

export type { Host };

export interface Jarvis extends Wired {
  /** Tells other processes to wait for the data folder from now on, and to send no more requests. */
  announceLeaving(): void;
  close(): Promise<void>;
}

/** Locks the data folder, and gives a Jarvis that is ready for turns. */
export function assemble(host: Host): Promise<Jarvis> {
  return start(host).catch((error: unknown) => {
    // The database looked untouched, so it wasn't checked. The second start checks and salvages it.
    if (isDamage(error)) return start(host);
    throw error;
  });
}

async function start(host: Host): Promise<Jarvis> {
  const places = placesOf(host.env);
  checkWritable(places);
  using opened = new DisposableStack();
  const reserve = new Reserve(places.data);
  const lock = opened.use(reserve.spendOn(() => lockDataFolder(places.data, host.role)));
  // A start writes in many places, and any of them could be the first to fail.
  if (reserve.diskIsFull) reserve.release();
  makePrivate(places);
  const jarvis = await wire(host, await layFoundation(host.env, places, opened), opened);
  const { keys, log, workspace, environments } = jarvis;
  const { wasCutOff } = jarvis.undo;
  await recoverFromCrash(jarvis.undo, places);
  jarvis.cleanUp.shrinkAtStart();
  // The first request is routed by the settings. If they are invalid, its turn says so.
  await jarvis.settings.load().catch(() => undefined);
  const loading = keys
    .load()
    .then(() => keys.followKeyring())
    .catch((error: unknown) => {
      log.warn({ err: error }, 'the stored keys could not be read');
    });
  await Promise.all([workspace.seed(), environments.sweep(), loading]);
  // This second call covers the files that the start has made.
  makePrivate(places);
  opened.use(followName(jarvis));
  watchSpace(jarvis);
  opened.use(watchDatabase(jarvis));
  tellOfSalvage(jarvis);
  // Someone who doesn't know this would undo again, and lose the turn before.
  if (wasCutOff && !jarvis.undo.wasCutOff)
    jarvis.events.keep({
      type: 'notice',
      level: 'info',
      text: 'I finished the undo that was cut off when I last stopped.',
    });
  const kept = opened.move();
  return {
    ...jarvis,
    announceLeaving: lock.announceLeaving,
    async close() {
      lock.announceLeaving();
      await Promise.all([jarvis.assistant.close(), jarvis.routines.close()]);
      await Promise.all([jarvis.toolbox.extensions.close(), environments.closeAll()]);
      kept.dispose();
    },
  };
}

/** Opens a Jarvis only to look at it. No tool is run, so the user's data is left to whoever has it open. */
export async function inspect<T>(
  env: Environment,
  look: (jarvis: Wired) => Promise<T>,
): Promise<T> {
  using opened = new DisposableStack();
  const places = { ...placesOf(env), database: ':memory:', index: ':memory:' };
  const jarvis = await wire(
    { role: 'terminal', env },
    await layFoundation(env, places, opened),
    opened,
  );
  await Promise.all([jarvis.settings.load(), jarvis.keys.load().catch(() => undefined)]);
  return await look(jarvis).finally(() => jarvis.toolbox.extensions.close());
}

export function listTools(
  env: Environment,
): Promise<{ registered: Registered[]; tools: Tool[]; problems: string[] }> {
  return inspect(env, async ({ toolbox: { registered, extensions } }) => ({
    registered,
    ...(await extensions.all(new AbortController().signal)),
  }));
}
