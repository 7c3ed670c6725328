import { watchFile } from 'node:fs';
import { Exit, explain, Problem, unlessMissing } from '../system/errors.ts';
import { readStart } from '../system/read-start.ts';
import { decodeText, formatSize } from '../system/text.ts';
import { parseYaml } from '../system/yaml-file.ts';
import { Settings } from './schema.ts';

const WATCH_MS = 2000;
const MAX_BYTES = 64_000;

/** config.yaml. It is read again for each turn, so an edit needs no restart. */
export class SettingsFile {
  readonly #path: string;
  #current = Settings.parse({});

  constructor(path: string) {
    this.#path = path;
  }

  /** The last settings that were valid, so that Jarvis can still say what is wrong with the file. */
  get current(): Settings {
    return this.#current;
  }

  /** Polls, since the file may not exist yet, or be a link, or be replaced by an editor. */
  watch(onChange: () => void): void {
    watchFile(this.#path, { persistent: false, interval: WATCH_MS }, onChange);
  }

  async load(): Promise<Settings> {
    const file = await readStart(this.#path, MAX_BYTES)
      .catch(unlessMissing)
      .catch((error: unknown) => {
        throw new Problem(explain(error), Exit.invalidFile);
      });
    if (file && file.size > MAX_BYTES) {
      const limit = formatSize(MAX_BYTES);
      throw new Problem(`${this.#path} is over the limit of ${limit}.`, Exit.invalidFile);
    }
    this.#current = parseYaml(file ? decodeText(file.bytes) : '', Settings, this.#path);
    return this.#current;
  }
}
