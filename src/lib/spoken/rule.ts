/** Rewrites one written form, wherever it occurs in a sentence. */
export type Rule = (sentence: string) => string;

/** Holds the text on each side of a match, which often decides how the match is read. */
export interface Around {
  before: string;
  after: string;
}

/** Gives the words for a match, or `undefined` to leave it. A group that didn't match is "". */
type Reading = (around: Around, ...groups: string[]) => string | undefined;

/** Only this much text on each side is looked at, so that a long sentence stays quick. */
const CONTEXT = 48;

/** Writes a pattern with no doubled backslashes, so that other patterns can be put into it. */
export const re = String.raw;

/** Lists the characters of a word, for use inside brackets. It compiles much faster than `\p{L}`. */
export const LETTERS = re`\wÀ-ÖØ-öø-ɏ`;

/** The pattern must have no named groups. A reading that is a string may refer to a group as `$1`. */
export function rule(pattern: string, reading: Reading | string, flags = ''): Rule {
  const regExp = new RegExp(pattern, `g${flags}`);
  if (typeof reading === 'string') return (sentence) => sentence.replace(regExp, reading);
  return (sentence) =>
    sentence.replace(regExp, (match, ...rest: (string | number | undefined)[]) => {
      const start = Number(rest.at(-2));
      const end = start + match.length;
      const around = {
        before: sentence.slice(Math.max(0, start - CONTEXT), start),
        after: sentence.slice(end, end + CONTEXT),
      };
      const groups = rest.slice(0, -2).map((group) => String(group ?? ''));
      return reading(around, ...groups) ?? match;
    });
}

/** Makes a pattern that matches any of the texts exactly, and prefers the longest. */
export function anyOf(texts: Iterable<string>): string {
  const escaped = [...texts]
    .sort((one, other) => other.length - one.length)
    .map((text) => text.replace(/[$()*+.?[\\\]^{|}]/g, '\\$&'));
  return `(?:${escaped.join('|')})`;
}

/** Reads a list such as "km=kilometer, lb lbs=pound", in which several written forms may share one reading. */
export function table(list: string): Map<string, string> {
  return new Map(
    list.split(',').flatMap((entry) => {
      const [forms = '', reading = ''] = entry.trim().split('=');
      return forms.split(' ').map((form) => [form, reading] as const);
    }),
  );
}
