import { fold } from '../text/text.ts';

export interface Word {
  text: string;
  /** This is the text in lower case, to look up in a language's lists. It is empty for text that no rule may change. */
  lower: string;
  /** These are the marks that the recogniser wrote before and after it. */
  opening: string;
  closing: string;
  /** The recogniser took it for the start of a sentence, so a capital doesn't show that it is a name. */
  isFirst: boolean;
  /** Its letter case is settled, as in an address or a name from the vocabulary. */
  keepsCase?: boolean;
}

/** A rule returns this to say that the words up to `end` are written as `text`. */
export interface Rewrite {
  end: number;
  text: string;
  keepsCase?: boolean;
}

const OPENING = /^[¿¡([{"“„«]+/;
const CLOSERS = '.,;:!?…)]}"”“»';
export const SENTENCE_END = /[.!?…]/;

export function splitWords(utterance: string, abbreviations: ReadonlySet<string>): Word[] {
  const words: Word[] = [];
  const chunks = utterance
    .normalize()
    .replace(/[\s\p{Cc}]+/gu, ' ')
    .replace(/« /g, '«')
    .replace(/ (?=[.,;:!?…»]+(?: |$))/g, '')
    .replace(/^ ?(?:\.{3}|…)(?=\p{L})/u, '')
    .split(' ');
  for (const chunk of chunks.filter(Boolean)) {
    const opening = OPENING.exec(chunk)?.[0] ?? '';
    let end = chunk.length;
    while (end > opening.length && CLOSERS.includes(chunk.charAt(end - 1))) end--;
    if (
      chunk[end] === '.' &&
      chunk[end + 1] !== '.' &&
      isAbbreviation(chunk.slice(opening.length, end), abbreviations)
    )
      end++;
    const text = chunk.slice(opening.length, end);
    const previous = words.at(-1);
    const isFirst = !previous || SENTENCE_END.test(previous.closing);
    // Marks that stand alone, such as a smiley, are kept as a word.
    const isSign = text === '' && !/^[.,;:!?…]+$/.test(chunk);
    if (isSign) words.push({ text: chunk, lower: '', opening: '', closing: '', isFirst });
    else words.push({ text, lower: lowerOf(text), opening, closing: chunk.slice(end), isFirst });
  }
  return words;
}

export function lowerOf(text: string): string {
  return text.toLowerCase().replaceAll('’', "'");
}

/** Gives the elided word that a French word starts with, as "j'" in "j'aime", or else the word itself. */
export function headOf(lower: string): string {
  return /^(?:[cdjls]|\p{L}*qu)'(?=\p{L})/u.exec(lower)?.[0] ?? lower;
}

/** Takes a word without its last full stop. */
export function isAbbreviation(word: string, abbreviations: ReadonlySet<string>): boolean {
  return abbreviations.has(word.toLowerCase()) || /^(?:\p{L}\.)+\p{L}$/u.test(word);
}

/** Gives what is left of a phrase without the things that a recogniser writes in several ways. */
export function keyOf(phrase: string): string {
  return (/^[a-z]*$/.test(phrase) ? phrase : fold(phrase)).replace(/[\s'’.-]/g, '');
}

/** Tells whether a word follows the one before it with no mark between them. */
export function followsOn(words: readonly Word[], index: number): boolean {
  return words[index - 1]?.closing === '' && words[index]?.opening === '';
}

/** Gives the word at `index` in lower case, or "" if a mark parts it from the one before. */
export function nextWord(words: readonly Word[], index: number): string {
  return followsOn(words, index) ? (words[index]?.lower ?? '') : '';
}

/** Gives the few words from `index` on, up to the first mark. */
export function textFrom(words: readonly Word[], index: number): string {
  const found: string[] = [];
  for (let at = index; at < index + 3 && followsOn(words, at); at++)
    found.push(words[at]?.text ?? '');
  return found.join(' ').replaceAll('’', "'");
}

/** Finds phrases among words, however they are spaced, hyphenated or accented. */
export class Phrases<Value> {
  readonly #values = new Map<string, Value>();
  readonly #beginnings = new Set<string>();

  constructor(entries: Iterable<readonly [string, Value]>) {
    for (const [phrase, value] of entries) {
      const key = keyOf(phrase.replace(/[,!?]/g, ''));
      this.#values.set(key, value);
      for (let end = 1; end <= key.length; end++) this.#beginnings.add(key.slice(0, end));
    }
  }

  /** Gives the longest phrase that starts at `start`. */
  at(words: readonly Word[], start: number): { value: Value; end: number } | undefined {
    let found: { value: Value; end: number } | undefined;
    let key = '';
    for (let at = start; at === start || followsOn(words, at); at++) {
      const part = keyOf(words[at]?.lower ?? '');
      key += part;
      if (part === '' || !this.#beginnings.has(key)) break;
      const value = this.#values.get(key);
      if (value !== undefined) found = { value, end: at + 1 };
    }
    return found;
  }
}

/** Tries a rule at each word, and puts one word in place of those that it rewrites. */
export function rewrite(
  words: readonly Word[],
  rule: (start: number) => Rewrite | undefined,
): Word[] {
  const result: Word[] = [];
  let next = 0;
  for (const [index, word] of words.entries()) {
    if (index < next) continue;
    const found = word.lower === '' ? undefined : rule(index);
    if (!found) {
      result.push(word);
      continue;
    }
    const { text, keepsCase, end } = found;
    result.push({ ...word, text, lower: '', closing: words[end - 1]?.closing ?? '', keepsCase });
    next = end;
  }
  return result;
}
