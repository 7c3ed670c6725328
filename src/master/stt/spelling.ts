/** A shorter entry is too easily made of two ordinary words. */
const FEWEST_LETTERS = 8;

/** Joins an entry of the vocabulary that the recogniser wrote in pieces, as in "Go Chujang". */
export function withUsersSpelling(text: string, vocabulary: readonly string[]): string {
  const joined = text.toLowerCase().replaceAll(' ', '');
  return vocabulary
    .filter(
      (entry) =>
        entry.length >= FEWEST_LETTERS &&
        /^\p{L}+$/u.test(entry) &&
        joined.includes(entry.toLowerCase()),
    )
    .reduce((spelled, entry) => {
      const pattern = new RegExp(
        `(?<!\\p{L})${entry.replace(/(?<=.)(?=.)/gu, ' ?')}(?![\\p{L}'’])`,
        'giu',
      );
      return spelled.replace(pattern, (found) => (found.includes(' ') ? entry : found));
    }, text);
}
