import { expect, test } from 'vitest';
import { answerIn } from '../../src/assistant/routing/answers.ts';
import { shortCommandsFor } from '../../src/master/stt/short-commands.ts';

const favoured = (seconds, language = 'en') =>
  shortCommandsFor([new Float32Array(seconds * 16_000)], language);

test('short commands are favoured only in a short English utterance, and none is a yes', () => {
  expect(favoured(1)).toContain('pause');
  expect(favoured(1).filter((words) => answerIn(words) === 'yes')).toEqual([]);
  expect([favoured(3), favoured(1, 'fr')]).toEqual([[], []]);
});
