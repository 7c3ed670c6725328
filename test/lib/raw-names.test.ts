import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { nameOf, onDisk, usualSpelling } from '../../src/lib/files/raw-names.ts';

test('a name that is not UTF-8 is spelled, and the folders above it are left as they are', () => {
  const path = Buffer.concat([Buffer.from('/home/josé/'), Buffer.from('café.txt', 'latin1')]);
  expect(nameOf(path)).toBe(String.raw`/home/josé/caf\xE9.txt`);
  expect(onDisk(nameOf(path))).toEqual(path);
});

test('any bytes come back from their spelling, also through JSON', () => {
  const pieces = ['\\', 'x', '5C', 'E9', '\\xE9', '/', '\xe9', '\xc3\xa9', '\xff', 'a'];
  fc.assert(
    fc.property(fc.array(fc.constantFrom(...pieces), { maxLength: 12 }), (parts) => {
      const bytes = Buffer.from(parts.join(''), 'latin1');
      const repeated = JSON.parse(JSON.stringify(nameOf(bytes))) as string;
      expect(Buffer.from(onDisk(repeated))).toEqual(bytes);
    }),
    { numRuns: 1000 },
  );
});

test('spelling out the bytes of an ordinary name gives no second name for it', () => {
  expect(usualSpelling(String.raw`/home/jos\xC3\xA9/keys`)).toBe('/home/josé/keys');
});
