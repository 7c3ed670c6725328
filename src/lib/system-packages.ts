// Names the packages of this Linux distribution. Set-up reads the same table, in scripts/lib/system.sh.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { attempt } from './errors.ts';
import { placesOf } from './places.ts';

/** These are in the order of the table's columns. Each also stands for the distributions that are built on it. */
const DISTRIBUTIONS = ['debian', 'fedora', 'arch'] as const;
export type Distribution = (typeof DISTRIBUTIONS)[number];

const INSTALL: Record<Distribution, string> = {
  debian: 'sudo apt install',
  fedora: 'sudo dnf install',
  arch: 'sudo pacman -S --needed',
};

let release: string | undefined;
let table: Map<string, string[]> | undefined;

const read = (path: string): string | undefined => attempt(() => readFileSync(path, 'utf8'));

/** Gives the text of this system's os-release file, or an empty one. */
export function osRelease(): string {
  return (release ??= read('/etc/os-release') ?? read('/usr/lib/os-release') ?? '');
}

export function releaseField(text: string, name: string): string | undefined {
  return new RegExp(`^${name}=(["']?)(.*)\\1\\s*$`, 'm').exec(text)?.[2];
}

export function distributionOf(text: string): Distribution | undefined {
  // Fedora's image-based editions have no working dnf.
  if (releaseField(text, 'OSTREE_VERSION') !== undefined) return undefined;
  return ['ID', 'ID_LIKE']
    .flatMap((name) => releaseField(text, name)?.split(/\s+/) ?? [])
    .map((id) => DISTRIBUTIONS.find((known) => known === (id === 'ubuntu' ? 'debian' : id)))
    .find(Boolean);
}

export function packageOf(name: string, distribution: Distribution): string | undefined {
  table ??= new Map(
    (read(join(placesOf({}).app, 'packaging', 'system-packages.txt')) ?? '')
      .split('\n')
      .filter((line) => /^[^#\s]/.test(line))
      .map((line) => line.split(/\s+/))
      .map(([row = '', , ...packages]) => [row, packages]),
  );
  const found = table.get(name)?.[DISTRIBUTIONS.indexOf(distribution)];
  return found === '-' ? undefined : found;
}

/** Gives the command that installs these rows of the table, or nothing if one has no known package there. */
export function installCommand(
  names: readonly string[],
  distribution: Distribution | undefined,
): string | undefined {
  if (!distribution) return undefined;
  const packages = new Set(names.map((name) => packageOf(name, distribution)));
  return packages.has(undefined) ? undefined : [INSTALL[distribution], ...packages].join(' ');
}

/**
 * Says how to install rows of packaging/system-packages.txt on this system. Put it last in a message: it ends in a
 * command to paste, with no full stop.
 */
export function howToInstall(...names: string[]): string {
  const command = installCommand(names, distributionOf(osRelease()));
  if (command) return `To install what is missing, run: ${command}`;
  const list = new Intl.ListFormat('en-GB').format(names);
  return `Install your distribution's ${names.length > 1 ? 'packages' : 'package'} for ${list}.`;
}
