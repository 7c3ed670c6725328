import { readFileSync } from 'node:fs';
import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { sentencesOf } from '../../../src/assistant/reply/sentences.ts';
import { spellOut } from '../../../src/lib/spoken/spell-out.ts';
import { localeHasDayFirst } from '../../../src/lib/text/date-order.ts';

const said = (text, language = 'en') =>
  sentencesOf(text)
    .map((sentence) => spellOut(sentence, language))
    .join(' ');
const asSentence = (words) => (/[.!?]$/.test(words) ? words : `${words}.`);

const SECTIONS = readFileSync(new URL('english.txt', import.meta.url), 'utf8')
  .split('\n## ')
  .slice(1)
  .map((section) => section.trim().split('\n'));

describe.each(SECTIONS)('in English, among %s', (_, ...lines) => {
  const cases = lines.map((line) => line.split(' ⇒ ')).map(([text, words = text]) => [text, words]);
  test.each(cases)('%s is said as "%s"', (text, words) => {
    expect(said(text)).toBe(asSentence(words));
  });
});

test("a date that could be read either way is read in the locale's order", () => {
  expect(said('5/3/2027')).toBe(
    `${localeHasDayFirst() ? 'the fifth of March' : 'May third'}, twenty twenty-seven.`,
  );
});

test.each([
  ['de', '5–10 Minuten', '5 bis 10 Minuten'],
  ['de', '<3 Tage', 'weniger als 3 Tage'],
  ['de', '~5 km bei 30 km/h', 'etwa 5 Kilometer bei 30 Kilometer pro Stunde'],
  ['de', '9:00–17:30', '9:00 bis 17:30'],
  ['de', '2*3=6', '2 mal 3 gleich 6'],
  ['fr', '1,5-2,5 kg', '1,5 à 2,5 kilogrammes'],
  ['es', '>= 18 & 5 ± 1', 'al menos 18 y 5 más o menos 1'],
  ['ru', '1.500 km', '1.500 километров'],
])('in the language %s, %s is said as "%s"', (language, text, words) => {
  expect(said(text, language)).toBe(`${words}.`);
});

test.each([
  ['de', 'Dr. Lee zahlte 1987 $42 an Heinrich VIII, Tel. 030-1234567, am 2024-03-05 beim 3-2.'],
  ['ja', '5–10 km, <3, ~5.'],
])('in the language %s, no English is put into "%s"', (language, text) => {
  expect(spellOut(text, language)).toBe(text);
});

test('every number that stands alone becomes words, whatever is around it', async () => {
  const number = fc.stringMatching(/^\d{1,24}$/);
  const other = fc.constantFrom(
    ...'$ € % ° - – / : . , + < ~ # ( ) km am May th Dr. II'.split(' '),
  );
  const spaced = fc.array(fc.oneof(number, other), { maxLength: 8 });
  await fc.assert(
    fc.property(spaced, (parts) => {
      expect(spellOut(parts.join(' '), 'en')).not.toMatch(/\d|undefined|NaN/);
      expect(spellOut(parts.join(''), 'en')).not.toMatch(/undefined|NaN/);
    }),
    { seed: 1, numRuns: 3000 },
  );
});
