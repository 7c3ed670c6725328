import { expect, test } from 'vitest';
import { z } from 'zod';
import { asSentence, sayIssue } from '../../src/settings/issue-wording.ts';

test.each([
  ['Enter a number.', z.number(), 'banana'],
  ['Enter a whole number.', z.int(), 1.5],
  ['Enter some text.', z.string(), 3],
  ['Enter one of low, high.', z.enum(['low', 'high']), 'middle'],
  ['This may not be empty.', z.string().min(1), ''],
  ['Enter 3 characters at most.', z.string().max(3), 'four'],
  ['Enter a number of at least 0.5.', z.number().min(0.5), 0],
  ['Enter a number above 0.', z.number().positive(), 0],
  ['Enter a number up to 2.', z.number().max(2), 3],
  ['Enter a language code.', z.string().length(2, 'expected a language code'), 'x'],
  ['That is taken.', z.string().max(0, 'that is taken.'), 'x'],
])('a refused value gets the sentence %j', (expected, schema, value) => {
  const [issue] = schema.safeParse(value, { error: sayIssue }).error.issues;
  expect(asSentence(issue.message)).toBe(expected);
});
