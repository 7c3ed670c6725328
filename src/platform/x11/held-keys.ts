import { setTimeout as sleep } from 'node:timers/promises';
import { X11 } from './x11.ts';

const POLL_MS = 25;

/**
 * Waits until the keys that are down now have been let go, and gives the time at which they were last seen down, if ever.
 * The modifiers don't count, since fingers rest on them.
 */
export async function untilKeysAreUp(display: string): Promise<number | undefined> {
  using x = await X11.open(display);
  const modifiers = await x.ask<number[][]>((done) => {
    x.client.GetModifierMapping(done);
  });
  const keysDown = async (): Promise<number[]> => {
    const bits = await x.ask<Buffer>((done) => {
      x.client.QueryKeymap(done);
    });
    const all = Array.from({ length: 8 * bits.length }, (_, code) => code);
    return all.filter((code) => ((bits[code >> 3] ?? 0) >> (code & 7)) & 1);
  };
  const held = (await keysDown()).filter((code) => !modifiers.flat().includes(code));
  let seenAt;
  for (
    let now = Date.now();
    (await keysDown()).some((code) => held.includes(code));
    now = Date.now()
  ) {
    seenAt = now;
    await sleep(POLL_MS);
  }
  return seenAt;
}
