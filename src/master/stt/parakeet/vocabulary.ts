/** Shorter words are too like many others to be favoured. */
const FEWEST_LETTERS = 3;
/** A word may fall short of the model's own reading by this much for each letter, in natural log odds. */
const ALLOWANCE_PER_LETTER = 1.6;
export const MOST_ALLOWANCE = 14;

/** Holds the words and phrases to favour. They are looked up as the model writes them, with a space in front. */
export class Vocabulary {
  readonly #beginnings = new Set<string>();
  readonly #spellings = new Map<string, string>();

  constructor(phrases: readonly string[]) {
    for (const phrase of phrases.filter(({ length }) => length >= FEWEST_LETTERS)) {
      const key = ` ${phrase.toLowerCase()}`;
      this.#spellings.set(key, ` ${phrase}`);
      for (let end = 1; end <= key.length; end++) this.#beginnings.add(key.slice(0, end));
    }
  }

  hasOneStartingWith(text: string): boolean {
    return this.#beginnings.has(text.toLowerCase());
  }

  /** Gives the user's spelling, if the text is a whole phrase and is near enough to what the model heard. */
  accept(text: string, shortfall: number): string | undefined {
    const allowance = Math.min(MOST_ALLOWANCE, ALLOWANCE_PER_LETTER * (text.length - 2));
    return shortfall <= allowance ? this.#spellings.get(text.toLowerCase()) : undefined;
  }
}
