import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { digestOf, examplesIn, readExamples } from '../../../scripts/router/phrases.ts';
import { train } from '../../../scripts/router/train.ts';
import { classifierOf } from '../../../src/assistant/routing/classifier.ts';
import { loadDeclarations } from '../../../src/skills/declarations.ts';
import { ROOT } from '../../support/home.ts';

const LINES = [
  '# A comment.',
  '<room> = hall|kitchen',
  '== lamp.on',
  'please light the <room> [lamp]',
  'light it up',
  'light a lamp',
  '== none',
  'tell me a (joke|story)',
  'tell me more',
  'me a song',
];

test('the weights were trained on the phrases as they are now. If not, run "npm run router"', async () => {
  const weights = JSON.parse(readFileSync(join(ROOT, 'assets/router.json'), 'utf8'));
  const learned = (await loadDeclarations({ app: ROOT }))
    .flatMap(({ intents = {} }) => Object.entries(intents))
    .flatMap(([name, intent]) => (intent.learned ? name : []));
  expect(weights.phrases).toBe(digestOf(readExamples()));
  expect(weights.labels).toEqual([...learned, 'none'].sort());
});

test('a line is filled from its choices, and a phrase with no label is refused with its line', () => {
  const examples = examplesIn('a.txt', LINES, {}).filter(({ source }) => source === 'a.txt:4');
  expect(examples.length).toBeGreaterThan(1);
  for (const { words, label } of examples)
    expect(`${label} ${words}`).toMatch(/^lamp\.on light the (hall|kitchen)( lamp)?$/);
  expect(() => examplesIn('a.txt', ['', 'hello'], {})).toThrow('a.txt:2');
});

test('training gives the same weights each time, and they tell the labels apart by words alone', () => {
  const embedded = examplesIn('a.txt', LINES, {}).map((example, at) => ({
    ...example,
    embedding: Float32Array.of(1, at % 2),
  }));
  const weights = train(embedded);
  const classify = (words) => classifierOf(weights)(Float32Array.of(1, 0.5), words).get('lamp.on');
  expect(train(embedded)).toEqual(weights);
  expect(classify('light a candle')).toBeGreaterThan(0.5);
  expect(classify('tell me a secret')).toBeLessThan(0.5);
});
