// No Fedora or Arch system is at hand, so each package is installed into an empty folder, and runs on this system's libraries.
import { mkdirSync, realpathSync, statSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { dependencies } from '../scripts/packages/dependencies.ts';
import { makeHome, ROOT, scratch } from '../test/support/home.ts';
import { run, start } from '../test/support/processes.ts';
import { utter } from '../test/support/speech.ts';
import { expectSaid } from '../test/support/transcripts.ts';

const LONG = 1_800_000;
let rpm, archive, removeOutput;

beforeAll(async () => {
  const output = scratch((remove) => (removeOutput = remove));
  const built = await run(join(ROOT, 'scripts/package'), ['--output', output, 'rpm', 'archive']);
  [rpm, archive] = built.split('\n');
}, LONG);
afterAll(() => removeOutput());

async function expectSpokenTurn(jarvis) {
  const home = makeHome();
  mkdirSync(home.path('.cache/jarvis'), { recursive: true });
  symlinkSync(realpathSync(join(ROOT, '.runtime/models')), home.places.models);
  const [question, answer] = [await utter('What is seven times six?'), home.path('answer.wav')];
  const reply = await run(jarvis, ['ask', '--audio', question, '--speak-to', answer], home.env);
  expect(reply).toContain('42');
  expectSaid(await run(jarvis, ['transcribe', answer], home.env), reply);
  return home;
}

async function expectInstalledIn(root) {
  const links = (await run('find', [join(root, 'usr'), '-type', 'l'])).split('\n');
  expect(links).toContain(join(root, 'usr/lib/systemd/user/jarvis.service'));
  for (const link of links) expect(realpathSync(link)).toContain(join(root, 'opt/Jarvis'));
  const { mode, uid } = statSync(join(root, 'opt/Jarvis/chrome-sandbox'));
  expect([mode & 0o7777, uid]).toEqual([0o4755, 0]);
  expect(await run('find', [root, '-ipath', `${root}/*jarvis*`, '!', '-uid', '0'])).toBe('');
  const launcher = join(root, 'usr/share/applications/org.jarvis.Assistant.desktop');
  await run('desktop-file-validate', [launcher]);
  await expectSpokenTurn(join(root, 'usr/bin/jarvis'));
}

const leftIn = (root) => run('find', [root, '-ipath', `${root}/*jarvis*`]);

test('the .rpm installs, answers a spoken request, and is removed whole', async () => {
  const root = scratch();
  const inRoot = (...args) => run('rpm', ['--root', root, '--dbpath', '/database', ...args]);
  await inRoot('--install', '--nodeps', rpm);
  await expectInstalledIn(root);
  await inRoot('--erase', 'jarvis');
  expect(await leftIn(root)).toBe('');
});

test("the .rpm names Fedora's packages, and offers no library of its own", async () => {
  const list = async (option) => (await run('rpm', ['-qp', option, rpm])).split('\n');
  const required = (await list('--requires')).filter((name) => !name.startsWith('rpmlib('));
  expect(required.sort()).toEqual(dependencies('fedora', 'required').sort());
  expect(await list('--recommends')).toEqual(
    expect.arrayContaining(['xdg-desktop-portal', '(pipewire-pulseaudio or pulseaudio)']),
  );
  expect((await list('--provides')).filter((name) => !name.startsWith('jarvis'))).toEqual([]);
});

const EXPECTED_ERRORS = [
  // Electron and the native modules are shipped as their makers built them.
  /^(dir-or-file-in-opt|binary-or-shlib-defines-rpath|files-duplicated-waste) /,
  /^(\S*script\S*|zero-length) \S+\/node_modules\//,
  /^(setuid-binary|non-standard-executable-perm) \S+\/chrome-sandbox /,
  // The package is built by its user, and names its libraries by hand.
  /^(no-signature|no-changelogname-tag|explicit-lib-dependency)/,
];

test('rpmlint finds no error but those that we expect', { timeout: LONG }, async () => {
  const { stdout } = await start('rpmlint', [rpm]).done;
  expect(stdout).toContain('1 packages and 0 specfiles checked');
  const errors = stdout.match(/(?<=: E: ).*/g);
  expect(errors.filter((error) => !EXPECTED_ERRORS.some((known) => known.test(error)))).toEqual([]);
});

test('the archive answers a spoken request from any folder, and adds a launcher', async () => {
  const folder = join(scratch(), 'my programs');
  mkdirSync(folder);
  await run('tar', ['-xf', archive, '-C', folder]);
  const jarvis = join(folder, 'Jarvis/resources/app/bin/jarvis');
  const home = await expectSpokenTurn(jarvis);
  await run(jarvis, ['integrate'], home.env);
  expect(home.read('.local/share/applications/org.jarvis.Assistant.desktop')).toContain(
    `Exec="${jarvis}" open`,
  );
});

test(
  'the PKGBUILD makes a package that pacman installs and removes',
  { timeout: LONG },
  async () => {
    const [work, root] = [scratch(), scratch()];
    const file = join(work, 'packages');
    mkdirSync(file);
    const env = {
      ...process.env,
      BUILDDIR: work,
      PKGDEST: file,
      PKGEXT: '.pkg.tar',
      // In a user namespace, a real change of owner fails in a way that fakeroot doesn't expect.
      FAKEROOTDONTTRYCHOWN: '1',
    };
    // makepkg refuses to run as root.
    const makepkg = (option) =>
      start('unshare', ['--map-user=1000', '--map-group=1000', 'makepkg', option], {
        env,
        cwd: join(ROOT, 'packaging/arch'),
      }).done;
    const { code, stderr } = await makepkg('--nodeps');
    expect(code, stderr).toBe(0);
    const built = (await makepkg('--packagelist')).stdout.trim();

    const info = await run('tar', ['-xOf', built, '.PKGINFO']);
    expect(info.match(/(?<=^depend = ).*/gm)).toEqual(dependencies('arch', 'required'));
    expect(info).toContain('optdepend = bubblewrap: the sandbox for commands');

    const pacman = (...args) =>
      run('pacman', [
        '--root',
        root,
        '--dbpath',
        work,
        '--logfile=/dev/null',
        '--noconfirm',
        ...args,
      ]);
    await pacman('-Udd', built);
    await expectInstalledIn(root);
    await pacman('-R', 'jarvis');
    expect(await leftIn(root)).toBe('');
  },
);
