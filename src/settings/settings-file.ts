import { watchFile } from 'node:fs';
import { readText } from '../system/read-start.ts';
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
    this.#current = parseYaml((await readText(this.#path, MAX_BYTES)) ?? '', Settings, this.#path);
    return this.#current;
  }
}
