import { join } from 'node:path';
import { setImmediate as yieldToEventLoop } from 'node:timers/promises';
import { abortable, withTimeout } from 'agent-harness';
import pLimit from 'p-limit';
import type { Master } from '../../master/master.ts';
import type { Conversations, StoredMessage } from '../../store/conversations.ts';
import { isDamage } from '../../store/damage.ts';
import { attempt } from '../../lib/errors.ts';
import type { Redact } from '../../lib/secrets/keys.ts';
import { COMMAND, type Entry, type Found, type IndexDb } from './index-db.ts';
import { isStanding, readNotes, today } from './memory-files.ts';
import { NoteWatch } from './note-watch.ts';
import { notesOf, piecesOf } from './notes.ts';
import type { Said } from './said.ts';
import { searchWords, unspacedShare } from './unspaced.ts';
import { quantise } from './vectors.ts';

export interface SearchParts {
  workspace: string;
  index: IndexDb;
  conversations: Pick<Conversations, 'after' | 'has' | 'lastSeq'>;
  master: Pick<Master, 'embed' | 'embedder'>;
  redact: Redact;
}

export interface SearchOptions {
  count: number;
  signal: AbortSignal;
  /** Embedding may take this long. Past that, or with no embedder, words alone decide. */
  patienceMs: number;
  /** At most this many entries are embedded first. The rest are found by their words until they have been. */
  backlog: number;
  accept?: (found: Found) => boolean;
}

interface Searched {
  found: Found[];
  /** This is the query's vector, if the embedder gave one in time. */
  vector: Int8Array | undefined;
}

// These can't be the names of files.
const SAID = '/said';
const EMBEDDER = '/embedder';

const BATCH = 32;
const MESSAGES_AT_ONCE = 500;
const BY_WORDS = 50;
const MAX_QUERY_WORDS = 24;
/** The best match by words gains this bonus on its similarity, and the bonus fades down the ranks. */
const WORDS_BONUS = 0.1;
const WORDS_FADE = 5;
/** The default embedder can hardly tell texts in Chinese or Thai apart, so there a match by words counts for far more. */
const UNSPACED_BONUS = 1;
/** Below this, an entry that shares no word with the query has nothing to do with it. */
const RELATED = 0.2;
/** The template of USER.md has fields that are not filled in yet. */
const BLANK_FIELD = /^\*\*[^*]+:\*\*$/;

/** Keeps the index in step with the files and the conversations, and searches it. */
export class MemorySearch implements Disposable {
  readonly #parts: SearchParts;
  readonly #notes: NoteWatch;
  readonly #oneAtATime = pLimit(1);

  constructor(parts: SearchParts) {
    this.#parts = parts;
    this.#notes = new NoteWatch(parts.workspace);
  }

  /** Loads the embedder, if a request would need it. */
  async warm(signal: AbortSignal): Promise<void> {
    if (await this.knowsMoreThan(Infinity)) await this.#parts.master.embed(['.'], signal);
  }

  async search(query: string, options: SearchOptions): Promise<Found[]> {
    return (await this.searchWithVector(query, options)).found;
  }

  searchWithVector(query: string, options: SearchOptions): Promise<Searched> {
    return this.#rebuildOnDamage(() => this.#search(query, options));
  }

  async #search(
    query: string,
    { count, signal, patienceMs, backlog, accept }: SearchOptions,
  ): Promise<Searched> {
    const { index, master } = this.#parts;
    await this.sync();
    const embedding = withTimeout(patienceMs, signal, async (until) => {
      await this.#embed(backlog, until);
      return (await master.embed([query], until)).map(quantise)[0];
    }).catch(() => undefined);
    // The embedder is another process, so this is done while it works.
    await this.#loadSigns(signal);
    const byWords = index.byWords(searchWords(query).slice(0, MAX_QUERY_WORDS), BY_WORDS);
    const vector = await embedding;
    signal.throwIfAborted();

    const scoreOf = ({ id, similarity, unspacedShare: share = 0 }: Found): number => {
      const rank = byWords.indexOf(id);
      // The root lifts a note that has only one word of a long request.
      const bonus = UNSPACED_BONUS * Math.sqrt(share);
      // An entry with no vector yet is taken to be fairly similar.
      return (similarity ?? 0.4) + bonus + (rank < 0 ? 0 : WORDS_BONUS / (1 + rank / WORDS_FADE));
    };
    const ranked = index
      .read([...byWords, ...(vector ? index.byMeaning(vector) : [])], vector)
      .map((found) => ({ ...found, unspacedShare: unspacedShare(query, found.text) }))
      .filter(
        (found) =>
          (byWords.includes(found.id) || (found.similarity ?? 0) >= RELATED) &&
          (accept?.(found) ?? true),
      )
      .map((found) => ({ found, score: scoreOf(found) }))
      .sort((a, b) => b.score - a.score || b.found.id - a.found.id);
    const seen = new Set<string>();
    const best = ranked
      .map(({ found }) => found)
      .filter(({ text }) => !seen.has(text) && seen.add(text))
      .slice(0, count);
    return { found: best, vector };
  }

  /** Finds what was said with all of these words, or parts of words. Read it at once, since it holds the index open. */
  async saidWith(words: string[]): Promise<Iterable<Said>> {
    await this.sync();
    return this.#parts.index.saidWith(words);
  }

  /** Tells whether a search could find anything that isn't in the conversation from this message on. */
  async knowsMoreThan(message: number): Promise<boolean> {
    const holds = (): boolean => this.#parts.index.holdsMoreThan(message);
    if (attempt(holds)) return true;
    await this.sync();
    return holds();
  }

  /** Indexes the words of whatever has changed. */
  sync(): Promise<void> {
    return this.#oneAtATime(() => this.#rebuildOnDamage(() => this.#syncNow()));
  }

  /** Call this while nobody waits. It does all that the next search would otherwise begin with. */
  async catchUp(signal: AbortSignal): Promise<void> {
    await abortable(this.sync(), signal);
    await this.#loadSigns(signal);
    await this.#embed(Infinity, signal);
  }

  /** Gives vectors to up to `limit` entries that have none. */
  async #embed(limit: number, signal: AbortSignal): Promise<void> {
    const { index, master } = this.#parts;
    for (
      let left = limit, batch;
      (batch = index.unembedded(Math.min(left, BATCH))).length > 0;
      left -= batch.length
    ) {
      const vectors = await master.embed(
        batch.map(({ text }) => text),
        signal,
      );
      if (vectors.length !== batch.length) throw new Error('The embedder gave too few vectors.');
      index.setVectors(
        batch.map((entry, at) => ({
          ...entry,
          vector: quantise(vectors[at] ?? new Float32Array()),
        })),
      );
    }
  }

  /** Drops the entries of messages that have been deleted. */
  async prune(): Promise<void> {
    const { index, conversations } = this.#parts;
    await this.sync();
    index.prune((message) => conversations.has(message));
  }

  [Symbol.dispose](): void {
    this.#notes.forget();
  }

  async #loadSigns(signal: AbortSignal): Promise<void> {
    do await yieldToEventLoop(undefined, { signal });
    while (this.#parts.index.loadSigns());
  }

  /** An index that shows damage is built again. */
  #rebuildOnDamage<T>(work: () => Promise<T>): Promise<T> {
    return work().catch((error: unknown) => {
      if (!isDamage(error)) throw error;
      this.#parts.index.reset();
      return work();
    });
  }

  async #syncNow(): Promise<void> {
    const { index, conversations, master } = this.#parts;
    // The database was set aside, or replaced by an older copy.
    if (Number(index.stampOf(SAID) ?? 0) > conversations.lastSeq()) index.reset();
    // This is also true of an index that has just been emptied.
    if (index.stampOf(EMBEDDER) !== master.embedder) {
      this.#notes.forget();
      index.dropVectors(EMBEDDER, master.embedder);
    }
    await this.#notes.ifChanged(this.#syncNotes.bind(this));

    let last = Number(index.stampOf(SAID) ?? 0);
    for (let rows; (rows = conversations.after(last, MESSAGES_AT_ONCE)).length > 0;) {
      last = rows.at(-1)?.seq ?? last;
      index.add(SAID, String(last), rows.flatMap(saidIn));
      if (rows.length === MESSAGES_AT_ONCE) await yieldToEventLoop();
    }
  }

  async #syncNotes(files: Map<string, string>): Promise<void> {
    const { workspace, index, redact } = this.#parts;
    const known = index.stamps();
    for (const source of new Set([...files.keys(), ...known.keys()])) {
      const stamp = files.get(source);
      if (source.startsWith('/') || stamp === known.get(source)) continue;
      const markdown = stamp ? await readNotes(join(workspace, source)).catch(() => '') : '';
      const at = timeOf(source, known.has(source));
      const notes = notesOf(redact(markdown)).filter(({ text }) => !BLANK_FIELD.test(text));
      index.setFile(
        source,
        stamp,
        notes.map((note) => ({ ...note, source, at })),
      );
    }
  }
}

/**
 * Estimates when a file's new notes were written. A line that was in MEMORY.md at the first look could be of any age.
 */
function timeOf(source: string, seenBefore: boolean): number {
  if (isStanding(source)) return seenBefore ? Date.now() : 0;
  const day = /\d{4}-\d\d-\d\d/.exec(source)?.[0];
  return (day && Date.parse(`${day}T00:00`)) || 0;
}

function saidIn({ seq, at, message }: StoredMessage): Entry[] {
  // A summary's message only repeats what earlier ones hold.
  if (message.role === 'tool' || message.content.some(({ type }) => type === 'summary')) return [];
  const said = {
    source: message.direct ? COMMAND : message.role,
    message: seq,
    at,
    day: today(new Date(at)),
    untrusted: message.role === 'assistant' && message.untrusted,
  };
  return message.content
    .flatMap((part) => (part.type === 'text' ? piecesOf(part.text) : []))
    .map((text) => ({ ...said, text }));
}
