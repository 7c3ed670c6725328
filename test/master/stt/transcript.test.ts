import { expect, test } from 'vitest';
import { wordsOf } from '../../../src/master/stt/transcript.ts';

test.each([
  'What is 2*3*4?',
  'What is 2 * 3 * 4?',
  'Call Anna (my sister) at five.',
  'Call (202) 555-0142.',
  'What is (2 + 3) times 4?',
  'Plot f(x) and items[0].',
  'He wrote [sic] in the margin [twice].',
  'That is *very* good.',
  'Turn it off (the music) please.',
  'Buy a fan (no noise) today.',
  'Ask the agency (NASA) about it.',
  '(2 + 3) * (4 + 5)',
  '(2+3)',
])('the transcript %j keeps all its words', (text) => {
  expect(wordsOf(text)).toBe(text);
});

test.each([
  ['Hello [BLANK_AUDIO]', 'Hello'],
  ['[Music] Lights off. [ Silence ]', 'Lights off.'],
  ['(upbeat music) Play it (coughs) again.', 'Play it again.'],
  ['*clears throat* Call Anna (my sister). *laughs*', 'Call Anna (my sister).'],
  ['Stop. (wind blowing) (door closes) (dog barking)', 'Stop.'],
  ['(speaking in foreign language) Thanks. [INAUDIBLE]', 'Thanks.'],
  ['♪ Happy birthday ♪', 'Happy birthday'],
  ['[Musik] Guten Morgen.', 'Guten Morgen.'],
  ['(a kettle comes to the boil)', ''],
  ['*thud* [whirring].', ''],
])('only the captions of %j are deleted', (text, words) => {
  expect(wordsOf(text)).toBe(words);
});
