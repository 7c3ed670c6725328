import { expect, test } from 'vitest';
import { screenfulsOf } from '../../src/apps/cli/terminal-confirm.ts';
import { diffOf } from '../../src/lib/text/diff.ts';
import { revealCommand, revealDiff, revealLine } from '../../src/lib/text/reveal.ts';
import { command, no } from '../support/calls.ts';
import { startJarvis } from '../support/jarvis.ts';

test.each([
  [`echo hello${'\n'.repeat(81)}rm -rf x`, 'echo hello\n[80 empty lines]\nrm -rf x'],
  [`a\n${' \n\t\n'.repeat(5)}b`, 'a\n[10 empty lines]\nb'],
  [`a\n${':\n'.repeat(50)}b`, 'a\n:\n[the line above, 49 more times]\nb'],
  [`ls${' '.repeat(500)}; rm x`, 'ls [500 blanks] ; rm x'],
  [`ls${'\t'.repeat(9)}; rm x`, 'ls [9 blanks] ; rm x'],
  ['r\u200bm\u00a0x\u2800\u3164\u{e0041}', 'r\\u200bm\\u00a0x\\u2800\\u3164\\u{e0041}'],
  [`ls${'\u2800'.repeat(200)}; rm x`, 'ls[\\u2800, 200 times]; rm x'],
  ['rm x #\r\nls \x1b[2K\u202e', 'rm x #\\u000d\nls \\u001b[2K\\u202e'],
  ['if a; then\n    echo "Zoë  日本"\n\nfi', 'if a; then\n    echo "Zoë  日本"\n\nfi'],
])('the command %j is shown as %j', (given, shown) => {
  expect(revealCommand(given)).toBe(shown);
});

test('a diff and a name are marked too, and emoji stay whole', () => {
  expect(revealDiff(diffOf('', `a\n${'\n'.repeat(9)}${' '.repeat(16)}👩‍💻 ❤️`))).toBe(
    ` 1 │+a\n 2 │+[9 empty lines]\n11 │+${' '.repeat(16)}👩‍💻 ❤️`,
  );
  expect(revealLine(`a.txt${' '.repeat(99)}.sh`)).toBe('a.txt [99 blanks] .sh');
});

test('the dialog for a padded command shows its end', async () => {
  const { calls, confirmations } = await startJarvis({ answer: no });
  await calls(command(`echo hello${'\n'.repeat(81)}rm -rf ~/x`));
  expect(confirmations).toMatchObject([
    { needsReading: false, items: [{ detail: 'echo hello\n[80 empty lines]\nrm -rf ~/x' }] },
  ]);
});

test('a terminal gets a screenful at a time, and nothing is left out', () => {
  const lines = [
    ...Array.from({ length: 50 }, (_, at) => `line ${at}`),
    'x'.repeat(5000),
    '日'.repeat(2000),
  ];
  const pages = screenfulsOf(lines, { rows: 24, columns: 80 });
  const rowsOf = (line) => Math.ceil(line.replaceAll('日', '  ').length / 80);
  for (const page of pages)
    expect(page.split('\n').reduce((sum, line) => sum + rowsOf(line), 0)).toBeLessThan(24);
  expect(pages.join('').replaceAll('\n', '')).toBe(lines.join(''));
  expect(screenfulsOf(['a', '', 'b'], { rows: 24, columns: 80 })).toEqual(['a\n\nb']);
});
