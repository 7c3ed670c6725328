const SMALL =
  'zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen'.split(
    ' ',
  );
const TENS = 'twenty thirty forty fifty sixty seventy eighty ninety'.split(' ');
/** Each of these words stands for this many zeros. */
const SCALES: Record<string, number> = {
  thousand: 3,
  lakh: 5,
  million: 6,
  crore: 7,
  billion: 9,
  trillion: 12,
};
/** The index of each word is the denominator that it names. */
export const PARTS = [
  '',
  '',
  ...'half third quarter fifth sixth seventh eighth ninth tenth'.split(' '),
];

const SCALE = Object.keys(SCALES).join('|');
const PART = `${PARTS.slice(2).join('|')}|fourth|halve`;
const UNDER_100 = new RegExp(
  `\\b(?:(${TENS.join('|')})(?: (${SMALL.slice(1, 10).join('|')}))?|(${SMALL.join('|')}))\\b`,
  'g',
);
const SCALED = new RegExp(`(?:[\\d.]+ (?:${SCALE})s?\\b ?)+(?:(?:and )?\\d{1,3}(?![\\d.]))?`, 'g');

const valueOf = (word = 'zero'): number =>
  TENS.includes(word) ? 20 + 10 * TENS.indexOf(word) : SMALL.indexOf(word);

export const denominatorOf = (part: string): number =>
  PARTS.indexOf(part.replace('fourth', 'quarter').replace('halve', 'half'));

/** Adds up a number such as "2 million 300 thousand and 5". Words that make no such number stay, and so are refused later. */
function unscaled(words: string): string {
  let [total, above] = [0n, Infinity];
  for (const [, whole = '', decimals = '', scale = ''] of words.matchAll(
    new RegExp(`(\\d+)(?:\\.(\\d+))?(?: (${SCALE}))?`, 'g'),
  )) {
    const zeros = SCALES[scale] ?? 0;
    if (zeros >= above || decimals.length > zeros) return words;
    total += BigInt(whole + decimals.padEnd(zeros, '0'));
    above = zeros;
  }
  return words.endsWith(' ') ? `${total} ` : String(total);
}

/** Writes the numbers in a lower-case text as digits, and its fractions in brackets. */
export function withNumerals(text: string): string {
  return text
    .replace(/\b\d{1,3}(?:,\d{2,3})*,\d{3}\b/g, (digits) => digits.replaceAll(',', ''))
    .replace(UNDER_100, (_, tens?: string, unit?: string, small?: string) =>
      String(valueOf(tens) + valueOf(unit) + valueOf(small)),
    )
    .replace(
      /(?:(\d+) |\b(?:nought )?)point((?: (?:\d+|oh)\b)+)/g,
      (_, whole: string | undefined, digits: string) =>
        `${whole ?? 0}.${digits.replaceAll('oh', '0').replaceAll(' ', '')}`,
    )
    .replace(
      /(?<![\d.])(?:(?:(\d\d?)|\ba) )?\bhundred(?: (?:and )?(\d\d?)\b(?!\.\d))?/g,
      (_, hundreds?: string, rest?: string) =>
        String(Number(hundreds ?? 1) * 100 + Number(rest ?? 0)),
    )
    .replace(new RegExp(`(?:\\ba |(?<![\\d] ))\\b(${SCALE})\\b`, 'g'), '1 $1')
    .replace(SCALED, unscaled)
    .replace(/(?<![\d.])(?:(\d+)|\ba) dozen\b/g, (_, count?: string) =>
      String(BigInt(count ?? 1) * 12n),
    )
    .replace(
      new RegExp(`(?<![\\d.])(?:(\\d+) |\\ban? )?\\b(${PART})s?\\b(?! power)`, 'g'),
      (_, count: string | undefined, part: string) => `(${count ?? 1}/${denominatorOf(part)})`,
    )
    .replace(
      /(?<![\d.])(\d+) (?:and )?(?:\((\d+\/\d+)\)(?<=and .{5,7})|(\d+\/\d+))/g,
      '($1 + $2$3)',
    );
}
