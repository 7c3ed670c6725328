import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { PrivateDesktop } from '../../src/computer-use/private-desktop/private-desktop.ts';
import { tryBubblewrap, whyBlocked } from '../../src/lib/processes/bubblewrap.ts';
import { Programs } from '../../src/lib/processes/programs.ts';
import { Floor } from '../../src/settings/local-only.ts';
import { residenceOfServer } from '../../src/skills/mcp/destinations.ts';
import { scratch } from '../support/home.ts';
import { startJarvis } from '../support/jarvis.ts';

/** Gives a PATH on which bubblewrap fails as it does on Ubuntu 24.04. */
function blocked() {
  const bin = scratch();
  const refuse = "#!/bin/sh\necho 'bwrap: setting up uid map: Permission denied' >&2\nexit 1\n";
  for (const name of ['bwrap', 'Xvfb', 'openbox'])
    writeFileSync(join(bin, name), refuse, { mode: 0o755 });
  return { PATH: `${bin}:${process.env.PATH}` };
}

test('bubblewrap counts as working only if it starts', () => {
  const works = (env) =>
    ['offline', 'sealed'].map((kind) => tryBubblewrap(new Programs(env), kind).works);
  expect([process.env, blocked(), { PATH: '/nowhere' }].map(works)).toEqual([
    [true, true],
    [false, false],
    [false, false],
  ]);
});

test.each([
  [{ 'kernel.apparmor_restrict_unprivileged_userns': '1' }, /AppArmor.*apparmor_parser -r \S+$/],
  [{ 'kernel.unprivileged_userns_clone': '0' }, /turned off.*kernel.unprivileged_userns_clone=1/],
  [{ 'user.max_user_namespaces': '0' }, /turned off.*user.max_user_namespaces=15000/],
  [{ 'kernel.apparmor_restrict_unprivileged_userns': '0' }, /\(its words\).*container/],
])('with the kernel settings %j, the fix is %s', (settings, expected) => {
  const { cause, fix } = whyBlocked('its words', (name) => settings[name]);
  expect(`${cause} ${fix}`).toMatch(expected);
});

test('with a blocked bubblewrap, the read-only shell is not offered', async () => {
  const { ask, claude } = await startJarvis({ env: blocked() });
  await ask('hi', 'Hello.');
  expect(
    claude.requests[0].tools.map(({ name }) => name).filter((name) => name.startsWith('run_')),
  ).toEqual(['run_command']);
});

test('with a blocked bubblewrap, Local only refuses programs, and so does a private desktop', async () => {
  const [env, floor] = [blocked(), new Floor({ current: { residency_floor: 'machine' } })];
  expect(() => floor.confine('a command', ['true'], env)).toThrow(/^Refused.*bubblewrap/);
  expect(await residenceOfServer({ command: 'true', args: [] }, env, floor)).toMatchObject({
    reach: 'unknown',
  });
  await expect(PrivateDesktop.start(scratch(), false, new Programs(env))).rejects.toThrow(
    /needs a sandbox.*bubblewrap/,
  );
});
