import { watchFile } from 'node:fs';
import { parseDocument } from 'yaml';
import { writeAtomically } from '../system/atomic-write.ts';
import { resolveLinks } from '../system/links.ts';
import { readText } from '../system/read-start.ts';
import { parseYaml } from '../system/yaml-file.ts';
import { Settings } from './schema.ts';

const WATCH_MS = 2000;
const MAX_BYTES = 64_000;

/** config.yaml. It is read again for each turn, so an edit needs no restart. */
export class SettingsFile {
  readonly #path: string;
  #onChange: (() => void) | undefined;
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
    this.#onChange = onChange;
    watchFile(this.#path, { persistent: false, interval: WATCH_MS }, onChange);
  }

  /** Changes one key, and keeps the rest of the file with its comments. */
  async set(key: keyof Settings, value: unknown): Promise<void> {
    await this.load();
    const document = parseDocument((await readText(this.#path, MAX_BYTES)) ?? '');
    document.set(key, value);
    await writeAtomically((await resolveLinks(this.#path)).path, document.toString());
    this.#onChange?.();
  }

  async load(): Promise<Settings> {
    this.#current = parseYaml((await readText(this.#path, MAX_BYTES)) ?? '', Settings, this.#path);
    return this.#current;
  }
}
