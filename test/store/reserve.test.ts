import { statSync } from 'node:fs';
import { expect, test } from 'vitest';
import { Reserve } from '../../src/store/reserve.ts';
import { makeHome } from '../support/home.ts';

const failure = (code) => Object.assign(new Error(code), { code });

test('the reserve takes real space, and is released once', () => {
  const home = makeHome();
  const reserve = new Reserve(home.dir);
  reserve.refill();
  expect(statSync(home.path('assistant.reserve')).blocks * 512).toBeGreaterThanOrEqual(4 << 20);
  expect([reserve.release(), reserve.release()]).toEqual([true, false]);
});

test('only a lack of space spends the reserve', () => {
  const home = makeHome();
  const reserve = new Reserve(home.dir);
  const workThatMeets = (code) => () => {
    if (home.has('assistant.reserve')) throw failure(code);
    return 'done';
  };
  reserve.refill();
  expect(() => reserve.spendOn(workThatMeets('EACCES'))).toThrow('EACCES');
  expect(reserve.spendOn(workThatMeets('SQLITE_FULL'))).toBe('done');
});
