import { contentWords } from 'agent-harness';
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

/** An entry, and the newer ones that must go wherever it goes, the newest last. */
export interface Thread {
  entry: Found;
  newer: Found[];
}

const CANDIDATES = 40;
/** How alike two entries must be for one to be a new version of the other, with and without a word such as "now". */
const ALIKE = 0.6;
const ALIKE_WITH_CHANGE = 0.3;
const BEST = 2;
/** Likeness alone is followed only this far, or a run of similar notes would all come along. */
const LIKENESS_STEPS = 2;
const MAX_NEWER = 8;

/** The user's own word: a note or a statement of theirs, and nothing that someone else may have written. */
export function isUsersWord({ source, untrusted, text }: Found): boolean {
  if (untrusted || source === 'assistant') return false;
  return source !== 'user' || clausesOf(text).some(isStatement);
}

/** Above zero if the first is the newer. */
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

/** Finds what may have replaced a fact. It removes nothing, so it errs towards finding too much. */
export class Updates {
  readonly #index: IndexDb;
  readonly #replacements: Replacements;

  constructor(index: IndexDb, replacements: Replacements) {
    this.#index = index;
    this.#replacements = replacements;
  }

  /** `accept` can rule out an entry as an update. `quick` spares the search by meaning. */
  threadOf(
    entry: Found,
    { accept, quick = false }: { accept?: (found: Found) => boolean; quick?: boolean } = {},
  ): Thread {
    const steps = new Map([[entry.id, { found: entry, step: 0 }]]);
    // A map's iterator also visits what is added on the way.
    for (const { found, step } of steps.values()) {
      const full = steps.size > MAX_NEWER;
      for (const next of this.#updatesOf(found, step, quick || full, full))
        if (!steps.has(next.id) && (accept?.(next) ?? true))
          steps.set(next.id, { found: next, step: step + 1 });
    }
    const newer = [...steps.values()]
      .slice(1)
      .map(({ found }) => found)
      .sort(byAge);
    // The user's sentence and the note that was made of it are one piece of news.
    const news = newer.filter(
      ({ text }, at) => !newer.slice(at + 1).some((later) => repeats(text, later.text)),
    );
    return { entry, newer: news.every(({ text }) => repeats(text, entry.text)) ? [] : news };
  }

  /** With `surest`, only a known replacement and the last word on each topic. */
  #updatesOf(older: Found, step: number, quick: boolean, surest: boolean): Found[] {
    const index = this.#index;
    const vector = index.vectorOf(older.id);
    const newerAmong = (ids: number[]): Found[] =>
      index
        .read(ids, vector)
        .filter((found) => found.id !== older.id && byAge(found, older) > 0 && isUsersWord(found));

    const named = newerAmong(
      this.#replacements.of(digestOf(older.text)).flatMap((digest) => index.byDigest(digest)),
    );
    const onTopics = topicsOf(older.text)
      .filter((topic) => !isMark(topic))
      .map((topic) => newerAmong(index.onTopic(topic, CANDIDATES)).sort(byAge));
    // Talk on a topic mustn't hide the note on it, nor a mere mention the change.
    const last = onTopics.flatMap((all) =>
      [
        all.findLast(({ message }) => !message) ?? all.at(-1),
        all.findLast(({ text }) => tellsOfChange(text)),
      ].filter((found) => found !== undefined),
    );
    if (surest) return [...named, ...last];

    const onTopic = new Set(onTopics.flat().map(({ id }) => id));
    const byWords = index.byWords(contentWords(older.text).slice(0, CANDIDATES), CANDIDATES);
    const byMeaning = vector && !quick ? index.byMeaning(vector, CANDIDATES) : [];
    const stems = stemsOf(older.text);
    const alike = newerAmong([...onTopic, ...byWords, ...byMeaning])
      .map((found) => {
        const shared = shareOf(stems, stemsOf(found.text));
        const changes = tellsOfChange(found.text) || negationsIn(found.text) > negationsIn(older.text);
        const likeness = Math.max(found.similarity ?? 0, found.similarity === undefined && shared > 0 ? 0.3 + 0.6 * shared : 0);
        const samePerson = aboutSamePerson(found.text, older.text);
        const needed = changes && samePerson ? ALIKE_WITH_CHANGE : ALIKE;
        const margin = likeness - needed + (onTopic.has(found.id) ? 0.3 : 0) - (samePerson ? 0 : 0.15);
        return { found, margin, changes };
      })
      .filter(({ found, margin, changes }) => margin >= 0 && (changes || step < LIKENESS_STEPS) && !repeats(found.text, older.text))
      .sort((a, b) => b.margin - a.margin || byAge(b.found, a.found));
    return [...named, ...last, ...alike.slice(0, step === 0 ? BEST : 1).map(({ found }) => found)];
  }
}
