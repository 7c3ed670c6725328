import { expect } from 'vitest';
import { quote } from 'shell-quote';
import { call, startClaude } from '../../test/support/claude-server.ts';
import { JARVIS, makeHome, WORKSPACE } from '../../test/support/home.ts';
import { OPEN, start } from '../../test/support/processes.ts';
import { sawSucceed } from './tool-test.ts';

/** A new user of the built command, with a scripted Claude. `command` has the words that start it. */
export async function startProduct({ files, env, command = [JARVIS] } = {}) {
  const claude = await startClaude();
  const home = makeHome(
    { [`${WORKSPACE}/BOOTSTRAP.md`]: '# completed', ...files },
    { ...claude.env, ...env },
  );
  const [program, ...before] = command;
  const options = { env: home.env, cwd: home.dir };

  const attempt = (...args) => start(program, [...before, ...args], options).done;

  /** Runs a command that must succeed, and gives what it printed. */
  async function jarvis(...args) {
    const { code, stdout, stderr } = await attempt(...args);
    expect(code, stdout + stderr).toBe(0);
    return stdout;
  }

  /** Runs a command at a terminal, where the user answers one question with yes. */
  async function approving(...args) {
    const line = `${quote([...command, ...args])} > .printed`;
    const terminal = start('script', ['-qec', line, '/dev/null'], { ...options, input: OPEN });
    await expect.poll(() => terminal.stdout).toContain('[y/N]');
    terminal.child.stdin.write('y\r');
    return { stderr: (await terminal.done).stdout, stdout: home.read('.printed') };
  }

  /**
   * Has the model call a tool in a new conversation, expects that to succeed, and gives the result.
   * - `request` is what the user said, which is where an address must come from.
   * - `approve` expects a question, and answers it with yes.
   * - `after` is a call to make first. `input` may then be a function of that call's result.
   * - `inner` has the replies to any requests that the tool makes itself.
   */
  async function use(name, input = {}, { request = 'Go ahead.', approve, after, inner = [] } = {}) {
    const latest = () => claude.results().at(-1)?.content;
    claude.add(
      ...(after ? [{ calls: [after] }] : []),
      () => ({ calls: [call(name, typeof input === 'function' ? input(latest()) : input)] }),
      ...inner,
      'Done.',
    );
    const { stdout, stderr } = await (approve ? approving : attempt)(
      'ask',
      '--new',
      '--json',
      request,
    );
    expect(stdout, stderr).not.toBe('');
    const made = JSON.parse(stdout).tools.find((one) => one.name === name);
    expect(made?.status, `${name} answered: ${latest()}`).toBe('ok');
    sawSucceed(name);
    return latest();
  }

  return { home, claude, attempt, jarvis, use };
}
