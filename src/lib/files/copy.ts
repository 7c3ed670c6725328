// Node's own copy drops hard links, attributes and holes, so the system's `cp` does the work.
import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { throwIfBug } from 'agent-harness/bugs';
import { Problem } from '../errors.ts';
import { Programs } from '../processes/programs.ts';
import { onDisk } from './raw-names.ts';

const PATH = `/usr/bin:/bin:${process.env.PATH ?? ''}`;
/** An argument can only be UTF-8, so each is passed in octal, and the shell turns it back into bytes. */
const FROM_OCTAL = 'for a do b=$(printf "%bx" "$a"); set -- "$@" "${b%x}"; shift; done; exec "$@"';

/** Copies a file, link or folder whole to a name that is free, and waits until it is on the disk. */
export async function copyTree(from: string, to: string, signal?: AbortSignal): Promise<void> {
  await run(['cp', '--archive', '--reflink=auto', '--no-target-directory', '--', from, to], signal);
  await run(['sync', '--file-system', '--', to.replace(/[^/]+$/, '')], signal);
}

/** Gives a file another's mode, owner, group and extended attributes, as far as this user may. */
export function copyAttributes(from: string, to: string): Promise<void> {
  return run(['cp', '--attributes-only', '--preserve=mode,ownership,xattr', '--', from, to]);
}

async function run(words: string[], signal?: AbortSignal): Promise<void> {
  const octal = words.map((word) =>
    Array.from(Buffer.from(onDisk(word)), (byte) => `\\0${byte.toString(8).padStart(3, '0')}`).join(
      '',
    ),
  );
  // A copy that outlived a killed Jarvis would bring back what the next start has cleared away.
  const setpriv = new Programs({ PATH }).find('setpriv');
  const [program, ...args] = [
    ...(setpriv ? [setpriv, '--pdeathsig', 'KILL'] : []),
    ...['/bin/sh', '-c', FROM_OCTAL, 'sh', ...octal],
  ] as [string, ...string[]];
  const running = promisify(execFile)(program, args, {
    env: { PATH, LC_ALL: 'C' },
    signal,
    killSignal: 'SIGKILL',
  });
  const ended = new Promise((resolve) => running.child.once('close', resolve));
  await running.catch(async (error: unknown) => {
    await ended;
    signal?.throwIfAborted();
    throwIfBug(error);
    const said = (error as { stderr?: string }).stderr?.split('\n')[0] ?? '';
    if (/No space left|quota exceeded/.test(said))
      throw Object.assign(new Error(said), { code: 'ENOSPC', dest: words.at(-1) });
    const cause = said.replace(/^\w+: /, '').replace(/\.jarvis-\w+\.tmp/g, '…');
    throw new Problem(
      `The copy failed, and nothing was changed: ${cause || 'cp could not be run'}.`,
    );
  });
}
