import { expect, test } from 'vitest';
import { layOut, MAX_KEYSYMS } from '../../src/platform/wayland/key-codes.ts';

const [ESCAPE, BACKSPACE, TAB, ENTER, CTRL, SHIFT] = [1, 14, 15, 28, 29, 42];

test('a key of a US keyboard gets its own code', () => {
  expect(Object.fromEntries(layOut([0x76, 0xff0d, 0xff08, 0x2c]))).toEqual({
    47: 0x76,
    [ENTER]: 0xff0d,
    [BACKSPACE]: 0xff08,
    51: 0x2c,
  });
});

test('every other character gets a code, and never that of a key which does something', () => {
  const cyrillic = Array.from({ length: MAX_KEYSYMS - 2 }, (_, at) => 0x1000410 + at);
  const keysymAt = layOut([0x41, 0x61, ...cyrillic]);
  expect([...keysymAt.values()].sort()).toEqual([0x41, 0x61, ...cyrillic].sort());
  expect([ESCAPE, BACKSPACE, TAB, ENTER, CTRL, SHIFT].filter((code) => keysymAt.has(code))).toEqual(
    [],
  );
});
