import { expect, test } from 'vitest';
import { logind } from '../../src/platform/screen/lock-back-ends/logind.ts';
import { lockStateOf } from '../../src/platform/screen/lock.ts';
import { write } from '../support/calls.ts';
import { startJarvis } from '../support/jarvis.ts';

test.each([
  [[], 'unknown'],
  [['no answer'], 'unknown'],
  [['bare desktop', 'no answer'], 'unknown'],
  [['bare desktop'], 'unlocked'],
  [['no answer', 'unlocked'], 'unlocked'],
  [['unlocked', 'locked'], 'locked'],
  [['bare desktop', 'locked'], 'locked'],
])('the signs %j mean %s', (signs, state) => expect(lockStateOf(signs)).toBe(state));

test.each([
  [{ LockedHint: false, Active: true }, []],
  [{ LockedHint: true, Active: true }, ['locked']],
  [{ LockedHint: false, Active: false }, ['locked']],
  [{ unexpected: true }, []],
])("logind's session %j gives the signs %j", async (session, signs) => {
  const system = { at: () => ({ getAll: async () => session }) };
  expect(await logind.signs({ system })).toEqual(signs);
});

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
