import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { PrivateDesktop } from '../src/computer-use/private-desktop/private-desktop.ts';
import { Programs } from '../src/lib/processes/programs.ts';
import { howToInstall } from '../src/lib/system-packages.ts';
import { ROOT, scratch } from '../test/support/home.ts';
import { start } from '../test/support/processes.ts';

test('a private desktop with a network reaches the outside, and nothing on this machine', async () => {
  const script = join(ROOT, 'test/support/two-machines.ts');
  const namespaces = ['--map-root-user', '--net', '--mount'];
  const { stdout, stderr } = await start(
    'unshare',
    [...namespaces, process.execPath, script, scratch()],
    {
      env: { PATH: `${process.env.PATH}:/usr/sbin` },
    },
  ).done;

  expect(stdout, stderr).not.toBe('');
  expect(JSON.parse(stdout)).toEqual({
    'outside by name': true,
    outside: true,
    display: false,
    loopback: false,
    gateway: false,
    'name server': false,
    'own address': false,
    'second address': false,
    'IPv6 address': false,
    'new address': false,
  });
});

test('without slirp4netns, a private desktop with a network is refused and the package is named', async () => {
  const [bin, all] = [scratch(), new Programs(process.env)];
  for (const name of ['bwrap', 'Xvfb', 'openbox', 'dbus-daemon', 'ip', 'unshare', 'nsenter'])
    symlinkSync(all.find(name), join(bin, name));

  await expect(PrivateDesktop.start(scratch(), true, new Programs({ PATH: bin }))).rejects.toThrow(
    `needs slirp4netns. ${howToInstall('slirp4netns')}`,
  );
});
