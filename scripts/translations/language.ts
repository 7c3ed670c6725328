import { UNSPACED, WHOLE, wordsOf } from '../../src/computer-use/phrases.ts';
import type { Message } from './catalogues.ts';
import { DISMISSAL, HARMLESS, type Meaning } from './meanings.ts';

const MAX_LABEL_WORDS = 5;
const MAX_NAME_WORDS = 4;
/** A word is inferred only when it stands for the meaning in this share of its messages. */
const MIN_SHARE = 0.85;
/** How many messages it must explain that no other word does. Another form of a known word needs fewer. */
const MIN_MESSAGES = { related: 1, unrelated: 5 };
const STEM_LETTERS = 4;
/** A word has another meaning when it stands for this one in less than this share of at least this many messages. */
const OTHERWISE = { share: 0.25, messages: 6 };

interface Entry {
  english: string;
  translation: string;
  isLabel: boolean;
  /** Its words, and its pairs of neighbouring words. */
  terms: string[];
}

const segmenter = new Intl.Segmenter('en', { granularity: 'word' });

/** One language's messages, and what they tell of its words. */
export class Language {
  readonly code: string;
  readonly #entries: Entry[];
  readonly #byTerm = new Map<string, Entry[]>();

  constructor(code: string, messages: Message[]) {
    this.code = code;
    this.#entries = messages.map(entryOf).filter(({ translation }) => translation !== '');
    for (const entry of this.#entries)
      for (const term of entry.terms) {
        const known = this.#byTerm.get(term);
        if (known) known.push(entry);
        else this.#byTerm.set(term, [entry]);
      }
  }

  /** The translations of the labels that are just this. One that has other uses too counts only as a whole name. */
  namesFor(meaning: Meaning): string[] {
    const names = this.#translationsOf(meaning.names).filter(
      (name) => name.split(' ').length <= MAX_NAME_WORDS,
    );
    if (meaning.answer ?? meaning.qualifier) return names;
    const [dismissals, harmless] = [
      this.#translationsOf(DISMISSAL),
      this.#translationsOf(HARMLESS),
    ];
    const [vague, clear] = [true, false].map((wanted) =>
      names.filter(
        (name) =>
          !dismissals.includes(name) &&
          wanted ===
            (this.usesOtherwise(name, meaning) ||
              [...dismissals, ...harmless].some((other) => holds(other, name))),
      ),
    ) as [string[], string[]];
    const isNew = (name: string): boolean =>
      !clear.some((other) => other !== name && holds(name, other));
    return [...clear.filter(isNew), ...vague.filter(isNew).map((name) => WHOLE + name)];
  }

  /** Words that go with the meaning. The commonest is taken first, so that "permanently" isn't taken for "delete". */
  infer(meaning: Meaning, known: string[]): string[] {
    let unexplained = this.#entries.filter(
      (entry) =>
        counts(entry, meaning) &&
        meaning.uses?.test(entry.english) &&
        !known.some((name) => holds(entry.translation, name)),
    );
    const candidates = new Set(
      [...new Set(unexplained.flatMap(({ terms }) => terms))].filter(
        (term) => term.length > 1 && this.#evidence(term, meaning).share >= MIN_SHARE,
      ),
    );
    const found: string[] = [];
    const needed = (term: string): number =>
      [...known, ...found].some((word) => areRelated(word.replace(WHOLE, ''), term))
        ? MIN_MESSAGES.related
        : MIN_MESSAGES.unrelated;
    for (;;) {
      const uses = unexplained.flatMap(({ terms }) => terms.filter((term) => candidates.has(term)));
      const term = [...Map.groupBy(uses, (one) => one)]
        .sort(
          ([a, ofA], [b, ofB]) =>
            ofB.length - ofA.length || a.length - b.length || (a < b ? -1 : 1),
        )
        .find(([one, messages]) => messages.length >= needed(one))?.[0];
      if (term === undefined) return found;
      found.push(term);
      unexplained = unexplained.filter(
        ({ translation, terms }) => !terms.includes(term) && !holds(translation, term),
      );
    }
  }

  usesOtherwise(term: string, meaning: Meaning): boolean {
    const { share, messages } = this.#evidence(term, meaning);
    return messages >= OTHERWISE.messages && share < OTHERWISE.share;
  }

  /** How many messages have the term, and what share of those have the meaning. */
  #evidence(term: string, meaning: Meaning): { messages: number; share: number } {
    const has = ({ english }: Entry): boolean =>
      meaning.uses?.test(english) === true || meaning.names?.test(english) === true;
    const telling = (this.#byTerm.get(term) ?? []).filter(
      (entry) => counts(entry, meaning) && (has(entry) || !meaning.near?.test(entry.english)),
    );
    return { messages: telling.length, share: telling.filter(has).length / telling.length };
  }

  #translationsOf(pattern: RegExp | undefined): string[] {
    const entries = this.#entries.filter(({ english }) => pattern?.test(english));
    return [...new Set(entries.map(({ translation }) => translation))];
  }
}

function entryOf({ english, translation }: Message): Entry {
  const [original, words] = [wordsOf(english), wordsOf(translation)];
  const parts = words.flatMap((word) =>
    UNSPACED.test(word) ? Array.from(segmenter.segment(word), ({ segment }) => segment) : word,
  );
  const text = words.join(' ');
  const pairs = parts.slice(1).map((second, at) => {
    const first = parts[at] ?? '';
    return UNSPACED.test(second) && text.includes(first + second)
      ? first + second
      : `${first} ${second}`;
  });
  return {
    english: original.join(' '),
    translation: text,
    isLabel: original.length <= MAX_LABEL_WORDS && !/[.?]$/.test(english.replace('...', '')),
    terms: [...new Set([...parts, ...pairs])],
  };
}

function counts(entry: Entry, meaning: Meaning): boolean {
  return meaning.sentences ?? entry.isLabel;
}

/** Whether Jarvis, knowing the phrase, would find it in the text. */
function holds(text: string, phrase: string): boolean {
  return UNSPACED.test(phrase)
    ? phrase.length > 1 && text.includes(phrase)
    : ` ${text} `.includes(` ${phrase} `);
}

/** Whether the term is one word that has the stem of a known one, as "poistetaanko" has that of "poista". */
function areRelated(known: string, term: string): boolean {
  if (known.includes(' ') || term.includes(' ')) return false;
  if (UNSPACED.test(term)) return term.length > 2 && term.startsWith(known.slice(0, 2));
  return term.includes(known.slice(0, Math.max(STEM_LETTERS, known.length - STEM_LETTERS)));
}
