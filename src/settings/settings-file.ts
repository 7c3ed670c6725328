import { watchFile } from 'node:fs';
import pLimit from 'p-limit';
import { z } from 'zod';
import { writeAtomically } from '../lib/files/atomic-write.ts';
import { Exit, Problem } from '../lib/errors.ts';
import { resolveLinks } from '../lib/files/links.ts';
import { readText } from '../lib/files/read-start.ts';
import { formatSize } from '../lib/text/text.ts';
import { parseYaml, withValue, yamlFile } from '../lib/files/yaml-file.ts';
import { asSentence, sayIssue } from './issue-wording.ts';
import { settingsSchema, type Settings, type SettingsShape } from './schema.ts';

const WATCH_MS = 2000;
const MAX_BYTES = 64_000;

/** With no value, the key at the path is removed. */
export type Edit = [path: string[], value: unknown];

/** Reads and edits config.yaml. It is read again for each turn, so an edit needs no restart. */
export class SettingsFile {
  readonly #path: string;
  #onChange: (() => void) | undefined;
  readonly #oneAtATime = pLimit(1);
  readonly #schema: z.ZodType<Settings>;
  #current: Settings;

  /** `added` holds the skills' keys. Any key that nobody declares is an error. */
  constructor(path: string, added: readonly SettingsShape[]) {
    this.#path = path;
    this.#schema = settingsSchema(added);
    this.#current = this.#schema.parse({});
  }

  /** Keeps the last settings that were valid, so that Jarvis can still say what is wrong with the file. */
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
    return this.change([[path, value]]);
  }

  /** Changes several keys in one step, so that none is changed if the result isn't valid. */
  change(edits: Edit[]): Promise<void> {
    return this.#oneAtATime(async () => {
      const before = (await readText(this.#path, MAX_BYTES)) ?? '';
      // A wrong value in the file can be corrected here, but wrong YAML can't.
      parseYaml(before, z.looseObject({}), this.#path);
      const text = edits.reduce((edited, [path, value]) => withValue(edited, path, value), before);
      const file = yamlFile(text, this.#path);
      file.check(this.#schema, [], sayIssue);
      const [fault] = file.findings;
      // A fault that was there before is told with its line. For a typed value, a line would mean nothing.
      if (fault) await this.load();
      if (fault) throw new Problem(asSentence(fault.message), Exit.invalidFile);
      await this.replace(text);
    });
  }

  /** Refuses text that isn't valid. */
  async replace(text: string): Promise<void> {
    if (Buffer.byteLength(text) > MAX_BYTES)
      throw new Problem(`The settings would be over the limit of ${formatSize(MAX_BYTES)}.`);
    const next = parseYaml(text, this.#schema, this.#path);
    await writeAtomically((await resolveLinks(this.#path)).path, text);
    this.#current = next;
    this.#onChange?.();
  }

  async load(): Promise<Settings> {
    this.#current = parseYaml(
      (await readText(this.#path, MAX_BYTES)) ?? '',
      this.#schema,
      this.#path,
    );
    return this.#current;
  }
}
