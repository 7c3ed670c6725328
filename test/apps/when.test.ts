import { expect, test } from 'vitest';
import { makeHome } from '../support/home.ts';

const when = (words, input, env = {}) =>
  makeHome({}, { TZ: 'America/Chicago', LC_ALL: 'en_US.UTF-8', ...env }).spawn(['when', ...words], {
    input,
  }).done;

test("each line of stdin gives a time in the user's zone, or null with the reason", async () => {
  const { stdout } = await when(
    ['--json', '--now', '2027-01-13T10:00:00'],
    'in 20 minutes\r\n4 July at 3\ntomorrow at 8\n\n',
  );
  expect(
    stdout
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line)),
  ).toEqual([
    { at: '2027-01-13T10:20:00-06:00', words: 'today at 10:20 AM' },
    { at: '2027-07-04T15:00:00-05:00', words: 'Sunday 4 July at 3:00 PM' },
    { at: null, question: 'Is that 8 in the morning or the evening?' },
    { at: null, error: expect.stringContaining("I don't understand") },
  ]);
});

test.each([
  ['en_US.UTF-8', '2027-05-03T09:00:00-05:00  Monday 3 May at 9:00 AM\n'],
  ['en_GB.UTF-8', '2027-03-05T09:00:00-06:00  Friday 5 March at 9:00 AM\n'],
])('a date in digits is read in the order of %s', async (locale, expected) => {
  const { stdout } = await when(['--now', '2027-01-13T16:00Z', 'on', '5/3'], '', {
    LC_ALL: locale,
  });
  expect(stdout).toBe(expected);
});

test('a --now that is no time is wrong usage', async () => {
  expect(await when(['--now', 'soon', 'at 5'], '')).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('2027-01-31T14:30'),
  });
});
