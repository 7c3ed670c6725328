import { join } from 'node:path';
import type { Forgettable } from './types.ts';
import type { ActivityLog } from '../../store/activity.ts';
import type { Conversations } from '../../store/conversations.ts';
import type { Threads } from '../../store/threads.ts';
import type { TurnRecords } from '../../store/turn-records.ts';
import type { Facts } from '../../store/facts.ts';
import type { FileJournal } from '../../store/file-journal.ts';
import { HOUSEKEEPING, type Journal } from '../../store/journal.ts';
import type { JobLog } from '../../store/job-log.ts';
import type { RoutineLog } from '../../store/routine-log.ts';
import { resolveLinks } from '../../lib/files/links.ts';
import { isWithin, type Places } from '../../lib/places.ts';
import { readTextFile, type TextFile } from '../../lib/files/text-file.ts';
import type { Timers } from '../time/timers.ts';
import { cached } from './cached.ts';
import { exchangesAbout, distinctiveWords, type Exchange } from './exchanges.ts';
import { Forgotten, isOneCommonWord, scrubbed, states, mentionTestFor } from './forgetting.ts';
import type { IndexDb } from './index-db.ts';
import { MAX_FILE_BYTES, memoryFiles, today } from './memory-files.ts';
import { notesOf, withoutNotes } from './notes.ts';
import type { Replacements } from './replacements.ts';
import type { MemorySearch } from './search.ts';
import { sentencesOf, shareOf, stemsOf } from './wording.ts';

export interface EraserParts {
  places: Pick<Places, 'workspace'>;
  search: MemorySearch;
  index: IndexDb;
  changes: FileJournal;
  journal: Journal;
  activity: ActivityLog;
  routineLog: RoutineLog;
  jobLog: JobLog;
  conversations: Conversations;
  threads: Threads;
  turnRecords: TurnRecords;
  facts: Facts;
  timers: Pick<Timers, 'list' | 'kept' | 'set'>;
}

/** Erases a fact or a conversation from everywhere that Jarvis keeps it. */
export class Eraser {
  readonly #parts: EraserParts;
  readonly #replacements: Replacements;

  constructor(parts: EraserParts, replacements: Replacements) {
    this.#parts = parts;
    this.#replacements = replacements;
  }

  async find(query: string): Promise<Forgettable> {
    const { places, conversations, timers } = this.#parts;
    const files: Forgettable['files'] = [];
    for (const name of [...memoryFiles(places.workspace).keys(), 'PERSONA.md']) {
      const { path } = await resolveLinks(join(places.workspace, name));
      const { removed } = withoutNotes((await readOrSkip(path))?.text ?? '', (text) =>
        states(text, query),
      );
      if (removed.length > 0) files.push({ name, path, lines: removed });
    }
    const lines = notesIn(files);
    if (isOneCommonWord(query) && new Set(lines).size > 1)
      throw new Error(`"${query}" is too common a word to name one fact. Give more of its words.`);

    const tells = mentionTestFor({ query, lines, reminders: [] });
    const telling = exchangesAbout(conversations.turns(), query, tells);
    const reminders = [...timers.list(), ...timers.kept()]
      .filter(
        ({ label }) =>
          tells(label) ||
          shareOf(distinctiveWords(label), lines.flatMap(distinctiveWords)) > 0.5 ||
          telling.some((exchange) => wasSetFor(label, exchange, tells)),
      )
      .map(({ id, kind, label }) => ({ id, kind, label }));
    // An exchange that names one of those reminders tells of the fact too.
    const exchanges =
      reminders.length > 0
        ? exchangesAbout(conversations.turns(), query, mentionTestFor({ query, lines, reminders }))
        : telling;
    return {
      query,
      files,
      reminders,
      exchanges: exchanges.map(({ turn, at, request, reply, isFollowUp }) => ({
        turn,
        day: today(new Date(at)),
        request,
        reply,
        isFollowUp,
      })),
    };
  }

  /** The files and the reminders go now. The rest waits for `finish`, since this turn still holds the fact. */
  async begin(turn: string, { query, files, exchanges, reminders }: Forgettable): Promise<void> {
    const { places, facts, changes, timers } = this.#parts;
    const lines = notesIn(files);
    const turns = [...exchanges.map((exchange) => exchange.turn), turn];
    facts.set(
      'forgetting',
      JSON.stringify([...this.#pending(), { query, lines, turns, reminders }]),
    );
    // A line that was added while the dialog was open wasn't shown, so it stays.
    for (const { path } of files) await this.#removeNotes(path, (text) => lines.includes(text));
    // A copy of one of the user's own documents is not a memory, and may be all that is left of it.
    const { path: workspace } = await resolveLinks(places.workspace);
    const copies = changes.copiesOf(
      (path) => isWithin(path, workspace) || files.some((file) => file.path === path),
    );
    const anyWording = !isOneCommonWord(query);
    for (const path of copies)
      await this.#removeNotes(
        path,
        (text) => lines.includes(text) || (anyWording && states(text, query)),
      );
    for (const { id } of reminders) timers.set(id, null);
  }

  /**
   * Clears transcripts, summaries and the index, and must run between turns. `restart` replaces the
   * live conversation's context.
   */
  async finish(restart: () => Promise<void>): Promise<void> {
    const { conversations, facts, journal, activity, routineLog, jobLog, timers } = this.#parts;
    const { threads, turnRecords } = this.#parts;
    const pending = this.#pending();
    if (pending.length === 0) return;
    for (const fact of pending) {
      const tells = cached(mentionTestFor(fact));
      const turns =
        fact.turns ??
        exchangesAbout(conversations.turns(), fact.query, tells).map(({ turn }) => turn);
      const ids = fact.reminders.map(({ id }) => id);
      for (const id of ids) timers.set(id, null);
      activity.forget(turns, tells);
      journal.forget((change) => tells(change) || ids.some((id) => change.includes(`"${id}"`)));
      journal.forgetTurns(turns);
      routineLog.forget(turns, tells);
      jobLog.forget(turns, tells);
      turnRecords.forget(tells);
      for (const { id, title } of threads.named()) if (tells(title)) threads.rename(id, undefined);
      conversations.deleteTurns(turns);
      conversations.rewrite((value) => scrubbed(value, tells));
    }
    await restart();
    await this.#dropFromIndex();
    facts.clear('forgetting');
    conversations.flush();
  }

  /** The conversation goes last, so that a deletion that was cut off can be asked for again. */
  async deleteConversation(id: string): Promise<void> {
    const { conversations, activity, journal, jobLog, routineLog } = this.#parts;
    const turns = conversations.turnsOf(id).filter((turn) => turn !== HOUSEKEEPING);
    activity.forget(turns, () => false);
    jobLog.forget(turns, () => false);
    routineLog.forget(turns, () => false);
    journal.forgetTurns(turns);
    conversations.delete(id);
    await this.#dropFromIndex();
    conversations.flush();
  }

  async #removeNotes(path: string, unwanted: (text: string) => boolean): Promise<void> {
    const file = await readOrSkip(path);
    const { kept, removed } = withoutNotes(file?.text ?? '', unwanted);
    if (file && removed.length > 0) await this.#parts.changes.erase(path, file.encode(kept));
  }

  async #dropFromIndex(): Promise<void> {
    const { search, index } = this.#parts;
    await search.prune();
    this.#replacements.keepOnly((digest) => index.byDigest(digest).length > 0);
  }

  #pending(): Forgotten[] {
    return Forgotten.array().parse(JSON.parse(this.#parts.facts.get('forgetting') ?? '[]'));
  }
}

/** A reminder that was only asked for in the same breath as the fact has nothing to do with it. */
function wasSetFor(label: string, exchange: Exchange, tells: (text: string) => boolean): boolean {
  const stems = stemsOf(label);
  if (stems.length === 0 || !exchange.unspoken.includes(JSON.stringify(label))) return false;
  return (
    exchange.isFollowUp ||
    sentencesOf(exchange.request).some(
      (sentence) =>
        shareOf(stems, stemsOf(sentence)) >= 0.5 &&
        !/\b(?:also|by the way|unrelated)\b/i.test(sentence) &&
        (tells(sentence) || /\b(?:for|about) (?:it|that)\b/i.test(sentence)),
    )
  );
}

function notesIn(files: Forgettable['files']): string[] {
  return files.flatMap(({ lines }) => notesOf(lines.join('\n')).map(({ text }) => text));
}

function readOrSkip(path: string): Promise<TextFile | undefined> {
  return readTextFile(path, MAX_FILE_BYTES).catch(() => undefined);
}
