import { expect } from 'vitest';
import { JARVIS } from '../../test/support/home.ts';
import { OPEN, start } from '../../test/support/processes.ts';

export function inTerminal(home, args) {
  const terminal = start('script', ['-qec', `"${JARVIS}" ${args}`, '/dev/null'], {
    env: home.env,
    input: OPEN,
  });
  const shows = (text) => expect.poll(() => terminal.stdout).toContain(text);
  const type = (prompt, keys) => shows(prompt).then(() => terminal.child.stdin.write(keys));
  return { done: terminal.done, shows, type };
}
