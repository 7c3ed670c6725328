import { contentWords } from 'agent-harness';
import { cached } from './cached.ts';
import { digestOf, type Found, type IndexDb } from './index-db.ts';
import { isStanding } from './memory-files.ts';
import type { Replacements } from './replacements.ts';
import { isMark, topicsOf } from './topics.ts';
import {
  aboutSamePerson,
  clausesOf,
  isStatement,
  negationsIn,
  repeats,
  shareOf,
  stemsOf,
  tellsOfChange,
} from './wording.ts';

/** A thread is an entry and the newer ones that must go wherever it goes, the newest last. */
export interface Thread {
  entry: Found;
  newer: Found[];
}

interface Weighed {
  newer: Found;
  margin: number;
}

const CANDIDATES = 40;
/** Two entries must be this alike for one to be a new version of the other. A word such as "now" lowers the bar. */
const ALIKE = 0.42;
const ALIKE_WITH_CHANGE = 0.34;
/** A topic in common counts for this much likeness, and being about someone else takes as much away. */
const TOPIC = 0.3;
const BEST = 2;
/** From the third link of a chain on, an update must be this much more alike, or a run of similar notes would all come along. */
const FURTHER = 0.2;
/** A note with this share of its words in a message was probably made of it. */
const NOTED = 0.6;
const MAX_NEWER = 8;
const MAX_STEPS = 2;

const holdsStatement = cached((text) => clausesOf(text).some(isStatement));

/** Only a note or a statement of the user's counts, and nothing that someone else may have written. */
function isUsersWord({ source, untrusted, text }: Found): boolean {
  if (untrusted || source === 'assistant') return false;
  return source !== 'user' || holdsStatement(text);
}

/** The result is above zero if the first is the newer. */
export function byAge(one: Found, other: Found): number {
  if (one.source === other.source && !one.message) return one.place - other.place;
  if (isStanding(other.source) && !isStanding(one.source)) return -byAge(other, one);
  if (isStanding(one.source) && !isStanding(other.source)) {
    const changes = tellsOfChange(other.text);
    // A line of unknown age is current, unless only the other tells of a change.
    if (one.at === 0) return changes && !tellsOfChange(one.text) ? -1 : 1;
    // A daily note may have been written down long after it was said.
    if (!other.message && !changes) return 1;
  }
  const rank = ({ source }: Found): number => Number(source === 'MEMORY.md');
  return one.at - other.at || rank(one) - rank(other) || one.id - other.id;
}

/** Gives how far the likeness of two entries exceeds what the newer one needs to be recalled with the older. */
function marginOf(newer: Found, older: Found, onTopic: boolean): number {
  const changes = tellsOfChange(newer.text) || negationsIn(newer.text) > negationsIn(older.text);
  // Words stand in for meaning until both have a vector, and where the embedder doesn't know the language.
  const shared = shareOf(stemsOf(older.text), stemsOf(newer.text));
  const byWords = shared > 0.5 || (shared > 0 && newer.similarity === undefined) ? 0.2 + shared : 0;
  const likeness = Math.max(newer.similarity ?? 0, Math.min(byWords, ALIKE + shared / 4));
  const bonus = (onTopic ? TOPIC : 0) - (aboutSamePerson(newer.text, older.text) ? 0 : TOPIC);
  return likeness + bonus - (changes ? ALIKE_WITH_CHANGE : ALIKE);
}

/** Lines of unknown age that stand above the note made of a message were there before that message. */
function sinceNoted(message: Found, found: Found[]): Found[] {
  const share = ({ text }: Found): number => shareOf(stemsOf(text), stemsOf(message.text));
  const [note] = found
    .filter((one) => isStanding(one.source) && share(one) >= NOTED)
    .sort((a, b) => share(b) - share(a) || b.place - a.place);
  return found.filter(
    ({ source, at, place }) => source !== note?.source || at > 0 || place >= note.place,
  );
}

/** Finds what may have replaced a fact. It removes nothing, so it errs towards finding too much. */
export class Updates {
  readonly #index: IndexDb;
  readonly #replacements: Replacements;

  constructor(index: IndexDb, replacements: Replacements) {
    this.#index = index;
    this.#replacements = replacements;
  }

  /** With `surest`, only a known replacement and the last word on each topic count. */
  threadsOf(entries: Found[], { surest = false } = {}): Thread[] {
    // Threads often meet, and each search takes a millisecond or two.
    const alike = new Map<number, Weighed[]>();
    const alikeTo = (entry: Found): Weighed[] => {
      const found = alike.get(entry.id) ?? (surest ? [] : this.#alikeTo(entry));
      alike.set(entry.id, found);
      return found;
    };
    const distinct = new Map(entries.map((entry) => [entry.id, entry]));
    return [...distinct.values()].map((entry) => this.#threadOf(entry, alikeTo));
  }

  #threadOf(entry: Found, alikeTo: (entry: Found) => Weighed[]): Thread {
    const steps = new Map([[entry.id, { found: entry, step: 0 }]]);
    // A map's iterator also visits what is added on the way.
    for (const { found, step } of steps.values()) {
      const alike = (steps.size > MAX_NEWER || step > MAX_STEPS ? [] : alikeTo(found))
        .filter(({ margin }) => step < MAX_STEPS || margin >= FURTHER)
        .slice(0, step === 0 ? BEST : 1);
      for (const next of [...this.#surestOf(found), ...alike.map(({ newer }) => newer)])
        if (!steps.has(next.id)) steps.set(next.id, { found: next, step: step + 1 });
    }
    const all = [...steps.values()]
      .slice(1)
      .map(({ found }) => found)
      .sort(byAge);
    const newer = entry.message ? sinceNoted(entry, all) : all;
    // The user's sentence and the note that was made of it are one piece of news.
    const news = newer.filter(
      ({ text }, at) => !newer.slice(at + 1).some((later) => repeats(text, later.text)),
    );
    const first = news.findIndex(({ text }) => !repeats(text, entry.text));
    return { entry, newer: first < 0 ? [] : news.slice(first) };
  }

  #surestOf(older: Found): Found[] {
    const named = this.#replacements
      .of(digestOf(older.text))
      .flatMap((digest) => this.#index.byDigest(digest));
    // Talk on a topic mustn't hide the note on it, nor a mere mention the change.
    const last = this.#onTopicsOf(older).flatMap((ids) => {
      const all = this.#newerAmong(ids, older).sort(byAge);
      return [
        all.findLast(({ message }) => !message) ?? all.at(-1),
        all.findLast(({ text }) => tellsOfChange(text)),
      ].filter((found) => found !== undefined);
    });
    return [...this.#newerAmong(named, older), ...last];
  }

  /** The likeliest come first. */
  #alikeTo(older: Found): Weighed[] {
    const index = this.#index;
    const vector = index.vectorOf(older.id);
    const onTopic = this.#onTopicsOf(older).flat();
    const candidates = [
      ...onTopic,
      ...(vector ? index.byMeaning(vector, CANDIDATES) : []),
      ...(vector && index.unembedded(1).length === 0
        ? []
        : index.byWords(contentWords(older.text).slice(0, CANDIDATES), CANDIDATES)),
    ];
    return this.#newerAmong(candidates, older, vector)
      .filter(({ text }) => !repeats(text, older.text))
      .map((newer) => ({ newer, margin: marginOf(newer, older, onTopic.includes(newer.id)) }))
      .filter(({ margin }) => margin >= 0)
      .sort((a, b) => b.margin - a.margin || byAge(b.newer, a.newer));
  }

  #onTopicsOf({ text }: Found): number[][] {
    return topicsOf(text)
      .filter((topic) => !isMark(topic))
      .map((topic) => this.#index.onTopic(topic, CANDIDATES));
  }

  #newerAmong(ids: number[], older: Found, vector?: Int8Array): Found[] {
    return this.#index
      .read(ids, vector)
      .filter((found) => found.id !== older.id && byAge(found, older) > 0 && isUsersWord(found));
  }
}
