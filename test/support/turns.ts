import { expect } from 'vitest';

/** Waits for an event that has these fields, and gives the first. */
export async function eventIn(events, fields) {
  await expect.poll(() => events).toContainEqual(expect.objectContaining(fields));
  const matcher = expect.objectContaining(fields);
  return events.find((event) => matcher.asymmetricMatch(event));
}

/** Each finished turn's request with its outcome, in the order in which they ended. */
export function outcomesIn(events) {
  const requestOf = (id) => events.find(({ type, turn }) => type === 'heard' && turn === id).text;
  return events
    .filter(({ type }) => type === 'turn_finished')
    .map(({ turn, outcome }) => [requestOf(turn), outcome]);
}

export const backlogIn = (events) => events.findLast(({ type }) => type === 'backlog');
