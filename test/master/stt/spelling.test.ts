import { expect, test } from 'vitest';
import { withUsersSpelling } from '../../../src/master/stt/spelling.ts';

test.each([
  ['Where can I buy Go Chujang?', 'Where can I buy gochujang?'],
  ['Gochujang is hot.', 'Gochujang is hot.'],
  ['Let us forgo chujang.', 'Let us forgo chujang.'],
  ['Put the car pet food away.', 'Put the car pet food away.'],
])('"%s" is written as "%s"', (heard, written) => {
  expect(withUsersSpelling(heard, ['gochujang', 'carpet', 'C++ (old)'])).toBe(written);
});
