import { execFileSync } from 'node:child_process';
import { globSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { distributionOf, howToInstall, installCommand } from '../../src/lib/system-packages.ts';

const DISTRIBUTIONS = ['debian', 'fedora', 'arch'];

function inSetUp(script, input = '') {
  const all = `set -euo pipefail; source scripts/lib/common.sh; source scripts/lib/system.sh; ${script}`;
  return execFileSync('bash', ['-c', all], { input, encoding: 'utf8' }).trim();
}

test.each([
  ['ID=debian\n', 'debian'],
  ['NAME="Ubuntu"\nVERSION_ID="24.04"\nID=ubuntu\nID_LIKE=debian\n', 'debian'],
  ['ID=zorin\nID_LIKE=ubuntu\n', 'debian'],
  ['VARIANT_ID=workstation\nID=fedora\n', 'fedora'],
  ['ID="almalinux"\nID_LIKE="rhel centos fedora"\n', 'fedora'],
  ["ID='endeavouros'\nID_LIKE='arch'", 'arch'],
  ["ID=fedora\nOSTREE_VERSION='42.1'\n", undefined],
  ['ID="opensuse-tumbleweed"\nID_LIKE="opensuse suse"\n', undefined],
  ['', undefined],
])('Jarvis and its set-up both read %j as %s', (text, expected) => {
  expect([distributionOf(text), inSetUp('distribution_of', text)]).toEqual([
    expected,
    expected ?? '',
  ]);
});

test("each distribution gets its own packages' names, once each", () => {
  const names = ['pactl', 'parec', 'NetworkManager', 'pipewiresrc'];
  expect(DISTRIBUTIONS.map((one) => installCommand(names, one))).toEqual([
    'sudo apt install pulseaudio-utils network-manager gstreamer1.0-pipewire',
    'sudo dnf install pulseaudio-utils NetworkManager pipewire-gstreamer',
    'sudo pacman -S --needed libpulse networkmanager gst-plugin-pipewire',
  ]);
});

test('where the package is not known, a plain sentence is given and no name is guessed', () => {
  expect([installCommand(['git'], undefined), installCommand(['uvx'], 'debian')]).toEqual([
    undefined,
    undefined,
  ]);
  expect(howToInstall('git', 'nonesuch')).toBe(
    "Install your distribution's packages for git and nonesuch.",
  );
});

test('all that a message offers to install has a package on each distribution', () => {
  const names = globSync('{src,skills}/**/*.ts')
    .flatMap((path) => readFileSync(path, 'utf8').match(/(?<=howToInstall\()'[^)]*/g) ?? [])
    .flatMap((list) => list.match(/[^', \n]+/g));
  expect(names).toContain('bwrap');
  expect(names.filter((name) => DISTRIBUTIONS.some((one) => !installCommand([name], one)))).toEqual(
    [],
  );
});

test('set-up lists the missing packages of the groups that it is asked for', () => {
  const missing = (distribution) =>
    inSetUp(`is_present() { [ "$1" = curl ]; }; missing_packages '${distribution}' base app`);
  expect(['fedora', 'arch', ''].map(missing)).toEqual([
    'libgomp libstdc++',
    'gcc-libs',
    'libgomp.so.1 libstdc++.so.6',
  ]);
});

test("set-up doesn't put PulseAudio in the place of PipeWire's sound server", () => {
  const missing = (installed) =>
    inSetUp(`has() { [ "$1" = ${installed} ]; }; missing_packages fedora tests`).split(' ');
  expect(missing('nothing')).toContain('pulseaudio');
  expect(missing('pipewire-pulse')).not.toContain('pulseaudio');
});
