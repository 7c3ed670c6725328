import { unwatchFile, watchFile } from 'node:fs';
import { lstat, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { throwIfBug, type Section } from 'agent-harness';
import pLimit from 'p-limit';
import type { ToolRoles } from '../../protocol/roles.ts';
import type { Facts } from '../../store/facts.ts';
import { createIfAbsent, writeAtomically } from '../../lib/files/atomic-write.ts';
import { sha256Of } from '../../lib/files/trees.ts';
import { explain, unlessMissing } from '../../lib/errors.ts';
import type { Places } from '../../lib/places.ts';
import { readStart } from '../../lib/files/read-start.ts';
import { decodeText, formatCount } from '../../lib/text/text.ts';
import { DEFAULT_NAME } from '../../protocol/constants.ts';
import { readName, readUserName } from './identity.ts';
import { INLINED_FILES, type InlinedFile } from '../../settings/workspace-files.ts';
import { fileSection, lastLines } from './prompt.ts';

/** These are OpenClaw's limits, in characters, for each inlined file and for all together. */
export const MAX_INLINED = 20_000;
const MAX_ALL_INLINED = 60_000;

/** MEMORY.md is read to its end, where the newest facts are. */
const MAX_MEMORY_BYTES = 20_000_000;
/** A start that moved with each new fact would have the model sent the whole file again each time. */
const CUT_STEP = 2000;

const NAME_CHECK_MS = 1000;

const COMPLETED = '# completed';
const SAYS_COMPLETED = /^\s*#\s*completed\b/i;
/** Earlier versions seeded a BOOTSTRAP.md with this digest, which had the model hold the first talk by editing files. */
const EARLIER_BOOTSTRAP = 'b98363c2b47ee5f4b4d23315f4976e474e2215dbfb35361caa8925ccd0075405';

/** Manages the user's Markdown files, which hold Jarvis's character and what it knows of them. */
export class Workspace {
  readonly #folder: string;
  readonly #templates: string;
  readonly #facts: Facts;
  readonly #roles: ToolRoles;
  /** This is what the user calls Jarvis, as of the last look at IDENTITY.md. */
  name = DEFAULT_NAME;
  #onRenamed: ((name: string) => void) | undefined;
  /** The file is read once at a time, so that an earlier name can't arrive after a later one. */
  readonly #inOrder = pLimit(1);

  constructor(places: Pick<Places, 'workspace' | 'app'>, facts: Facts, roles: ToolRoles = {}) {
    this.#folder = places.workspace;
    this.#templates = join(places.app, 'agent-workspace');
    this.#facts = facts;
    this.#roles = roles;
  }

  /** Adds the files that are missing, and touches no other. */
  async seed(): Promise<void> {
    await this.ritualIsOpen();
    for (const name of INLINED_FILES) {
      const path = join(this.#folder, name);
      if (await lstat(path).catch(unlessMissing)) continue;
      const over = name === 'BOOTSTRAP.md' && this.#facts.get('ritual') !== undefined;
      await createIfAbsent(path, over ? COMPLETED : await readFile(join(this.#templates, name)));
    }
    await this.refreshName();
  }

  /** Reads the name again, after something that may have changed it. */
  refreshName(): Promise<void> {
    return this.#inOrder(async () => {
      const name = await readName(this.#folder);
      if (name === this.name) return;
      this.name = name;
      this.#onRenamed?.(name);
    });
  }

  /** Reports each new name, also after an edit by hand. */
  watchName(onRenamed: (name: string) => void): Disposable {
    const path = join(this.#folder, 'IDENTITY.md');
    const refresh = (): void => void this.refreshName();
    this.#onRenamed = onRenamed;
    watchFile(path, { persistent: false, interval: NAME_CHECK_MS }, refresh);
    return {
      [Symbol.dispose]: () => {
        this.#onRenamed = undefined;
        unwatchFile(path, refresh);
      },
    };
  }

  /** The end of the ritual is recorded, so that a stale BOOTSTRAP.md can't open it again. */
  async ritualIsOpen(): Promise<boolean> {
    if (this.#facts.get('ritual') !== undefined) return false;
    if (
      !SAYS_COMPLETED.test(await this.#read('BOOTSTRAP.md')) &&
      !(await this.#finishedRitualElsewhere())
    )
      return true;
    this.#facts.set('ritual', new Date().toISOString());
    return false;
  }

  userName(): Promise<string | undefined> {
    return readUserName(this.#folder);
  }

  /** Tells whether the user has yet to be asked for their name and the assistant's. */
  async awaitsFirstTalk(): Promise<boolean> {
    return this.#facts.get('first talk') === undefined && (await this.ritualIsOpen());
  }

  /** A BOOTSTRAP.md that the user has edited stays open, so that the model can still do what it says. */
  async endFirstTalk(): Promise<void> {
    this.#facts.set('first talk', new Date().toISOString());
    if (![await this.#template('BOOTSTRAP.md'), ''].includes(await this.#bootstrap())) return;
    this.#facts.set('ritual', new Date().toISOString());
    // The fact has ended it, so it does no harm if the file can't be written.
    await writeAtomically(join(this.#folder, 'BOOTSTRAP.md'), COMPLETED).catch(throwIfBug);
  }

  /** Gives the inlined files as they are now. */
  async sections(): Promise<Section[]> {
    const open = await this.ritualIsOpen();
    const sections: Section[] = [];
    let room = MAX_ALL_INLINED;
    for (const name of INLINED_FILES) {
      const limit = Math.min(room, MAX_INLINED);
      let text = COMPLETED;
      if (name !== 'BOOTSTRAP.md') text = await this.#read(name, limit);
      else if (open) text = await this.#bootstrap(limit);
      room = Math.max(0, room - text.length);
      sections.push(fileSection(name, text));
    }
    return sections;
  }

  /** OpenClaw ends its ritual by deleting BOOTSTRAP.md, and leaves files that are not our templates. */
  async #finishedRitualElsewhere(): Promise<boolean> {
    if (await lstat(join(this.#folder, 'BOOTSTRAP.md')).catch(unlessMissing)) return false;
    for (const name of ['IDENTITY.md', 'USER.md'] as const) {
      const text = await this.#read(name);
      if (text !== '' && text !== (await this.#template(name))) return true;
    }
    return false;
  }

  async #template(name: InlinedFile): Promise<string> {
    return (await readFile(join(this.#templates, name), 'utf8')).trim();
  }

  async #bootstrap(limit?: number): Promise<string> {
    const text = await this.#read('BOOTSTRAP.md', limit);
    return sha256Of(text) === EARLIER_BOOTSTRAP ? this.#template('BOOTSTRAP.md') : text;
  }

  async #read(name: InlinedFile, limit = MAX_INLINED): Promise<string> {
    try {
      // A character takes at most four bytes.
      const bytes = name === 'MEMORY.md' ? MAX_MEMORY_BYTES : MAX_INLINED * 4;
      const file = await readStart(join(this.#folder, name), bytes).catch(unlessMissing);
      if (!file) return '';
      const text = decodeText(file.bytes).trim();
      if (text.length <= limit && file.bytes.length >= file.size) return text;
      const { searchesMemory = 'A search', readsFiles = 'The file' } = this.#roles;
      if (name === 'MEMORY.md')
        return `${lastLines(text, limit, CUT_STEP)}\n[Cut at ${formatCount(limit)} characters, keeping the newest lines. ${searchesMemory} finds the rest.]`;
      const marker = `[Cut at ${formatCount(limit)} characters. ${readsFiles} has the rest.]`;
      return `${text.slice(0, limit).toWellFormed()}\n${marker}`;
    } catch (error) {
      return `[This file can't be read: ${explain(error)}]`;
    }
  }
}
