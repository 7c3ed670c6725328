import { afterEach, beforeEach, expect, onTestFinished, test, vi } from 'vitest';
import { waitForDataFolder } from '../../src/apps/cli/wait-for-data-folder.ts';
import { lockDataFolder } from '../../src/apps/daemon/data-lock.ts';
import { scratch } from '../support/home.ts';

let said;
beforeEach(() => {
  vi.useFakeTimers();
  said = [];
  vi.spyOn(process.stderr, 'write').mockImplementation((text) => said.push(text) > 0);
});
afterEach(() => {
  vi.useRealTimers();
  vi.restoreAllMocks();
});

/** A holder in this role, and a command that wants the same folder. */
function contend(role, waiter = {}) {
  const folder = scratch();
  const holder = lockDataFolder(folder, role);
  onTestFinished(() => holder[Symbol.dispose]());
  const open = async () => {
    lockDataFolder(folder, 'terminal')[Symbol.dispose]();
    return 'in this process';
  };
  let outcome = 'waiting';
  return {
    holder,
    start: () =>
      void waitForDataFolder(open, waiter).then(
        (route) => (outcome = route),
        ({ message }) => (outcome = message),
      ),
    after: (seconds) => vi.advanceTimersByTimeAsync(seconds * 1000).then(() => outcome),
  };
}

const unreachable = () => Promise.reject(new Error('Not on the bus.'));

test('a command waits for another, and says so once when the wait is long', async () => {
  const { holder, start, after } = contend('terminal');
  start();
  expect([await after(1), said]).toEqual(['waiting', []]);
  expect(await after(60)).toBe('waiting');
  expect(said).toEqual([expect.stringMatching(/Waiting for it, for up to 10 minutes\. Ctrl\+C/)]);
  holder[Symbol.dispose]();
  expect(await after(1)).toBe('in this process');
});

test('the wait ends at its limit', async () => {
  const { start, after } = contend('terminal');
  start();
  expect(await after(599)).toBe('waiting');
  expect(await after(3)).toContain('after 10 minutes');
});

test('the wait ends when it is interrupted', async () => {
  const stop = new AbortController();
  const { start, after } = contend('terminal', { signal: stop.signal });
  start();
  stop.abort(new Error('Stopped.'));
  expect(await after(1)).toBe('Stopped.');
});

test('a typed conversation is named at once, since it may never end', async () => {
  const { start, after } = contend('conversation', { overBus: unreachable });
  start();
  expect(await after(0)).toMatch(/typed conversation in a terminal \(process \d+\)\. Ask there/);
});

test.each(['daemon', 'app'])('the %s is asked once it has joined the bus', async (role) => {
  const overBus = vi.fn(unreachable);
  const { start, after } = contend(role, { overBus });
  start();
  expect(await after(20)).toBe('waiting');
  overBus.mockResolvedValue('over the bus');
  expect(await after(1)).toBe('over the bus');
});

test('one that never joins this bus is named', async () => {
  const { start, after } = contend('app', { overBus: unreachable });
  start();
  expect(await after(32)).toMatch(/the tray app .*can't be reached from here/);
});

test('one that is stopping gets no request, and is waited for', async () => {
  const { holder, start, after } = contend('daemon', { overBus: async () => 'over the bus' });
  holder.announceLeaving();
  start();
  expect(await after(60)).toBe('waiting');
  holder[Symbol.dispose]();
  expect(await after(1)).toBe('in this process');
});
