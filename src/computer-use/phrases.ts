// How a control's name is cut into words. The script that collects the translations cuts them the same way.

/** These scripts have no spaces between words, or join endings to them as Korean does. */
export const UNSPACED =
  /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}\p{sc=Tibetan}]/u;

const LATIN_BORDER = new RegExp(
  `(?<=[a-z])(?=${UNSPACED.source})|(?<=${UNSPACED.source})(?=[a-z])`,
  'gu',
);

/** Marks a phrase that counts only when it is the whole text. */
export const WHOLE = '=';

/** Invisible characters, optional vowel marks and the dot that a Turkish capital İ leaves don't change a word. */
const IGNORED = /[\u0307\u0591-\u05bd\u05bf-\u05c7\u064b-\u065f]|[\p{Cf}\u0640]/gu;
/** Some languages put the access key after the name, as in "削除(D)". */
const ACCESS_KEY = /\([_&]?[a-z]\)/g;
/** The Nordic "e-mail" and the Korean "export" each hold a word for sending. */
const LOOKALIKES = /\be-post|내보내/g;
/** These letters are written in two ways, or look the same as capitals. */
const VARIANTS: Record<string, string> = {
  ı: 'i',
  ß: 'ss',
  ş: 'ș',
  ţ: 'ț',
  ё: 'е',
  ς: 'σ',
  ά: 'α',
  έ: 'ε',
  ή: 'η',
  ί: 'ι',
  ό: 'ο',
  ύ: 'υ',
  ώ: 'ω',
  أ: 'ا',
  إ: 'ا',
  ی: 'ي',
  ک: 'ك',
};

/** Gives the words in lower case, without punctuation. Accents stay, since "töm" is not "Tom". */
export function wordsOf(text: string): string[] {
  const plain = text
    .normalize('NFKC')
    .toLowerCase()
    .replace(ACCESS_KEY, '')
    .replace(LOOKALIKES, '')
    .replace(IGNORED, '')
    .replace(/[^\0-\x7f]/g, (char) => VARIANTS[char] ?? char);
  // A Latin word may stand in Chinese or Japanese text with no space round it.
  return plain.replace(LATIN_BORDER, ' ').match(/[\p{L}\p{M}]+/gu) ?? [];
}

/** Words and runs of words to look for in a text. */
export class Phrases {
  readonly #whole: Set<string>;
  readonly #spaced: Set<string>;
  readonly #unspaced: string[];
  readonly #longest: number;

  constructor(phrases: readonly string[]) {
    const isWhole = (phrase: string): boolean => phrase.startsWith(WHOLE);
    this.#whole = new Set(phrases.filter(isWhole).map((phrase) => wordsOf(phrase).join(' ')));
    const all = phrases
      .filter((phrase) => !isWhole(phrase))
      .map(wordsOf)
      .filter((words) => words.length > 0);
    const joined = all.map((words) => words.join(' '));
    this.#spaced = new Set(joined);
    this.#unspaced = joined.filter((phrase) => UNSPACED.test(phrase));
    this.#longest = Math.max(...all.map((words) => words.length));
  }

  areIn(text: string): boolean {
    const words = wordsOf(text);
    const whole = words.join(' ');
    return (
      this.#whole.has(whole) ||
      words.some((_, at) => this.#startAt(words, at)) ||
      (UNSPACED.test(whole) && this.#unspaced.some((phrase) => whole.includes(phrase)))
    );
  }

  /** Tells whether the text is one of them, and nothing more. */
  is(text: string): boolean {
    return this.#spaced.has(wordsOf(text).join(' '));
  }

  /** Tells whether the text's first words are one of them. */
  begin(text: string): boolean {
    return this.#startAt(wordsOf(text), 0);
  }

  #startAt(words: string[], at: number): boolean {
    for (let length = 1; length <= this.#longest; length++)
      if (this.#spaced.has(words.slice(at, at + length).join(' '))) return true;
    return false;
  }
}
