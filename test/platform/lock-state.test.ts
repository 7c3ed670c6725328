import { expect, test } from 'vitest';
import { lockStateOf } from '../../src/platform/screen/lock.ts';
import { write } from '../support/calls.ts';
import { startJarvis } from '../support/jarvis.ts';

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

test('once the screen is locked in mid-turn, no model is asked again, and the reply says why', async () => {
  const { ask, parts, claude } = await startJarvis();
  const { changes, desktop } = parts();
  changes.write = async () => void (desktop.lock.state = async () => 'locked');
  expect(await ask('go', { calls: [write('a.md')] })).toMatchObject({
    outcome: 'done',
    reply: 'The screen is locked, so I have stopped here.',
  });
  expect(claude.requests).toHaveLength(1);
});
