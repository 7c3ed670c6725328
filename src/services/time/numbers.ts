const list = (words: string): string[] => words.split(' ');
const SMALL = list(
  'zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen',
);
const TENS = list('twenty thirty forty fifty sixty seventy eighty ninety');

const valueOf = (word: string): number =>
  TENS.includes(word) ? 20 + 10 * TENS.indexOf(word) : SMALL.indexOf(word);

const DIGIT = SMALL.slice(1, 10).join('|');
const UNDER_100 = new RegExp(
  `\\b(?:(${TENS.join('|')})(?: (${DIGIT}))?|(${SMALL.join('|')}))\\b`,
  'g',
);

/**
 * Writes a text in lower case, with numbers as digits: "Twenty-five minutes" gives "25 minutes",
 * and "seven thirty" gives "7 30".
 */
export function withDigits(text: string): string {
  return text
    .toLowerCase()
    .replace(/(?<=[a-z\d])-(?=[a-z])/g, ' ')
    .replace(/\s+/g, ' ')
    .trim()
    .replace(UNDER_100, (_, tens?: string, unit?: string, small?: string) =>
      String([tens, unit, small].reduce((sum, word) => sum + (word ? valueOf(word) : 0), 0)),
    )
    .replace(
      /\b(?:(a|\d) )?hundred(?: (?:and )?(\d\d?)\b)?/g,
      (_, hundreds?: string, rest?: string) =>
        String((Number(hundreds) || 1) * 100 + Number(rest ?? 0)),
    )
    .replace(/(\d) point (\d)/g, '$1.$2');
}
