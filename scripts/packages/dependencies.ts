// Reads packaging/dependencies.txt.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { packageOf, type Distribution } from '../../src/lib/system-packages.ts';

export type Need = 'required' | 'recommended' | 'suggested';

/** These need a version, or another package would do as well. Where none is installed, the first is taken. */
const WORDINGS: Record<Distribution, Record<string, string>> = {
  debian: {
    libc6: 'libc6 (>= 2.34)',
    'libgtk-3-0': 'libgtk-3-0t64 | libgtk-3-0',
    libasound2: 'libasound2t64 | libasound2',
    'pipewire-pulse': 'pipewire-pulse | pulseaudio',
    'xdg-desktop-portal-gtk': 'xdg-desktop-portal-gtk | xdg-desktop-portal-backend',
  },
  fedora: {
    glibc: 'glibc >= 2.34',
    'pipewire-pulseaudio': '(pipewire-pulseaudio or pulseaudio)',
    'ffmpeg-free': '(ffmpeg-free or ffmpeg)',
  },
  arch: {},
};

/** Gives the names of rows in packaging/system-packages.txt. */
export function rowsWith(need: Need): string[] {
  return readFileSync(join(import.meta.dirname, '../../packaging/dependencies.txt'), 'utf8')
    .split('\n')
    .map((line) => line.split(/ +/))
    .flatMap(([rowNeed, name]) => (rowNeed === need && name ? [name] : []));
}

/** Gives the packages as that distribution's package manager writes them. */
export function dependencies(distribution: Distribution, need: Need): string[] {
  const packages = rowsWith(need).map((name) => {
    const found = packageOf(name, distribution);
    if (!found) throw new Error(`system-packages.txt has no ${distribution} package for ${name}.`);
    return found;
  });
  return [...new Set(packages)].map((name) => WORDINGS[distribution][name] ?? name);
}
