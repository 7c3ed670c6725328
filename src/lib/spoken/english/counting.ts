import type { Around } from '../rule.ts';

/** Gives the singular or the plural of a name, which is written as "meter", "foot|feet" or "mile per hour". */
export function nameFor(name: string, isSingular: boolean): string {
  const [singular = '', plural] = name.split('|');
  return isSingular ? singular : (plural ?? singular.replace(/(?= per )|$/, 's'));
}

/** Tells whether an amount describes the next word, as in "a five dollar bill", where the unit is singular. */
export function describesNoun({ before, after }: Around): boolean {
  return (
    /\ban? $/i.test(before) &&
    /^ (?!(?:of|per|and|or|to|in|on|at|for|an?|is|was)\b)[a-z]/i.test(after)
  );
}
