import { randomUUID } from 'node:crypto';
import { join } from 'node:path';
import pLimit from 'p-limit';
import { Problem, unlessMissing } from '../../lib/errors.ts';
import { resolveLinks } from '../../lib/files/links.ts';
import { readTextFile, type TextFile } from '../../lib/files/text-file.ts';
import type { Places } from '../../lib/places.ts';
import type { Redact } from '../../lib/secrets/keys.ts';
import { formatCount, oneLine } from '../../lib/text/text.ts';
import type { FactInFile, Mentions } from '../../protocol/window/memory.ts';
import type { Facts } from '../../store/facts.ts';
import type { FileJournal } from '../../store/file-journal.ts';
import { HOUSEKEEPING } from '../../store/journal.ts';
import { isOneCommonWord } from './forgetting.ts';
import { digestOf, type IndexDb } from './index-db.ts';
import { isStanding, MAX_FILE_BYTES, memoryFiles } from './memory-files.ts';
import type { Memory } from './memory.ts';
import { piecesOf } from './notes.ts';
import { Replacements } from './replacements.ts';
import { withRetellings } from './retellings.ts';
import type { MemorySearch } from './search.ts';
import { stemsOf } from './wording.ts';
import { factsIn, withFactChanged } from './written-facts.ts';

const MAX_CHARACTERS = 2000;

export interface FactEditorParts {
  places: Pick<Places, 'workspace'>;
  memory: Pick<Memory, 'plan' | 'add' | 'find' | 'forget' | 'alone'>;
  search: Pick<MemorySearch, 'sync'>;
  index: Pick<IndexDb, 'read' | 'byWords'>;
  facts: Pick<Facts, 'get' | 'set'>;
  changes: Pick<FileJournal, 'write' | 'erase'>;
  redact: Redact;
  finishForgetting: () => Promise<void>;
}

/** Adds, corrects and forgets the facts that the user picks on the Memory page. */
export class FactEditor {
  readonly #parts: FactEditorParts;
  readonly #oneAtATime = pLimit(1);

  constructor(parts: FactEditorParts) {
    this.#parts = parts;
  }

  /** Saves it as the remember tool does, and gives the facts that it replaced. */
  async add(text: string): Promise<string[]> {
    const plan = await this.#parts.memory.plan(checked(text, MAX_CHARACTERS), []);
    return plan.save(HOUSEKEEPING);
  }

  /**
   * A corrected daily note becomes a lasting fact. Under its old date it would count as older than
   * the conversation that it corrects, and the model would be given that without it.
   */
  correct(fact: FactInFile, given: string): Promise<void> {
    return this.#oneAtATime(async () => {
      const { memory, search, changes } = this.#parts;
      const text = checked(given, Math.max(MAX_CHARACTERS, fact.text.length));
      if (text === fact.text) return;
      // The index dates a line by when it first sees it, and so must know the files as they are now.
      await search.sync();
      this.#leadTo(text, fact.text);
      const staysInPlace = isStanding(fact.file) && (await this.#linesOf(fact)).length > 0;
      if (!staysInPlace)
        await memory.add(HOUSEKEEPING, await this.#pathOf('MEMORY.md'), [text], false);
      await memory.alone(async () => {
        const { path, file } = await this.#open(fact.file);
        if (!file) return;
        const after = withFactChanged(file.text, fact.text, staysInPlace ? text : undefined);
        if (after !== file.text) await changes.write(HOUSEKEEPING, path, file.encode(after));
      });
    });
  }

  /** Finds what the forget tool would erase along with the fact, if it were given the fact's own words. */
  async mentionsOf(fact: FactInFile): Promise<Mentions | null> {
    if (!hasTellingWords(fact)) return null;
    const { files, exchanges, reminders } = await this.#parts.memory.find(fact.text);
    const own = await this.#linesOf(fact);
    const notes = files
      .map(({ name, lines }) => ({
        file: name,
        lines: name === fact.file ? lines.filter((line) => !own.includes(line)) : lines,
      }))
      .filter(({ lines }) => lines.length > 0);
    return { notes, exchanges, reminders };
  }

  forget(fact: FactInFile, mentions: Mentions | null): Promise<void> {
    return this.#oneAtATime(async () => {
      const { memory, changes, finishForgetting } = this.#parts;
      if (!mentions || !hasTellingWords(fact)) {
        await memory.alone(async () => {
          const { path, file } = await this.#open(fact.file);
          if (file) await changes.erase(path, file.encode(withFactChanged(file.text, fact.text)));
        });
        return;
      }
      const others = await Promise.all(
        mentions.notes.map(async ({ file: name, lines }) => ({
          name,
          path: await this.#pathOf(name),
          lines,
        })),
      );
      const own = {
        name: fact.file,
        path: await this.#pathOf(fact.file),
        lines: await this.#linesOf(fact),
      };
      // The turn that asks to forget is erased too. Here there is none, so this id matches nothing.
      await memory.forget(randomUUID(), {
        query: fact.text,
        files: [own, ...others],
        exchanges: mentions.exchanges,
        reminders: mentions.reminders,
      });
      await finishForgetting();
    });
  }

  /** Past conversations and other files still tell of the old fact, and must bring the new one with them. */
  #leadTo(newer: string, older: string): void {
    const { index, facts, redact } = this.#parts;
    const [oldPieces, newPieces] = [piecesOf(redact(older)), piecesOf(redact(newer))];
    const outdated = withRetellings(oldPieces, index);
    for (const piece of newPieces.filter((one) => !oldPieces.includes(one)))
      new Replacements(facts).add(outdated, digestOf(piece));
  }

  /** Gives the lines of its file that the fact stands on. */
  async #linesOf({ file, text }: FactInFile): Promise<string[]> {
    const markdown = (await this.#open(file)).file?.text ?? '';
    const lines = markdown.split('\n');
    return factsIn(markdown)
      .filter((fact) => fact.text === text)
      .flatMap(({ from, to }) => lines.slice(from, to).map((line) => line.trimEnd()));
  }

  async #open(name: string): Promise<{ path: string; file: TextFile | undefined }> {
    const path = await this.#pathOf(name);
    return { path, file: await readTextFile(path, MAX_FILE_BYTES).catch(unlessMissing) };
  }

  async #pathOf(name: string): Promise<string> {
    const { workspace } = this.#parts.places;
    if (!isStanding(name) && name !== 'PERSONA.md' && !memoryFiles(workspace).has(name))
      throw new Problem(`${name} is not one of the files of memory.`);
    return (await resolveLinks(join(workspace, name))).path;
  }
}

function checked(given: string, limit: number): string {
  const text = oneLine(given);
  if (text === '') throw new Problem('Type something to remember.');
  if (text.length > limit)
    throw new Problem(`A fact can have at most ${formatCount(limit)} characters.`);
  return text;
}

function hasTellingWords({ text }: FactInFile): boolean {
  return stemsOf(text).length > 0 && !isOneCommonWord(text);
}
