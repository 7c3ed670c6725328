import { readlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { dependencies, rowsWith } from '../scripts/packages/dependencies.ts';
import { packageOf } from '../src/lib/system-packages.ts';
import { ROOT } from './support/home.ts';
import { run } from './support/processes.ts';

const DISTRIBUTIONS = ['debian', 'fedora', 'arch'];
const NEEDS = ['required', 'recommended', 'suggested'];

test('each dependency has a package on each distribution', () => {
  const names = NEEDS.flatMap(rowsWith);
  expect(names).toContain('libgomp.so.1');
  expect(names.filter((name) => DISTRIBUTIONS.some((one) => !packageOf(name, one)))).toEqual([]);
});

test('a package brings all that set-up installs for the app', async () => {
  const print = `cd "$0" && source scripts/lib/system.sh
    is_present() { false; }
    missing_packages fedora app desktop skills`;
  const wanted = (await run('bash', ['-c', print, ROOT])).split(' ');
  const brought = [...rowsWith('required'), ...rowsWith('recommended')];
  expect(wanted).toContain('bubblewrap');
  expect(brought.map((name) => packageOf(name, 'fedora'))).toEqual(expect.arrayContaining(wanted));
});

test.each(DISTRIBUTIONS)("the package for %s never asks for PulseAudio's server first", (name) => {
  const all = NEEDS.flatMap((need) => dependencies(name, need));
  expect(all.map((choices) => /[\w.+-]+/.exec(choices)[0])).not.toContain('pulseaudio');
});

test("the lock file is still a link into packaging/, from where npm's tarball takes it", () => {
  expect(readlinkSync(join(ROOT, 'package-lock.json'))).toBe('packaging/package-lock.json');
});
