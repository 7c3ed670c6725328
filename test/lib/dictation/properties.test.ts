import { readFileSync } from 'node:fs';
import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { commandPhrases, compose, LANGUAGES } from '../../../src/lib/dictation/compose.ts';
import { dictate, NO_WORDS } from './dictate.ts';

const RUNS = { seed: 11, numRuns: 150 };
const ODD = [
  'um',
  'literal',
  'twenty',
  'deux',
  'cien',
  'at',
  'dot',
  'com',
  'the',
  'la',
  'Anna',
  'constructor',
  '(',
  '"',
  '«',
  '...',
  '\n',
  '\t',
  '😀',
  '3.5',
];
const ENDINGS = fc.constantFrom('', '', '', ',', '.', '?');
const utteranceOf = (words) =>
  fc
    .array(fc.tuple(words, ENDINGS), { maxLength: 8 })
    .map((pairs) => pairs.map((pair) => pair.join('')).join(' '));

describe.each([...LANGUAGES.keys()])('in %s', (language) => {
  const rules = { ...NO_WORDS, language };
  const { commands } = LANGUAGES.get(language);
  const sayingsOf = (keep) =>
    commands.filter(({ action }) => keep(action.type)).flatMap(({ say }) => say);
  const [scratch] = sayingsOf((type) => type === 'scratch');
  const writing = sayingsOf((type) => type !== 'scratch' && type !== 'stop');
  const anything = utteranceOf(
    fc.oneof(
      fc.constantFrom(...commandPhrases(language)),
      fc.constantFrom(...ODD),
      fc.string({ unit: 'grapheme' }),
    ),
  );

  test('no text ends in a space or holds a control character other than a line break', () => {
    const property = fc.property(
      fc.array(anything),
      fc.option(fc.string(), { nil: undefined }),
      (said, before) => {
        expect(compose(said, rules, before).text).not.toMatch(/[^\S\n]$|[^\P{Cc}\n]| {2}/u);
      },
    );
    fc.assert(property, RUNS);
  });

  test('"scratch that" gives back the text as it was', () => {
    const property = fc.property(
      fc.array(anything),
      utteranceOf(fc.constantFrom(...writing)),
      (said, more) => {
        expect(compose([...said, `Xylo ${more}`, scratch], rules).text).toBe(
          compose(said, rules).text,
        );
      },
    );
    fc.assert(property, RUNS);
  });

  test('no ordinary word is lost, doubled or moved, and an utterance leaves the words before it alone', () => {
    const names = fc.integer({ min: 0, max: 99 }).map((number) => `Xylo${number}`);
    const property = fc.property(
      fc.array(utteranceOf(fc.oneof(names, fc.constantFrom(...writing))), {
        minLength: 1,
        maxLength: 60,
        size: 'max',
      }),
      (said) => {
        const { text } = compose(said, rules);
        expect(
          text
            .match(/xylo\d+/gi)
            ?.join()
            .toLowerCase(),
        ).toBe(
          said
            .join(' ')
            .match(/xylo\d+/gi)
            ?.join()
            .toLowerCase(),
        );
        const earlier = compose(said.slice(0, -1), rules).text.replace(/[¿¡]/g, '');
        expect(text.replace(/[¿¡]/g, '').startsWith(earlier.slice(0, -80))).toBe(true);
      },
    );
    fc.assert(property, { ...RUNS, numRuns: 60 });
  });

  test('each way to say a command works, and is typed as words after "literal"', () => {
    const [literal] = LANGUAGES.get(language).literal;
    for (const phrase of commands.flatMap(({ say, heardAs = [] }) => [...say, ...heardAs])) {
      expect(dictate(`Xylo.|${phrase}.`, { language }), phrase).toMatch(/^[¿¡]?(?:Xylo)?\P{L}*$/u);
      expect(dictate(`Xylo ${literal} ${phrase}`, { language })).toBe(`Xylo ${phrase}`);
    }
  });

  test('the manual lists the commands', () => {
    const name = new Intl.DisplayNames('en', { type: 'language' }).of(language);
    const manual = readFileSync(new URL('../../../docs/dictation.md', import.meta.url), 'utf8');
    const section = manual.split(/^#+ /m).find((text) => text.startsWith(`${name}\n`));
    const rows = [...section.matchAll(/^\| (.+?) +\| (.+?) +\|$/gm)].slice(2);
    expect(rows.map(([, say]) => say)).toEqual(commands.map(({ say }) => say.join(', ')));
    for (const [index, { action }] of commands.entries())
      if (action.text && action.type !== 'break') expect(rows[index][2]).toBe(`\`${action.text}\``);
  });
});
