import { copyFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { scratch } from './home.ts';
import { start } from './processes.ts';

/** Starts the real i3lock under any name. It prints its password field at each key. */
export function startLocker(desktop, name = 'i3lock') {
  const program = join(scratch(), name);
  copyFileSync('/usr/bin/i3lock', program);
  const locker = start('stdbuf', ['-oL', program, '--nofork', '--debug'], {
    env: { ...desktop.env, PATH: process.env.PATH, LANG: 'C.UTF-8' },
  });
  const fields = () => [...(locker.stdout + locker.stderr).matchAll(/current password = (.*)/g)];
  return {
    /** Gives what its password field got, and ends it. A key of the test's own shows that it has caught up. */
    async unlock() {
      await expect.poll(() => desktop.press('7').then(() => fields().at(-1)?.[1])).toMatch(/7$/);
      // It has a second process, which has ended too once their output closes.
      await Promise.all([locker.stop(), locker.done]);
      return fields().at(-1)[1].replace(/7+$/, '');
    },
  };
}
