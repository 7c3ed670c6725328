import { realpathSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from './home.ts';

/** The folder of a model that set-up has fetched. */
export const modelFolder = (id) => join(ROOT, '.runtime/models', id);

/** The file of such a language model. */
export const gguf = (id) => realpathSync(join(modelFolder(id), 'model.gguf'));
