import { once } from 'node:events';
import { expect, test } from 'vitest';
import { giveWay } from '../../src/lib/processes/give-way.ts';

test('background work is broken off for the user, and starts again only when they are done', async () => {
  const events = [];
  let [isBusy, asked] = [false, 0];
  const working = giveWay(
    async (signal) => {
      if (events.push('start') > 1) return 'done';
      isBusy = true;
      await once(signal, 'abort');
      events.push('broken off');
      throw signal.reason;
    },
    { isBusy: () => (asked++, isBusy), breaksOff: true, signal: new AbortController().signal },
  );
  await expect.poll(() => asked).toBeGreaterThan(4);
  expect(events).toEqual(['start', 'broken off']);
  isBusy = false;
  expect(await working).toBe('done');
});
