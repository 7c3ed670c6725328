import { expect, test } from 'vitest';
import { compose } from '../../../src/lib/dictation/compose.ts';

export const NO_WORDS = { language: 'en', vocabulary: [], replacements: {}, snippets: {} };

/** Utterances are parted by "|". */
export const dictate = (said, rules = {}, before = undefined) =>
  compose(said.split('|'), { ...NO_WORDS, ...rules }, before).text;

/** Each line is "said => typed", or only what is said if it is typed as it was heard. "~" is a no-break space and "¶" a line break. */
export function examples(name, table, rules = {}) {
  test(name, () => {
    const rows = table
      .trim()
      .split('\n')
      .map((line) => line.trim().split(' => '));
    const typed = (said) => dictate(said, rules).replaceAll('\n', '¶').replaceAll('\u00a0', '~');
    expect(rows.map(([said]) => typed(said))).toEqual(
      rows.map(([said, text]) => text ?? said.replaceAll('|', ' ')),
    );
  });
}
