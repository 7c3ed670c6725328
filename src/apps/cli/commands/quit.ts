import { TimedOut, withTimeout } from 'agent-harness';
import { Problem } from '../../../lib/errors.ts';
import { NotRunning, RemoteJarvis } from '../../daemon/dbus-client.ts';
import { tell } from '../output.ts';

const PATIENCE_MS = 20_000;

/** Succeeds also when nothing was running, so that `jarvis quit && jarvis` always starts it. */
export async function quit(): Promise<void> {
  using remote = await RemoteJarvis.connect();
  const gone = Promise.withResolvers<undefined>();
  const seen = { leaving: false };
  await remote.onRunning((running) => {
    seen.leaving ||= !running;
    if (!running) gone.resolve(undefined);
  });
  try {
    await remote.quit();
    await withTimeout(PATIENCE_MS, new AbortController().signal, () => gone.promise);
  } catch (error) {
    if (error instanceof TimedOut)
      throw new Problem(
        `Jarvis is still closing after ${PATIENCE_MS / 1000} seconds. Check with "jarvis status".`,
      );
    if (!(error instanceof NotRunning)) throw error;
    // It may have left the bus before it could answer.
    if (!seen.leaving) tell('Jarvis is not running.');
  }
}
