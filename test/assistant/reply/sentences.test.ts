import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { Sentences, sentencesOf } from '../../../src/assistant/reply/sentences.ts';

const CASES = [
  ['## Plan\n- **Buy** milk', ['Plan.', 'Buy milk.']],
  [
    'Saved 🎉 to /tmp/a/b/notes.md, see [the guide](https://example.com/x?id=7)',
    ['Saved to notes.md, see the guide.'],
  ],
  ['It costs 3.75 euros. Shall I?', ['It costs 3.75 euros.', 'Shall I?']],
  [
    'Dr. Example lands in the U.K. at 7 p.m. tonight.',
    ['Dr. Example lands in the U.K. at 7 p.m. tonight.'],
  ],
  ['It is at 7 p.m. Bring food, e.g. Brie.', ['It is at 7 p.m.', 'Bring food, e.g. Brie.']],
  [
    'No. J. R. Hartley wrote it. So did I. Really!',
    ['No.', 'J. R. Hartley wrote it.', 'So did I.', 'Really!'],
  ],
  ['Run this:\n```sh\nrm -r x. Then\n```\nThen restart.', ['Run this:', 'Then restart.']],
  ['Prices:\n| a | b |\n|---|---|\n| 1 | 2 |\n\n---\n> Cheap', ['Prices:', 'Cheap.']],
  ['1. First\n2. Second\n- [x] Third', ['First.', 'Second.', 'Third.']],
  ['1999 was good. 3 * 4 is 12.', ['1999 was good.', '3 × 4 is 12.']],
  [
    'See https://www.example.com/a/b?c=d. It is `~/My Files/to_do.txt`.',
    ['See example.com.', 'It is to do.txt.'],
  ],
  [
    'I moved ~/Desktop/a.txt to ~/Documents/ and notes/b.md too.',
    ['I moved a.txt to Documents and b.md too.'],
  ],
  ['Tea and/or coffee, 24/7, at 50 km/h.', ['Tea and/or coffee, 24/7, at 50 km/h.']],
  ['**Stop. Now.** Read [One. Two](http://a.example).', ['Stop.', 'Now.', 'Read One. Two.']],
  ['👍🏽 👨‍👩‍👧 🇫🇷', []],
  ['Fish &amp; <b>chips</b>', ['Fish & chips.']],
  ['It is 2*3*4. Press <Enter> now.', ['It is 2×3×4.', 'Press Enter now.']],
  ['42. That is the answer.', ['42.', 'That is the answer.']],
  ['```ls``` lists them.\nTry it.', ['ls lists them.', 'Try it.']],
  ['>5 came.\n>Quoted', ['>5 came.', 'Quoted.']],
  ['Write to a_b@example.com about to_do.', ['Write to a_b@example.com about to do.']],
  ['It is (2+3)*4, or *5* 4s.', ['It is (2+3)×4, or 5 4s.']],
  [
    'Come at 7 p.m. Monday or 8a.m. EST. Thanks.',
    ['Come at 7 p.m. Monday or 8a.m. EST.', 'Thanks.'],
  ],
  [
    'On Sat. 5 Mar. bring 2 lbs. of it to Apt. 4.',
    ['On Sat. 5 Mar. bring 2 lbs. of it to Apt. 4.'],
  ],
  [
    'See Vol. II, pp. 4-5. It took 5 ms. Good.',
    ['See Vol. II, pp. 4-5.', 'It took 5 ms.', 'Good.'],
  ],
  ['你好。再见。', ['你好。', '再见。']],
];

test.each(CASES)('%j is spoken as %j', (markdown, spoken) => {
  expect(sentencesOf(markdown)).toEqual(spoken);
});

test('where the stream is cut into chunks makes no difference', async () => {
  const texts = fc.array(fc.constantFrom(...CASES.map(([markdown]) => markdown)), {
    minLength: 1,
    maxLength: 3,
  });
  await fc.assert(
    fc.property(
      texts,
      fc.array(fc.integer({ min: 1, max: 6 }), { minLength: 1 }),
      (parts, sizes) => {
        const text = parts.join('\n');
        const sentences = new Sentences();
        const spoken = [];
        for (let at = 0, n = 0; at < text.length; n++)
          spoken.push(...sentences.push(text.slice(at, (at += sizes[n % sizes.length]))));
        expect([...spoken, ...sentences.flush()]).toEqual(sentencesOf(text));
      },
    ),
    { seed: 1, numRuns: 300 },
  );
});

test('a sentence is given as soon as it is certain, and a pause in the stream settles only a safe one', () => {
  const after = (chunk) => {
    const sentences = new Sentences();
    return [sentences.push(chunk), sentences.settle()];
  };
  expect(after('Hello there. How')).toEqual([['Hello there.'], []]);
  expect(after('Hello there.')).toEqual([[], ['Hello there.']]);
  expect(after('It costs 3.')).toEqual([[], []]);
  expect(after('Ask Dr.')).toEqual([[], []]);
});

test('text that never ends a sentence is still spoken in pieces, with no word lost', () => {
  const spoken = sentencesOf('on and on '.repeat(500));
  expect(Math.max(...spoken.map(({ length }) => length))).toBeLessThanOrEqual(301);
  expect(spoken.join(' ').match(/\w+/g)).toHaveLength(1500);
});

test('a sentence that is too long is not cut inside a date, an amount or a phone number', () => {
  for (const form of ['March 3, 2024', '$5 million', '(202) 555 0142', '30 km/h'])
    for (let length = 280; length < 300; length++)
      expect(
        sentencesOf(`${'on '.repeat(90).padEnd(length, 'o')} ${form} and on and on`),
      ).toContainEqual(expect.stringContaining(form));
});

test('only the very first clause is given up by itself, and not a short one or a number', () => {
  const cut = (text) => {
    const sentences = new Sentences(true);
    return [...[...text].flatMap((char) => sentences.push(char)), ...sentences.flush()];
  };
  expect(
    cut('Yes, it costs 1, 2 or more euros, I think, at least. It may be more, or less.'),
  ).toEqual([
    'Yes, it costs 1, 2 or more euros,',
    'I think, at least.',
    'It may be more, or less.',
  ]);
});
