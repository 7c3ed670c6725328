import { realpathSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from './home.ts';

/** The file of a language model that set-up has fetched. */
export const gguf = (id) => realpathSync(join(ROOT, '.runtime/models', id, 'model.gguf'));
