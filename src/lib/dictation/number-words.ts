// This file reads numbers that the recogniser wrote as words.
import type { NumberStyle } from './language.ts';
import { followsOn, keyOf, nextWord, Phrases, type Word } from './words.ts';

export interface Found {
  value: number;
  /** This is the index of the word after it. */
  end: number;
}

const MILLION = 1e6;

export class NumberWords {
  readonly #style: NumberStyle;
  /** These are the numbers below a hundred, and the words for a hundred and more. */
  readonly #parts: Phrases<number>;
  readonly #ordinals: Phrases<number>;
  readonly #firstWords: Set<string>;

  constructor(style: NumberStyle) {
    const upTo = (last: number): number[] => Array.from({ length: last + 1 }, (_, value) => value);
    const parts = [
      ...upTo(100)
        .map((value) => [style.cardinal(value), value] as const)
        .filter(([words, value]) => value < 100 || !words.includes(' ')),
      ...Object.entries(style.otherWords),
    ];
    const ordinals = upTo(99)
      .slice(1)
      .flatMap((value) => style.ordinals(value).map((words) => [words, value] as const));
    this.#style = style;
    this.#parts = new Phrases(parts);
    this.#ordinals = new Phrases(ordinals);
    this.#firstWords = new Set(
      [...parts, ...ordinals].map(([words]) => keyOf(words.replace(/[ -].*/, ''))),
    );
  }

  /** Reads a number below a hundred, in words or in digits. */
  small(words: readonly Word[], start: number): Found | undefined {
    const lower = words[start]?.lower ?? '';
    if (/^\d\d?$/.test(lower)) return { value: Number(lower), end: start + 1 };
    const found = this.#style.articles.has(lower)
      ? undefined
      : this.#lookUp(this.#parts, words, start);
    return found && found.value < 100 ? found : undefined;
  }

  ordinal(words: readonly Word[], start: number): Found | undefined {
    return this.#lookUp(this.#ordinals, words, start);
  }

  /** Reads the longest whole number in words. */
  cardinal(words: readonly Word[], start: number): Found | undefined {
    const sum = new Sum();
    let end = start;
    for (let at = start; at === start || followsOn(words, at); at = end) {
      const afterAnd =
        at > start &&
        words[at]?.lower === this.#style.and &&
        sum.isRound &&
        followsOn(words, at + 1);
      const next = this.#partsAt(words, afterAnd ? at + 1 : at);
      if (
        !next ||
        (at > start &&
          this.#style.articles.has(words[next.end - 1]?.lower ?? '') &&
          this.#style.and !== '')
      )
        break;
      // In "one hundred and two hundred", the "and" joins two numbers.
      if (
        afterAnd &&
        this.#partsAt(words, next.end)?.values[0] === sum.lastScale &&
        nextWord(words, next.end) !== ''
      )
        break;
      if (!next.values.every((value) => sum.add(value))) break;
      end = next.end;
    }
    return end > start ? { value: sum.value, end } : undefined;
  }

  /** One word may hold several parts, as do "zweihundertfünf" and "deux-cent-cinq". */
  #partsAt(words: readonly Word[], start: number): { values: number[]; end: number } | undefined {
    const found = this.#lookUp(this.#parts, words, start);
    if (found) return { values: [found.value], end: found.end };
    const word = words[start];
    const pieces =
      word?.lower
        .split(/(hundert|tausend)(?:und)?|-?\b(hundred|thousand|cents?|mille)\b-?/)
        .filter(Boolean) ?? [];
    if (!word || pieces.length < 2) return undefined;
    const values = pieces.map((lower) => this.#parts.at([{ ...word, lower }], 0)?.value);
    return values.every((value) => value !== undefined) ? { values, end: start + 1 } : undefined;
  }

  /** Words that only spell a number when they are run together, as "se is" does, are no number. */
  #lookUp(phrases: Phrases<number>, words: readonly Word[], start: number): Found | undefined {
    const found = phrases.at(words, start);
    const isWhole =
      found &&
      (found.end === start + 1 ||
        this.#firstWords.has(keyOf(words[start]?.lower.replace(/-.*/, '') ?? '')));
    return isWhole ? found : undefined;
  }
}

/** Adds up the parts of a number, and refuses a part that must belong to another number. */
class Sum {
  #total = 0;
  #group = 0;
  #largest = Infinity;
  #last: number | undefined;

  get value(): number {
    return this.#total + this.#group;
  }

  get isRound(): boolean {
    return (this.#last ?? 0) >= 100;
  }

  get lastScale(): number | undefined {
    return this.#last;
  }

  add(part: number): boolean {
    const isFirst = this.#last === undefined;
    if (this.#last === 0 || (part === 0 && !isFirst)) return false;
    if (part >= 1000) {
      if (part >= this.#largest || (this.#group === 0 && (!isFirst || part >= MILLION)))
        return false;
      this.#total += (this.#group || 1) * part;
      [this.#group, this.#largest] = [0, part];
    } else if (part === 100) {
      if (this.#group >= 100) return false;
      this.#group = (this.#group || 1) * 100;
    } else {
      if (!isFirst && !(this.isRound && (part < 100 || this.#group === 0))) return false;
      this.#group += part;
    }
    this.#last = part;
    return true;
  }
}
