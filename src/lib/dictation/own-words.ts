// The user's own words are the vocabulary, the replacements and the snippets.
import { distance } from 'fastest-levenshtein';
import { fold } from '../text/text.ts';
import type { Language } from './language.ts';
import { keyOf, lowerOf, Phrases, rewrite, type Rewrite, type Word } from './words.ts';

export interface OwnWordLists {
  vocabulary: readonly string[];
  replacements: Readonly<Record<string, string>>;
  snippets: Readonly<Record<string, string>>;
}

/** Shorter entries are too easily made of two other words, or too like another name. */
const FEWEST_TO_JOIN = 6;
const FEWEST_TO_JOIN_COMMON_WORDS = 8;
const FEWEST_TO_RESPELL = 5;
const FEWEST_TO_CHANGE_A_LETTER = 8;

export class OwnWords {
  readonly #language: Language | undefined;
  readonly #entries: Phrases<string>;
  readonly #replacements: Phrases<string>;
  readonly #snippets: Phrases<string>;
  readonly #bySound: Map<string, string>;

  constructor(
    { vocabulary, replacements, snippets }: OwnWordLists,
    language: Language | undefined,
  ) {
    const entries = vocabulary.map(oneLine);
    this.#language = language;
    this.#entries = new Phrases(entries.map((entry) => [entry, entry]));
    this.#replacements = new Phrases(
      Object.entries(replacements).map(([said, text]) => [said, oneLine(text)]),
    );
    this.#snippets = new Phrases(
      Object.entries(snippets).map(([said, text]) => [said, lines(text)]),
    );
    this.#bySound = new Map(
      entries
        .filter((entry) => entry.length >= FEWEST_TO_RESPELL && /^\p{L}+$/u.test(entry))
        .map((entry) => [soundOf(entry), entry]),
    );
  }

  /** Gives the end of the replacement or the snippet that is named at `start`. */
  endOfPhrase(words: readonly Word[], start: number): number | undefined {
    return (this.#replacements.at(words, start) ?? this.#snippets.at(words, start))?.end;
  }

  /** Gives the snippet that a whole utterance names. Inside a sentence, its name is just words. */
  snippet(words: readonly Word[]): string | undefined {
    const found = this.#snippets.at(words, 0);
    return found?.end === words.length ? found.value : undefined;
  }

  apply(words: readonly Word[]): Word[] {
    return rewrite(words, (start) => {
      const replacement = this.#replacements.at(words, start);
      const found = replacement
        ? { end: replacement.end, text: replacement.value }
        : (this.#entryAt(words, start) ?? this.#respelled(words, start));
      // A plain word in lower case still gets a capital at the start of a sentence.
      return (
        found && {
          ...found,
          keepsCase:
            !/^\p{Ll}+(?: |$)/u.test(found.text) ||
            (!!replacement && !this.#isCommon(found.text.replace(/ .*/, ''))),
        }
      );
    });
  }

  #entryAt(words: readonly Word[], start: number): Rewrite | undefined {
    const found = this.#entries.at(words, start);
    if (!found) return undefined;
    const { value: entry, end } = found;
    const heard = words.slice(start, end);
    const isAllCommon = heard.every(({ lower }) => this.#isCommon(lower));
    // With "Will" in the vocabulary, "I will" stays as it is.
    if (
      heard.length === 1 &&
      heard[0]?.text !== entry &&
      (isAllCommon || this.#isNoun(words, start))
    )
      return undefined;
    if (heard.length === 1 && isAllCommon && heard[0]?.isFirst) return undefined;
    const isJoined = heard.length > entry.split(/[ .-]|(?<=\p{Ll})(?=\p{Lu})/u).length;
    const fewest = isAllCommon ? FEWEST_TO_JOIN_COMMON_WORDS : FEWEST_TO_JOIN;
    const isSpelled = heard.every(({ text }) => keyOf(text).length === 1);
    if (isJoined && !isSpelled && entry.length < fewest) return undefined;
    // "Anna's" is not "Annas".
    if (heard.some(({ lower }) => lower.endsWith("'s")) && !/['’]s\b/.test(entry)) return undefined;
    return { end, text: entry };
  }

  /** Mends a name that was written another way, as "Katherine" for "Catherine". */
  #respelled(words: readonly Word[], start: number): Rewrite | undefined {
    const word = words[start];
    if (!word || this.#bySound.size === 0) return undefined;
    const [, stem = '', ending = ''] = /^(\p{L}+)(['’]s)?$/u.exec(word.text) ?? [];
    if (stem.length < FEWEST_TO_RESPELL - 1 || this.#isCommon(lowerOf(stem))) return undefined;
    const sound = soundOf(stem);
    const same = this.#bySound.get(sound);
    const isName = /^\p{Lu}/u.test(stem);
    if (!isName && !(same && this.#language?.capitals.knowsAllWords)) return undefined;
    const entry = same ?? (this.#language?.capitals.forNouns ? undefined : this.#nearest(sound));
    return entry === undefined ? undefined : { end: start + 1, text: entry + ending };
  }

  /** Names that differ at either end, such as Alexander and Alexandra, are other people's. */
  #nearest(sound: string): string | undefined {
    if (sound.length < FEWEST_TO_CHANGE_A_LETTER) return undefined;
    for (const [other, entry] of this.#bySound)
      if (other[0] === sound[0] && other.at(-1) === sound.at(-1) && distance(other, sound) === 1)
        return entry;
    return undefined;
  }

  #isCommon(lower: string): boolean {
    return this.#language?.capitals.isCommon(lower) ?? false;
  }

  /** Most languages have no full list of words, so "une pierre" is told from Pierre by its article. */
  #isNoun(words: readonly Word[], start: number): boolean {
    const language = this.#language;
    if (!language || language.capitals.knowsAllWords) return false;
    return (
      language.beforeNoun.test(words[start - 1]?.text ?? '') &&
      /^\p{Ll}+$/u.test(words[start]?.text ?? '')
    );
  }
}

/** Spellings that sound alike get the same result. */
function soundOf(word: string): string {
  return fold(word)
    .replaceAll('ph', 'f')
    .replace(/ck|c(?![eihy])|q/g, 'k')
    .replaceAll('y', 'i')
    .replaceAll('z', 's')
    .replace(/(?<=[^cs])h/g, '')
    .replace(/(.)\1+/g, '$1');
}

function oneLine(text: string): string {
  return text
    .normalize()
    .replace(/[\s\p{Cc}]+/gu, ' ')
    .trim();
}

/** A tab would move the focus, so only line breaks are kept of the control characters. */
function lines(text: string): string {
  return text
    .replace(/\r\n?/g, '\n')
    .replace(/[^\P{Cc}\n]/gu, ' ')
    .trim();
}
