import { watchFile } from 'node:fs';
import pLimit from 'p-limit';
import { writeAtomically } from '../lib/files/atomic-write.ts';
import { Problem } from '../lib/errors.ts';
import { resolveLinks } from '../lib/files/links.ts';
import { readText } from '../lib/files/read-start.ts';
import { formatSize } from '../lib/text/text.ts';
import { parseYaml, withValue } from '../lib/files/yaml-file.ts';
import { Settings } from './schema.ts';

const WATCH_MS = 2000;
const MAX_BYTES = 64_000;

/** config.yaml. It is read again for each turn, so an edit needs no restart. */
export class SettingsFile {
  readonly #path: string;
  #onChange: (() => void) | undefined;
  readonly #alone = pLimit(1);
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

  /** Changes one key, or with no value removes it. The rest of the file stays, with its comments. */
  set(path: string[], value: unknown): Promise<void> {
    return this.#alone(async () => {
      await this.load();
      await this.replace(withValue((await readText(this.#path, MAX_BYTES)) ?? '', path, value));
    });
  }

  /** Refuses text that isn't valid. */
  async replace(text: string): Promise<void> {
    if (Buffer.byteLength(text) > MAX_BYTES)
      throw new Problem(`The settings would be over the limit of ${formatSize(MAX_BYTES)}.`);
    const next = parseYaml(text, Settings, this.#path);
    await writeAtomically((await resolveLinks(this.#path)).path, text);
    this.#current = next;
    this.#onChange?.();
  }

  async load(): Promise<Settings> {
    this.#current = parseYaml((await readText(this.#path, MAX_BYTES)) ?? '', Settings, this.#path);
    return this.#current;
  }
}
