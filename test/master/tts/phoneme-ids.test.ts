import { expect, test } from 'vitest';
import { phonemeIds } from '../../../src/master/tts/piper/phoneme-ids.ts';

const IDS = {
  _: [0],
  '^': [1],
  $: [2],
  a: [3],
  ɪ: [4],
  ə: [5],
  t: [6],
  aɪ: [7],
  aɪə: [8],
  c: [9],
  '\u0327': [10],
};
const CLUSTERS = [
  ['a', 'ɪ'],
  ['a', 'ɪ', 'ə'],
];

test('a voice with no vowel clusters gets an id for each sign that it knows, with padding between', () => {
  expect(phonemeIds('taɪçx', IDS, [])).toEqual([1, 0, 6, 0, 3, 0, 4, 0, 9, 0, 10, 0, 2]);
});

test('a voice with vowel clusters gets one id for the longest cluster that fits', () => {
  expect(phonemeIds('aɪətaɪta', IDS, CLUSTERS)).toEqual([1, 0, 8, 0, 6, 0, 7, 0, 6, 0, 3, 0, 2]);
});

test('vowels are not merged across a sign that the voice lacks', () => {
  expect(phonemeIds('aˈɪ', IDS, CLUSTERS)).toEqual([1, 0, 3, 0, 4, 0, 2]);
});
