import { explain } from '../lib/errors.ts';
import type { Floor } from '../settings/local-only.ts';
import type { Provider } from './provider.ts';
import { Unavailable } from './unavailable.ts';

/** A provider that Local only forbids counts as being down, so that a fallback may answer. */
export function enforceLocalOnly(floor: Floor, subject: string, provider: Provider): Promise<void> {
  return floor
    .admit(subject, () => provider.destination())
    .catch((error: unknown) => {
      throw new Unavailable(explain(error));
    });
}
