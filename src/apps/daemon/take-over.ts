import { setTimeout as sleep } from 'node:timers/promises';
import { assemble, type Host, type Jarvis } from './assemble.ts';
import { DataFolderBusy } from './data-lock.ts';
import { RemoteJarvis } from './dbus-client.ts';

/** This is longer than a headless daemon takes to finish its turn and leave. */
const TAKEOVER_MS = 15_000;

/** Starts Jarvis as soon as the data folder is free. A headless daemon that holds it is asked to leave. */
export async function takeOver(host: Host): Promise<Jarvis> {
  const deadline = Date.now() + TAKEOVER_MS;
  for (;;) {
    try {
      return await assemble(host);
    } catch (error) {
      if (!(error instanceof DataFolderBusy) || Date.now() > deadline) throw error;
      if (error.role === 'daemon') await askToLeave().catch(() => undefined);
      await sleep(100);
    }
  }
}

async function askToLeave(): Promise<void> {
  using remote = await RemoteJarvis.connect();
  await remote.handOver();
}
