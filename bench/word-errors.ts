const SMALL =
  'zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen'.split(
    ' ',
  );
const TENS = 'twenty thirty forty fifty sixty seventy eighty ninety'.split(' ');

/** Words with case, punctuation and numerals normalised, and nothing else. */
export function normalise(text: string): string[] {
  const spelled = text.toLowerCase().replace(/\d+/g, (digits) => ` ${spell(Number(digits))} `);
  return spelled.replace(/['’]/g, '').match(/\p{L}+/gu) ?? [];
}

function spell(n: number): string {
  const joined = (head: string, rest: number): string =>
    rest > 0 ? `${head} ${spell(rest)}` : head;
  if (n >= 1000) return joined(`${spell(Math.floor(n / 1000))} thousand`, n % 1000);
  if (n >= 100) return joined(`${spell(Math.floor(n / 100))} hundred`, n % 100);
  return SMALL[n] ?? joined(TENS[Math.floor(n / 10) - 2] ?? '', n % 10);
}

/** The fewest substitutions, insertions and deletions that turn one into the other. */
export function wordErrors(reference: string[], heard: string[]): number {
  let previous = Array.from({ length: heard.length + 1 }, (_, index) => index);
  for (const [row, word] of reference.entries()) {
    const current = [row + 1];
    for (const [column, other] of heard.entries()) {
      const substitute = (previous[column] ?? 0) + Number(word !== other);
      current.push(
        Math.min(substitute, (previous[column + 1] ?? 0) + 1, (current[column] ?? 0) + 1),
      );
    }
    previous = current;
  }
  return previous.at(-1) ?? 0;
}
