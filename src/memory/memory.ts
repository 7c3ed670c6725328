import { join } from 'node:path';
import type { Memory as FactKeeper, UserPart } from 'agent-harness';
import pLimit from 'p-limit';
import type { Recollection } from '../protocol/queries.ts';
import type { Forgettable, Memories } from '../skills/api.ts';
import type { ActivityLog } from '../store/activity.ts';
import type { Conversations } from '../store/conversations.ts';
import type { Facts } from '../store/facts.ts';
import type { FileJournal } from '../store/file-journal.ts';
import { HOUSEKEEPING, type Journal } from '../store/journal.ts';
import type { RoutineLog } from '../store/routine-log.ts';
import { writeAtomically } from '../system/atomic-write.ts';
import { unlessMissing } from '../system/errors.ts';
import { resolveLinks } from '../system/links.ts';
import { isWithin, type Places } from '../system/places.ts';
import { readTextFile, type TextFile } from '../system/text-file.ts';
import { Forgotten, retells, scrubbed, states, wordsOf } from './forgetting.ts';
import type { Found } from './index-db.ts';
import { MAX_FILE_BYTES, memoryFiles, today } from './memory-files.ts';
import { notesOf, UNTRUSTED_MARK, withoutNotes } from './notes.ts';
import type { MemorySearch } from './search.ts';

export interface MemoryParts {
  places: Pick<Places, 'workspace'>;
  search: MemorySearch;
  changes: FileJournal;
  journal: Journal;
  activity: ActivityLog;
  routineLog: RoutineLog;
  conversations: Conversations;
  facts: Facts;
  /** Whether the gate would let a tool write there. A note's file could be a link to anywhere. */
  mayWrite: (path: string) => Promise<boolean>;
}

const SEARCH = { count: 8, patienceMs: 20_000, backlog: 2000 };
/** Recall comes before each answer, so it may not take long. */
const RECALL = { count: 3, patienceMs: 3000, backlog: 32 };
const RELEVANT = 0.33;

/** What Jarvis knows of the user. The Markdown files are the truth, and the index follows them. */
export class Memory implements Memories, FactKeeper {
  readonly #parts: MemoryParts;
  /** One change at a time, or two that read the same file would each write over the other. */
  readonly #alone = pLimit(1);

  constructor(parts: MemoryParts) {
    this.#parts = parts;
  }

  /** MEMORY.md is in every prompt, so only trusted facts go there. */
  async fileFor(untrusted: boolean): Promise<string> {
    return this.#resolve(untrusted ? `memory/${today()}.md` : 'MEMORY.md');
  }

  add(turn: string, path: string, facts: string[], untrusted: boolean): Promise<void> {
    return this.#alone(async () => {
      const file = await readTextFile(path, MAX_FILE_BYTES).catch(unlessMissing);
      const before = file?.text ?? '';
      const known = new Set(notesOf(before).map(({ text }) => text));
      const fresh = [...new Set(facts.map((fact) => fact.replace(/\s+/g, ' ').trim()))].filter(
        (fact) => !known.has(fact),
      );
      if (fresh.length === 0) return;
      const end = before.includes('\r\n') ? '\r\n' : '\n';
      const lines = fresh.map((fact) => `- ${fact}${untrusted ? ` ${UNTRUSTED_MARK}` : ''}${end}`);
      const after = before + (before === '' || before.endsWith('\n') ? '' : end) + lines.join('');
      await this.#parts.changes.write(turn, path, file?.encode(after) ?? after);
    });
  }

  /** Facts from a compaction are a model's choice and not the user's, so they go to the daily notes. */
  async keep(facts: string[], untrusted: boolean): Promise<void> {
    const path = await this.#resolve(`memory/${today()}.md`);
    if (await this.#parts.mayWrite(path)) await this.add(HOUSEKEEPING, path, facts, untrusted);
  }

  async search(query: string, signal: AbortSignal, exceptTurn?: string): Promise<Recollection[]> {
    const from =
      exceptTurn === undefined ? Infinity : this.#parts.conversations.startOfTurn(exceptTurn);
    const accept = ({ message }: Found): boolean => (message ?? 0) < from;
    return (await this.#parts.search.search(query, { ...SEARCH, signal, accept })).map(
      recollectionOf,
    );
  }

  /** The few memories that bear on a request, as parts to append to it. `known` is text that the model already has. */
  async recall(
    request: string,
    conversation: string,
    known: string,
    signal: AbortSignal,
  ): Promise<UserPart[]> {
    const { search, conversations } = this.#parts;
    const live = conversations.startOf(conversation);
    if (!(await search.knowsMoreThan(live))) return [];
    // The user's old questions match their new ones best, and tell nothing. Old answers only repeat the rest.
    const accept = ({ source, text, message, similarity }: Found): boolean =>
      (similarity ?? 1) >= RELEVANT &&
      (message ?? 0) < live &&
      source !== 'assistant' &&
      !(source === 'user' && isRequest(text)) &&
      !known.includes(text);
    const found = await search.search(request, { ...RECALL, signal, accept });
    return [false, true].flatMap((untrusted): UserPart[] => {
      const lines = found
        .filter((entry) => entry.untrusted === untrusted)
        .map(recollectionOf)
        .map(({ source, text }) => `- ${text} (${source})`);
      if (lines.length === 0) return [];
      const text = `Memories that may bear on this:\n${lines.join('\n')}`;
      return [untrusted ? { type: 'attachment', text, written: true } : { type: 'note', text }];
    });
  }

  async find(query: string): Promise<Forgettable> {
    const files: Forgettable['files'] = [];
    for (const name of [
      ...memoryFiles(this.#parts.places.workspace).keys(),
      'USER.md',
      'PERSONA.md',
    ]) {
      const path = await this.#resolve(name);
      const { removed } = withoutNotes((await readOrSkip(path))?.text ?? '', (text) =>
        states(text, query),
      );
      if (removed.length > 0) files.push({ name, path, lines: removed });
    }
    const fact = { query, lines: files.flatMap(({ lines }) => lines) };
    return {
      query,
      files,
      turns: this.#parts.conversations.turnsWhere((turn) => retells(wordsOf(turn), fact)).length,
    };
  }

  /** The files lose the fact now. The rest waits for `finishForgetting`, since this turn still holds it. */
  forget({ query, files }: Forgettable): Promise<void> {
    return this.#alone(async () => {
      const fact: Forgotten = { query, lines: files.flatMap(({ lines }) => lines) };
      this.#parts.facts.set('forgetting', JSON.stringify([...this.#pending(), fact]));
      // A copy of one of the user's own documents is no memory, and may be all that is left of it.
      const workspace = await this.#resolve('');
      const copies = this.#parts.changes.copiesOf(
        (path) => isWithin(path, workspace) || files.some((file) => file.path === path),
      );
      for (const path of [...files.map((file) => file.path), ...copies]) {
        const file = await readOrSkip(path);
        const { kept, removed } = withoutNotes(file?.text ?? '', (text) => states(text, query));
        if (file && removed.length > 0) await writeAtomically(path, file.encode(kept));
      }
    });
  }

  /** Between turns: clears transcripts, summaries and the index. `restart` replaces the live conversation's context. */
  async finishForgetting(restart: () => Promise<void>): Promise<void> {
    const { conversations, facts, search, journal, activity } = this.#parts;
    const pending = this.#pending();
    if (pending.length === 0) return;
    for (const fact of pending) {
      const holds = (text: string): boolean => retells(text, fact);
      const turns = conversations.turnsWhere((turn) => holds(wordsOf(turn)));
      activity.forget(turns, holds);
      journal.forget(holds);
      this.#parts.routineLog.forget(holds);
      conversations.deleteTurns(turns);
      conversations.rewrite((value) => scrubbed(value, fact));
    }
    await restart();
    await search.prune();
    facts.clear('forgetting');
    conversations.flush();
  }

  #pending(): Forgotten[] {
    return Forgotten.array().parse(JSON.parse(this.#parts.facts.get('forgetting') ?? '[]'));
  }

  async #resolve(name: string): Promise<string> {
    return (await resolveLinks(join(this.#parts.places.workspace, name))).path;
  }
}

function readOrSkip(path: string): Promise<TextFile | undefined> {
  return readTextFile(path, MAX_FILE_BYTES).catch(() => undefined);
}

function isRequest(text: string): boolean {
  return /^[^.]*\?$/.test(text) || /^(what|when|where|who|which|how|why)\b[^.]*$/i.test(text);
}

function recollectionOf({ source, day, text, untrusted }: Found): Recollection {
  const said = source === 'user' ? 'the user said' : 'Jarvis said';
  return { text, untrusted, source: day ? `${said} this on ${day}` : source };
}
