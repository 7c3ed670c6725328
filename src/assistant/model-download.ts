import { setTimeout as sleep } from 'node:timers/promises';
import { explain } from '../lib/errors.ts';
import type { Master } from '../master/master.ts';
import { CATALOGUE } from '../settings/catalogue/catalogue.ts';
import { downloadSize } from '../settings/catalogue/entry.ts';

/** A download gets this long to start or to fail, so that the answer can say which. */
const PATIENCE_MS = 1500;
const MEANWHILE = 'Until then I can tell the time, set timers, do sums and keep lists.';

/** Says why the named model can't answer yet, and starts its download if need be. Gives nothing when a model can answer. */
export async function excuseWhileDownloading(
  { models, store }: Pick<Master, 'models' | 'store'>,
  name: string,
  signal: AbortSignal,
): Promise<string | undefined> {
  const model = models.localModel(name);
  if (!model) return undefined;
  try {
    // Even with a lesser model installed, a request would wait for the better one that is on its way.
    const hasArrived = await Promise.race([
      model.ensure(signal).then(() => true),
      sleep(PATIENCE_MS, false, { ref: false }),
    ]);
    const share = shareDownloaded(store);
    // If no byte of the better one comes, as when the network is down, the lesser one answers.
    if (hasArrived || (share === 0 && model.isInstalled())) return undefined;
    return `I can't answer that yet. ${sayProgress(share)} ${MEANWHILE}`;
  } catch (error) {
    // The turn itself deals with a stop, with a file of the user's that is missing, and with falling back.
    if (signal.aborted || model.isInstalled() || models.order(name).length > 1) return undefined;
    return `I can't answer that yet, because I couldn't download my language model. ${explain(error)} ${MEANWHILE}`;
  }
}

function shareDownloaded(store: Master['store']): number {
  const [share = 0] = CATALOGUE.filter(({ kind }) => kind === 'language').flatMap((entry) => {
    const done = store.progressOf(entry);
    return done === undefined ? [] : done / downloadSize(entry);
  });
  return share;
}

function sayProgress(share: number): string {
  if (share >= 1) return "My language model has arrived, and I'm setting it up.";
  if (share < 0.01) return 'My language model has only just started to download.';
  return `My language model is still downloading, and is ${Math.floor(100 * share)}% done.`;
}
