import { join } from 'node:path';
import {
  holdsUntrusted,
  userWords,
  type Memory as FactKeeper,
  type Message,
  type UserPart,
} from 'agent-harness';
import pLimit from 'p-limit';
import type { Recollection } from '../../protocol/queries.ts';
import type { Forgettable, Memories, Remembering } from './types.ts';
import { HOUSEKEEPING } from '../../store/journal.ts';
import { unlessMissing } from '../../lib/errors.ts';
import { resolveLinks } from '../../lib/files/links.ts';
import { readTextFile } from '../../lib/files/text-file.ts';
import { oneLine } from '../../lib/text/text.ts';
import { mayDisagree, mayReplace, noteNamed, surelyReplaces } from './corrections.ts';
import { Eraser, type EraserParts } from './eraser.ts';
import { digestOf } from './index-db.ts';
import { MAX_FILE_BYTES, today } from './memory-files.ts';
import { notesOf, UNTRUSTED_MARK, withoutNotes } from './notes.ts';
import { ownWordsFor } from './own-words.ts';
import { Recall, type Context } from './recall.ts';
import { Replacements } from './replacements.ts';
import { withRetellings } from './retellings.ts';
import { Updates } from './updates.ts';

export interface MemoryParts extends EraserParts {
  /** Tells whether the gate would let a tool write there. A note's file could be a link to anywhere. */
  mayWrite: (path: string) => Promise<boolean>;
}

/** Keeps what Jarvis knows of the user. The Markdown files are the truth, and the index follows them. */
export class Memory implements Memories, FactKeeper {
  readonly #parts: MemoryParts;
  readonly #replacements: Replacements;
  readonly #recall: Recall;
  readonly #eraser: Eraser;
  /** Changes run one at a time, or two that read the same file would each write over the other. */
  readonly #oneAtATime = pLimit(1);

  constructor(parts: MemoryParts) {
    const { search, index, conversations, facts } = parts;
    this.#parts = parts;
    this.#replacements = new Replacements(facts);
    const updates = new Updates(index, this.#replacements);
    this.#recall = new Recall({ search, index, updates, conversations });
    this.#eraser = new Eraser(parts, this.#replacements);
  }

  /** MEMORY.md is in every prompt, so after untrusted text only the user's own words go there. */
  async plan(fact: string, history: readonly Message[], replaces?: string): Promise<Remembering> {
    const words = userWords(history);
    const said = words.at(-1) ?? '';
    const untrusted = holdsUntrusted(history);
    const { lasting, addsMore } = untrusted
      ? ownWordsFor(fact, words)
      : { lasting: [fact], addsMore: false };
    const memory = await this.#resolve('MEMORY.md');
    const daily = await this.#resolve(`memory/${today()}.md`);
    return {
      lasting,
      paths: [...(lasting.length > 0 ? [memory] : []), ...(addsMore ? [daily] : [])],
      save: async (turn) => {
        if (addsMore) await this.add(turn, daily, [fact], true);
        // Planted text could name any note, so then only the user's words decide.
        const named = untrusted ? undefined : replaces;
        return lasting.length > 0 ? this.#correct(turn, memory, lasting, said, named) : [];
      },
    };
  }

  async add(turn: string, path: string, facts: string[], untrusted: boolean): Promise<void> {
    await this.#write(turn, path, facts, untrusted, () => []);
  }

  /** Facts from a compaction are a model's choice and not the user's, so they go to the daily notes. */
  async keep(facts: string[], untrusted: boolean): Promise<void> {
    const path = await this.#resolve(`memory/${today()}.md`);
    if (await this.#parts.mayWrite(path)) await this.add(HOUSEKEEPING, path, facts, untrusted);
  }

  search(query: string, signal: AbortSignal, exceptTurn?: string): Promise<Recollection[]> {
    return this.#recall.search(query, signal, exceptTurn);
  }

  recall(request: string, context: Context, signal: AbortSignal): Promise<UserPart[]> {
    return this.#recall.forRequest(request, context, signal);
  }

  find(query: string): Promise<Forgettable> {
    return this.#eraser.find(query);
  }

  forget(turn: string, found: Forgettable): Promise<void> {
    return this.#oneAtATime(() => this.#eraser.begin(turn, found));
  }

  /** Lets the Memory page read a file and write it back, with no other change in between. `edit` mustn't add or forget. */
  alone(edit: () => Promise<void>): Promise<void> {
    return this.#oneAtATime(edit);
  }

  /** This is true while the conversation may still hold something that is to be forgotten. */
  get isForgetting(): boolean {
    return this.#parts.facts.get('forgetting') !== undefined;
  }

  finishForgetting(restart: () => Promise<void>): Promise<void> {
    return this.#eraser.finish(restart);
  }

  deleteConversation(id: string): Promise<void> {
    return this.#eraser.deleteConversation(id);
  }

  /** Adds the facts, and gives the notes that they replaced. */
  async #correct(
    turn: string,
    path: string,
    facts: string[],
    said: string,
    replaces: string | undefined,
  ): Promise<string[]> {
    const text = oneLine(facts.join(' '));
    let named: string | undefined;
    const replaced = await this.#write(turn, path, facts, false, (notes) => {
      named = replaces && noteNamed(replaces, notes);
      return notes.filter(
        (note) =>
          (note === named && mayReplace(text, note, said)) ||
          facts.some((fact) => surelyReplaces(fact, note, said)),
      );
    });
    // The fact is saved by now, so a broken index mustn't make the call fail.
    await this.#link([...replaced, named ?? replaces ?? []].flat(), oneLine(facts[0] ?? '')).catch(
      () => undefined,
    );
    return replaced;
  }

  /** Past conversations and other files still tell of a replaced fact, and must lead to the new one. */
  async #link(older: string[], newer: string): Promise<void> {
    const { search, index } = this.#parts;
    await search.sync();
    if (older.length > 0) this.#replacements.add(withRetellings(older, index), digestOf(newer));
  }

  /** One write adds the facts and drops the notes that `outdated` picks, so one undo reverses both. */
  #write(
    turn: string,
    path: string,
    given: string[],
    untrusted: boolean,
    outdated: (notes: string[]) => string[],
  ): Promise<string[]> {
    return this.#oneAtATime(async () => {
      const file = await readTextFile(path, MAX_FILE_BYTES).catch(unlessMissing);
      const before = file?.text ?? '';
      const all = notesOf(before);
      const notes = all.map(({ text }) => text);
      const facts = [...new Set(given.map(oneLine))];
      // A piece of a long paragraph can't be removed without the rest of it.
      const whole = all
        .filter(({ from }, at) => all[at - 1]?.from !== from && all[at + 1]?.from !== from)
        .map(({ text }) => text);
      const replaced = outdated(whole.filter((note) => !facts.includes(note)));
      // Later lines count as newer, so a fact that is true again moves to the end.
      const moved = facts.filter(
        (fact) =>
          whole.includes(fact) &&
          notes.slice(notes.lastIndexOf(fact)).some((later) => mayDisagree(later, fact)),
      );
      const fresh = facts.filter((fact) => !notes.includes(fact) || moved.includes(fact));
      if (fresh.length + replaced.length === 0) return [];
      const { kept } = withoutNotes(
        before,
        (text) => replaced.includes(text) || moved.includes(text),
      );
      const end = before.includes('\r\n') ? '\r\n' : '\n';
      const lines = fresh.map((fact) => `- ${fact}${untrusted ? ` ${UNTRUSTED_MARK}` : ''}${end}`);
      const start = kept === '' || kept.endsWith('\n') ? kept : kept.replace(/\r$/, '') + end;
      const after = start + lines.join('');
      await this.#parts.changes.write(turn, path, file?.encode(after) ?? after);
      return replaced;
    });
  }

  async #resolve(name: string): Promise<string> {
    return (await resolveLinks(join(this.#parts.places.workspace, name))).path;
  }
}
