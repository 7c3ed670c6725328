import { cpSync, existsSync, readFileSync, realpathSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import manifest from '../package.json' with { type: 'json' };
import { CONFIG, makeHome, ROOT } from '../test/support/home.ts';
import { run } from '../test/support/processes.ts';

const LONG = { timeout: 1_800_000 };
const APP = '.cache/jarvis/app';
/** These tests need no model, and with this they can't download one. */
const SETTINGS = 'model_source: /nowhere';
let home, env, removeHome;

// The tests share a home folder, so that the dependencies are downloaded once.
beforeAll(async () => {
  const earlier = {
    [CONFIG]: SETTINGS,
    // An earlier release let npm choose the versions, and left this behind.
    [`${APP}/package-lock.json`]: '{"lockfileVersion": 3, "packages": {}}',
    [`${APP}/.runtime/electron.for`]: readFileSync(join(ROOT, '.runtime/electron.for')),
  };
  home = makeHome(earlier, {}, (remove) => (removeHome = remove));
  symlinkSync(realpathSync(join(ROOT, '.runtime/electron')), home.path(`${APP}/.runtime/electron`));
  env = {
    ...Object.fromEntries(Object.entries(process.env).filter(([name]) => !/^XDG_/.test(name))),
    ...home.env,
    PATH: process.env.PATH,
    npm_config_prefix: home.path('npm'),
    npm_config_cache: await run('npm', ['config', 'get', 'cache']),
    npm_config_userconfig: await run('npm', ['config', 'get', 'userconfig']),
  };
});
afterAll(() => removeHome());

const jarvis = (...args) => run(home.path('npm/bin/jarvis'), args, env);

function versionsIn(lockFile) {
  const { packages } = JSON.parse(readFileSync(lockFile, 'utf8'));
  return Object.entries(packages).map(([path, { version }]) => `${path}@${version}`);
}

async function expectTestedVersions() {
  // At login, the autostart file and the systemd unit may both be the first to run.
  const answers = await Promise.all([jarvis('--version'), jarvis('--version')]);
  expect(answers).toEqual([manifest.version, manifest.version]);
  const tested = new Set(versionsIn(join(ROOT, 'package-lock.json')));
  const installed = versionsIn(home.path(`${APP}/node_modules/.package-lock.json`));
  expect(installed.length).toBeGreaterThan(Object.keys(manifest.devDependencies).length);
  expect(installed.filter((version) => !tested.has(version))).toEqual([]);
  // Until something newer is published, the versions would agree by luck.
  expect(home.read(`${APP}/package-lock.json`)).toBe(
    readFileSync(join(ROOT, 'package-lock.json'), 'utf8'),
  );
}

test('from the packed tarball, it installs the versions that were tested', LONG, async () => {
  const tarball = await run('npm', ['pack', ROOT, '--pack-destination', home.dir], env);
  await run('npm', ['install', '-g', home.path(tarball)], env);
  await expectTestedVersions();
  await jarvis('ask', 'set a pasta timer for 9 hours');
});

test("uninstalling leaves the user's settings and data", async () => {
  await run('npm', ['uninstall', '-g', 'jarvis'], env);
  expect(existsSync(home.path('npm/bin/jarvis'))).toBe(false);
  expect(home.read(CONFIG)).toBe(SETTINGS);
  expect(existsSync(home.places.database)).toBe(true);
});

test('from a git URL, it installs them too, and finds the data again', LONG, async () => {
  // A repository of its own also has the changes that aren't committed yet.
  const repository = home.path('repository');
  const files = await run('git', ['-C', ROOT, 'ls-files', '-z', '-co', '--exclude-standard']);
  for (const file of files.split('\0').filter((name) => name && existsSync(join(ROOT, name))))
    cpSync(join(ROOT, file), join(repository, file), { verbatimSymlinks: true });
  const git = (...args) => run('git', ['-C', repository, ...args], env);
  await git('init');
  await git('add', '.');
  await git(
    '-c',
    'user.name=Tester',
    '-c',
    'user.email=tester@example.org',
    'commit',
    '-qm',
    'All',
  );

  await run('npm', ['install', '-g', '--allow-git=all', `git+file://${repository}`], env);
  await expectTestedVersions();
  expect(await jarvis('ask', 'how long is left on the timer')).toMatch(/pasta/i);
});
