import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { onTestFinished } from 'vitest';

/** Starts a process and gathers its output. It is ended with the test, or with `cleanUp`. */
export function start(command, args, { env, cwd, input, cleanUp = onTestFinished } = {}) {
  const child = spawn(command, args, {
    env,
    cwd,
    stdio: [input === undefined ? 'ignore' : 'pipe', 'pipe', 'pipe'],
  });
  const process = { child, stdout: '', stderr: '' };
  child.stdout.setEncoding('utf8').on('data', (text) => (process.stdout += text));
  child.stderr.setEncoding('utf8').on('data', (text) => (process.stderr += text));
  child.stdin?.on('error', () => undefined);
  if (input !== undefined && input !== OPEN) child.stdin.end(input);
  const exited = once(child, 'exit');
  const done = once(child, 'close').then(([code]) => ({
    code,
    stdout: process.stdout,
    stderr: process.stderr,
  }));
  const stop = async (signal = 'SIGTERM') => {
    child.kill(signal);
    await exited;
  };
  cleanUp(() => stop());
  return Object.assign(process, { done, exited, stop });
}

/** As `input`: leaves stdin open. */
export const OPEN = Symbol('open');

/** Runs a tool that must succeed, and gives its output. */
export async function run(command, args, env = process.env) {
  const { code, stdout, stderr } = await start(command, args, { env, cleanUp: () => undefined })
    .done;
  if (code !== 0) throw new Error(`${command} ${args.join(' ')} exited with ${code}: ${stderr}`);
  return stdout.trim();
}

/** Waits for the first line that a server prints. */
export async function firstLine(server) {
  while (!server.stdout.includes('\n')) await once(server.child.stdout, 'data');
  return server.stdout.split('\n')[0];
}

/** The ids of a process's children whose command lines hold `word`. */
export async function childrenOf(pid, word) {
  const lines = await run('ps', ['-o', 'pid=,args=', '--ppid', String(pid)]).catch(() => '');
  return lines
    .split('\n')
    .filter((line) => line.includes(word))
    .map((line) => parseInt(line));
}

export async function parentOf(pid) {
  return Number(await run('ps', ['-o', 'ppid=', '-p', String(pid)]));
}
