import { CONFIG } from '../../test/support/home.ts';
import { serve } from '../../test/support/loopback.ts';

/** The chosen model is one that set-up never installs. Its download stalls after this many bytes, which is 2%. */
export const LARGE_MODEL = 'qwen3-4b';
const SENT_BYTES = 60_000_000;

/** Gives the files of a new user whose downloads start and never end. */
export async function withSlowHub(settings = '') {
  const hub = await serve((_request, response) => {
    response.write(Buffer.alloc(SENT_BYTES));
    // Progress is told only as bytes arrive.
    const trickle = setInterval(() => response.write(Buffer.alloc(1000)), 500);
    response.on('close', () => clearInterval(trickle));
  });
  return { [CONFIG]: `model_source: ${hub.url}\n${settings}` };
}
