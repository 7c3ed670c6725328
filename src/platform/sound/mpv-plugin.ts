import { readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Programs } from '../../lib/processes/programs.ts';
import { howToInstall } from '../../lib/system-packages.ts';

export const INSTALL_MPV_PLUGIN = howToInstall('mpv-mpris');

/** Tells whether mpv is installed but would start without its MPRIS plug-in. */
export async function mpvLacksPlugin(programs: Programs): Promise<boolean> {
  if (!programs.find('mpv')) return false;
  const { MPV_HOME: own, XDG_CONFIG_HOME: config, HOME: home = '/' } = programs.env;
  const usual = [
    join(config || join(home, '.config'), 'mpv'),
    join(home, '.mpv'),
    '/etc/mpv',
    '/usr/local/etc/mpv',
  ];
  const folders = own ? [own] : usual;
  const [options, scripts] = await Promise.all([
    Promise.all(folders.map((one) => readFile(join(one, 'mpv.conf'), 'utf8').catch(() => ''))),
    Promise.all(folders.map((one) => readdir(join(one, 'scripts')).catch(() => []))),
  ]);
  const hasOption = (line: RegExp): boolean => options.some((text) => line.test(text));
  if (hasOption(/^ *scripts?(?:-\w+)? *=.*mpris/m)) return false;
  return (
    hasOption(/^ *load-scripts *= *no\b/m) ||
    !scripts.flat().some((name) => /mpris.*\.so$/.test(name))
  );
}
