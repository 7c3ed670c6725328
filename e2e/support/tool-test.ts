import { expect, test } from 'vitest';

const CLAIM = /\[tools: ([\w, ]+)\]$/;

/** The tools that have succeeded in the running test. */
let succeeded = new Set();

/** Only for the helpers that drive the built product, once it has reported a call as ok. */
export function sawSucceed(name) {
  succeeded.add(name);
}

/** For calls that the tray app made: takes note of those that its activity log lists as ok. */
export async function noteActivity(home) {
  const { stdout } = await home.jarvis('activity', '--json', '--count', '1000');
  for (const { tool, status } of JSON.parse(stdout)) if (status === 'ok') sawSucceed(tool);
}

/** A test that stands for these tools, and fails unless each of them succeeds in the built product while it runs. */
export function toolTest(tools, sentence, body) {
  test(`${sentence} [tools: ${tools.join(', ')}]`, () => expectToSucceed(tools, body));
}

export async function expectToSucceed(tools, body) {
  succeeded = new Set();
  await body();
  const unseen = tools.filter((name) => !succeeded.has(name));
  expect(unseen, 'These tools never succeeded in the built product').toEqual([]);
}

/** The tools that a test of this name stands for. */
export function toolsClaimedBy(name) {
  return CLAIM.exec(name)?.[1].split(', ') ?? [];
}
