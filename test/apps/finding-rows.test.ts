import { expect, test } from 'vitest';
import { rowOf } from '../../src/apps/doctor/finding-rows.ts';
import { failed, ok } from '../../src/apps/doctor/results.ts';
import { runSideBySide } from '../../src/apps/doctor/runner.ts';

test.each([
  [
    'ocr',
    'To install it, run: sudo apt install x',
    { advice: 'To install it, run this in a terminal:', command: 'sudo apt install x' },
  ],
  [
    'hotkeys',
    'Add these lines:\nbind a\nbind b',
    { advice: 'Add these lines:', command: 'bind a\nbind b' },
  ],
  [
    'imap',
    'Check the password.',
    { advice: 'Check the password.', page: 'mail', title: 'Reading mail' },
  ],
])('the fix for %s is shown with its command or its page', (check, fix, expected) => {
  expect(rowOf({ check, ...failed('No.', fix) })).toMatchObject(expected);
});

test('a button takes the place of a command, and stays out of the finding', () => {
  const row = rowOf({
    check: 'models',
    ...failed('No.', 'Or run: jarvis models pull'),
    repair: 'download',
  });
  expect([row.repair, row.command, Object.keys(row.finding)]).toEqual([
    'download',
    undefined,
    ['check', 'status', 'detail', 'mend'],
  ]);
});

test('what the choice under Privacy rules out is nothing to fix', () => {
  const row = rowOf({ check: 'search', ...failed('No.', 'Allow it.'), untried: 'forbidden' });
  expect([row.isRuledOut, row.page, row.advice]).toEqual([true, 'privacy', undefined]);
});

test('a refused search that says what to do gets no second advice', () => {
  const adviceFor = (detail) => rowOf({ check: 'search', ...failed(detail, 'Check it.') }).advice;
  expect(adviceFor('Blocked: DuckDuckGo took this for a robot. Try later.')).toBeUndefined();
  expect(adviceFor("example.org can't be reached.")).toBe('Check it.');
});

test('each finding is told as its check ends, and one that is slow or paid waits for its button', async () => {
  const [late, told] = [Promise.withResolvers(), []];
  const run = () => ok('Ran.');
  const checks = Object.entries({
    late: { run: () => late.promise },
    slow: { run, isSlow: true },
    paid: { run, cost: () => 'a word' },
  });
  const onResult = (result) => {
    if (told.push([result.check, rowOf(result).waitsForButton]) === 2) late.resolve(run());
  };
  await runSideBySide(checks, {}, { onResult, leavesSlowChecks: true });
  expect(told).toEqual([
    ['slow', true],
    ['paid', true],
    ['late', false],
  ]);
  expect(await runSideBySide(checks, { mayPay: () => true }, { only: 'paid' })).toEqual([
    { check: 'paid', ...run() },
  ]);
});
