import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { accessSync, constants, statSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import type { Readable } from 'node:stream';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import { attempt, codeOf, Problem } from '../errors.ts';
import { userEnvironment } from '../secrets/keys.ts';
import type { Environment } from '../places.ts';
import { howToInstall } from '../system-packages.ts';

const TIMEOUT_MS = 5000;
const [MAX_TEXT_MB, MAX_PICTURE_MB] = [2, 200];
/** A launcher that fails does so at once. One that works may stay until its application closes. */
const LAUNCH_MS = 1000;

/** A shell, or `env`, ends with this code when it can't find a program. */
export const NOT_FOUND = 127;

export const sayFailure = (failure: number | string): string =>
  typeof failure === 'number' ? `exit code ${failure}` : `the signal ${failure}`;

export class NotInstalled extends Problem {}

/** Runs the desktop's own programs. They get the user's environment, without its keys. */
export class Programs {
  readonly env: Environment;

  constructor(env: Environment) {
    this.env = userEnvironment(env);
  }

  find(name: string): string | undefined {
    const folders = (this.env.PATH ?? '').split(':').filter((folder) => folder.startsWith('/'));
    return (name.startsWith('/') ? [name] : folders.map((folder) => join(folder, name))).find(
      isExecutable,
    );
  }

  /** Gives what the program prints, in English. */
  async output(name: string, ...args: string[]): Promise<string> {
    return (await this.bytes(name, args, MAX_TEXT_MB)).toString();
  }

  async bytes(name: string, args: string[], megabytes = MAX_PICTURE_MB): Promise<Buffer> {
    const options = {
      env: { ...this.env, LC_ALL: 'C.UTF-8', LANGUAGE: '' },
      timeout: TIMEOUT_MS,
      maxBuffer: megabytes * 1e6,
      encoding: 'buffer' as const,
    };
    const { stdout } = await promisify(execFile)(this.#need(name), args, options).catch(
      (error: unknown) => {
        if (codeOf(error) === 'ERR_CHILD_PROCESS_STDIO_MAXBUFFER')
          throw new Problem(`${name} gave more than ${megabytes} MB.`);
        const said = (error as { stderr?: Buffer }).stderr?.toString().trim().split('\n')[0] ?? '';
        throw new Problem(said ? `${name} failed: ${said}` : `${name} failed.`, undefined, {
          cause: error,
        });
      },
    );
    return stdout;
  }

  /** Gives what the program prints, a line at a time, until it ends or the signal fires. */
  lines(name: string, args: string[], signal: AbortSignal): AsyncIterable<string> {
    return createInterface(this.stream(name, args, signal));
  }

  /** Gives what the program prints, as it comes, until it ends or the signal fires. */
  stream(name: string, args: string[], signal: AbortSignal): Readable {
    // Without setpriv, the program would go on for ever if this process were killed.
    const setpriv = this.find('setpriv');
    const [program = '', ...rest] = [
      ...(setpriv ? [setpriv, '--pdeathsig', 'KILL'] : []),
      this.#need(name),
      ...args,
    ];
    const child = spawn(program, rest, {
      env: { ...this.env, LC_ALL: 'C.UTF-8', LANGUAGE: '' },
      stdio: ['ignore', 'pipe', 'ignore'],
      signal,
    });
    child.on('error', () => undefined);
    return child.stdout;
  }

  /** Starts something that outlives Jarvis. */
  async launch(name: string, args: string[], input?: string | Buffer): Promise<void> {
    const failure = await this.start(name, args, { input });
    if (failure !== undefined) throw new Problem(`${name} failed with ${sayFailure(failure)}.`);
  }

  /** Works like `launch`, but gives the exit code or the signal of a program that fails at once. */
  async start(
    name: string,
    args: string[],
    { input, folder, env }: { input?: string | Buffer; folder?: string; env?: Environment } = {},
  ): Promise<number | string | undefined> {
    const child = spawn(this.#need(name), args, {
      env: { ...this.env, ...env },
      cwd: folder ?? this.env.HOME,
      detached: true,
      stdio: [input === undefined ? 'ignore' : 'pipe', 'ignore', 'ignore'],
    });
    child.unref();
    child.stdin?.on('error', () => undefined).end(input);
    try {
      await Promise.race([once(child, 'exit'), sleep(LAUNCH_MS)]);
    } catch (error) {
      // The program is there, so what is missing is its interpreter.
      if (codeOf(error) === 'ENOENT') return NOT_FOUND;
      throw error;
    }
    return child.exitCode || (child.signalCode ?? undefined);
  }

  #need(name: string): string {
    const path = this.find(name);
    if (path) return path;
    throw new NotInstalled(`This needs ${name}. ${howToInstall(name)}`);
  }
}

function isExecutable(path: string): boolean {
  const isFile = attempt(() => {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  });
  return isFile ?? false;
}
