import { setTimeout as sleep } from 'node:timers/promises';
import type { Tool } from 'agent-harness';
import type { Registered } from '../skills/registry.ts';
import { makePrivate } from '../store/own-files.ts';
import { Reserve } from '../store/reserve.ts';
import { DATABASE_DAMAGED, DISK_FULL } from '../system/errors.ts';
import { placesOf, type Environment } from '../system/places.ts';
import { isOnBus, lockDataFolder } from './data-lock.ts';
import { layFoundation } from './foundation.ts';
import { recoverFromCrash } from './recovery.ts';
import { wire, type Host, type Wired } from './wire.ts';

export type { Host };

/** A keyring that wants its password doesn't hold up an app that stays. */
const KEYRING_MS = 1000;

export interface Jarvis extends Wired {
  /** Has other processes wait for the data folder from now on, and send no more requests. */
  announceLeaving(): void;
  close(): Promise<void>;
}

/** Takes the data folder, and gives a Jarvis that is ready for turns. */
export async function assemble(host: Host): Promise<Jarvis> {
  const places = placesOf(host.env);
  using opened = new DisposableStack();
  const reserve = new Reserve(places.data);
  const lock = opened.use(reserve.spendOn(() => lockDataFolder(places.data, host.role)));
  // A start writes in many places, and any of them could be the first to fail.
  if (reserve.diskIsFull) reserve.release();
  makePrivate(places);
  const jarvis = await wire(host, layFoundation(host.env, places, opened), opened);
  const { keys, log, workspace, environments } = jarvis;
  await recoverFromCrash(jarvis.undo, places);
  const loading = keys.load().catch((error: unknown) => {
    log.warn({ err: error }, 'the stored keys could not be read');
  });
  const patience = isOnBus(host.role) ? sleep(KEYRING_MS, undefined, { ref: false }) : loading;
  await Promise.all([workspace.seed(), environments.sweep(), Promise.race([loading, patience])]);
  // This time it is for the files that the start has made.
  makePrivate(places);
  watchSpace(jarvis);
  watchDatabase(jarvis);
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

/** Releases the reserve when a turn fails for lack of space, and refills it once there is room. */
function watchSpace({ reserve, events }: Wired): void {
  reserve.refill();
  events.subscribe((event) => {
    if (event.type === 'turn_finished' && event.outcome === 'done') reserve.refill();
    if (event.type !== 'problem') return;
    if ((reserve.diskIsFull || event.message.includes(DISK_FULL)) && reserve.release())
      events.emit({
        type: 'notice',
        level: 'info',
        text: 'I have freed the few megabytes that I keep in reserve, so you can ask me to delete files.',
      });
  });
}

/** Tells of a database that was set aside, and has one that shows damage now checked at the next start. */
function watchDatabase({ database, events, desktop, log }: Wired): void {
  database.sound = true;
  events.subscribe((event) => {
    const said = event.type === 'problem' ? event.message : event.type === 'notice' && event.text;
    if (said && said.includes(DATABASE_DAMAGED)) database.sound = false;
  });
  if (!database.setAside) return;
  const text = `The database was damaged, so I set it aside as ${database.setAside} and began a new one. Your notes and files are as they were. Check your timers and reminders.`;
  log.warn(text);
  events.keep({ type: 'notice', level: 'problem', text });
  desktop.notifications.show({ title: 'Jarvis', body: text, urgent: true }).catch(() => undefined);
}

/** A Jarvis to look at. No tool is run, so the user's data is left to whoever has it open. */
export async function inspect<T>(
  env: Environment,
  look: (jarvis: Wired) => Promise<T>,
): Promise<T> {
  using opened = new DisposableStack();
  const places = { ...placesOf(env), database: ':memory:', index: ':memory:' };
  const jarvis = await wire({ role: 'terminal', env }, layFoundation(env, places, opened), opened);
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
