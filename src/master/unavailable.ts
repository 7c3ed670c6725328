import { Problem } from '../lib/errors.ts';

/** The provider can't serve now, whatever is asked of it. The next in the fallback order may. */
export class Unavailable extends Problem {}
