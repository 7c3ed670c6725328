import { expect, test } from 'vitest';
import { lockStateOf } from '../src/desktop/lock.ts';

const ACTIVE = { LockedHint: false, Active: true };

test.each([
  [{}, 'unknown'],
  [{ session: ACTIVE }, 'unknown'],
  [{ session: ACTIVE, screenSavers: [undefined] }, 'unknown'],
  [{ bareDesktop: true, screenSavers: [undefined] }, 'unknown'],
  [{ session: ACTIVE, bareDesktop: true }, 'unlocked'],
  [{ screenSavers: [undefined, false] }, 'unlocked'],
  [{ screenSavers: [false, true] }, 'locked'],
  [{ screenSavers: [false], session: { ...ACTIVE, LockedHint: true } }, 'locked'],
  [{ bareDesktop: true, session: { ...ACTIVE, Active: false } }, 'locked'],
  [{ bareDesktop: true, locker: true }, 'locked'],
])('%j is %s', (evidence, state) =>
  expect(lockStateOf({ screenSavers: [], ...evidence })).toBe(state),
);
