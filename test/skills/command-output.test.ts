import { generateKeyPairSync } from 'node:crypto';
import { describe, expect, test } from 'vitest';
import { commandResult } from '../../src/lib/processes/command-result.ts';
import { KeptOutput } from '../../src/lib/processes/kept-output.ts';
import { safeEnd, safeStart } from '../../src/lib/text/safe-cuts.ts';
import { call } from '../support/claude-server.ts';
import { CONFIG } from '../support/home.ts';
import { startJarvis } from '../support/jarvis.ts';

function shown(pieces) {
  const output = new KeptOutput();
  for (const piece of pieces) output.add(piece);
  return output.finish();
}

const numbered = (count, line) => Array.from({ length: count }, (_, at) => line(at + 1)).join('');

describe('output is what a terminal would be left showing', () => {
  test.each([
    ['a carriage return', '10%\r50%\r100%\ndone', '100%\ndone'],
    ['a shorter frame over a longer one', 'abcdef\rxy', 'xycdef'],
    ['erasing the line', 'working…\r\x1b[Kok\nlong line\x1b[2K\x1b[1Gend', 'ok\nend'],
    [
      'colours and links',
      '\x1b[1;31mred\x1b[0m \x1b]8;;http://a\x1b\\b\x1b]8;;\x07\x1b(B',
      'red b',
    ],
    ['several bars', 'a 1\nb 1\n\x1b[2Aa 2\nb 2\n\x1b[2F\x1b[Ja 3\nb 3\n', 'a 3\nb 3\n'],
    ['a spinner', '\x1b[?25lwait |\b/\b-\b.\x1b[?25h', 'wait .'],
    ['a saved cursor', 'n: \x1b71\x1b82\x1b[s0\x1b[u5', 'n: 25'],
    ['clearing the screen', 'one\ntwo\n\x1b[H\x1b[2Jthree', 'three'],
    ['a full-screen program', 'a\n\x1b[?1049hmenu\x1b[?1049lb', 'a\nb'],
    ['tabs, other scripts and Windows line ends', 'a\tb\r\n日本 😀\r\n', 'a\tb\n日本 😀\n'],
    ['a title that never ends', '\x1b]0;title\nerror', '0;title\nerror'],
  ])('%s, also when it comes a character at a time', (_, printed, expected) => {
    expect([shown([printed]), shown(printed)]).toEqual([expected, expected]);
  });

  test('frames collapse before anything is cut for its size', () => {
    const frames = numbered(9000, (at) => `\x1b[2A\x1b[2Kfirst ${at}\n\x1b[2Ksecond ${at}\n`);
    const before = numbered(500, (at) => `line ${at}\n`);
    expect(shown([before, '\n\n', frames, 'Error'])).toBe(
      `${before}first 9000\nsecond 9000\nError`,
    );
  });

  test('a flood, an endless line and far moves of the cursor are all kept to their start and end', () => {
    const flood = shown([numbered(90_000, (at) => `line ${at}.\n`)]);
    expect(flood).toMatch(
      /^line 1\.\n.*\.\n\[[\d,]+ characters left out\.\]\nline .*line 90000\.\n$/s,
    );
    const line = shown([...Array(100).fill('word '.repeat(5000)), 'last']);
    const moves = shown(['\x1b[99999999B\x1b[99999999Cx'.repeat(300)]);
    expect(line).toMatch(/^word word .* word last$/s);
    for (const text of [flood, line, moves]) expect(text.length).toBeLessThan(100_100);
  });
});

describe('no cut splits a secret', () => {
  const pem = generateKeyPairSync('ec', { namedCurve: 'P-256' }).privateKey.export({
    type: 'pkcs8',
    format: 'pem',
  });

  test.each([
    ['a key in a line of words', ' ', 'sk-ant-0123456789abcdefghij'],
    ['a PEM block', '\n', pem.trim()],
    ['a PEM block in a line of JSON', ' ', JSON.stringify(pem)],
    ['a value and its name', ' ', 'password = hunter2'],
    ['a value below its name', '\n', 'password:\n  hunter2'],
  ])('%s', (_, gap, secret) => {
    const filler = `some.${gap}`.repeat(30);
    const text = filler + secret + gap + filler;
    for (let length = 0; length <= text.length; length++)
      for (const kept of [safeStart(text, length), safeEnd(text, length)]) {
        expect(kept.length).toBeLessThanOrEqual(length);
        expect(['', secret]).toContain(kept.replaceAll('some.', '').trim());
      }
    expect(safeEnd(text, 40)).toContain('some.');
    expect(safeStart(text, 40)).toContain('some.');
  });

  test('the end that leads a result, and its card, hold all of a PEM block or none', () => {
    const output = `${'filler\n'.repeat(200)}${pem}${'after\n'.repeat(5)}`;
    const { text, card } = commandResult({ output }, { title: '', silence: '' });
    expect(card.text).toBe(`Exit code 0.${'\nafter'.repeat(5)}`);
    expect(text.split(pem)).toHaveLength(3);
  });
});

describe('the exit code and the end come first', () => {
  const FAILING = `seq -f 'FAIL test %g: expected one thing and got another' 4000; echo '140 failed' >&2; exit 7`;
  const files = {
    [CONFIG]: 'model: tiny\nmodels: {tiny: {provider: claude, context: 30000}}',
    '.config/jarvis/tools/check.json': JSON.stringify({
      name: 'check',
      description: 'Runs the tests.',
      command: FAILING,
    }),
  };

  test.each([
    call('run_readonly', { command: FAILING }),
    call('run_command', { command: FAILING }),
    call('call_tool', { name: 'check', input: {} }),
  ])('in the result of $name', async (made) => {
    const { calls } = await startJarvis({ files });
    const [{ status, text }] = await calls(made);
    expect(status).toBe('error');
    // That is a page for a context of 2,048 tokens.
    expect(text.slice(0, 1000)).toMatch(/^Exit code 7\.\n.*test 4000: .*\n140 failed\n/s);
  });

  test('and on the card of a call that failed', async () => {
    const { calls, cards } = await startJarvis({ files });
    await calls(call('call_tool', { name: 'check', input: {} }));
    expect(cards()).toMatchObject([
      { title: 'check', text: expect.stringMatching(/^Exit code 7\.\n(FAIL .*\n){7}140 failed$/) },
    ]);
  });

  test('the end is measured in bytes, and output that fits one page follows in one piece', () => {
    const output = numbered(300, (at) => `失敗しました ${at}\n`).trim();
    const { text } = commandResult({ output }, { title: '', silence: '' });
    expect(Buffer.from(text).subarray(0, 1000).toString()).toMatch(/^Exit code 0\..* 300\n/s);
    expect(text).toContain(output);
  });
});
