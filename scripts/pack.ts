// Packs the unpacked app as a .deb and a .tar.gz with the system's own tools, which electron-builder would download.
// Usage: node scripts/pack.ts [--quick] FOLDER
import { execFileSync } from 'node:child_process';
import { cpSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { parse } from 'yaml';
import { z } from 'zod';
import manifest from '../package.json' with { type: 'json' };

const { values, positionals } = parseArgs({
  options: { quick: { type: 'boolean' } },
  allowPositionals: true,
});
const output = resolve(positionals[0] ?? 'release');
process.chdir(dirname(import.meta.dirname));

const Names = z.array(z.string());
const { appId, deb } = z
  .object({
    appId: z.string(),
    deb: z.object({
      depends: Names,
      recommends: Names,
      afterInstall: z.string(),
      afterRemove: z.string(),
    }),
  })
  .parse(parse(readFileSync('electron-builder.yml', 'utf8')));
const run = (command: string, ...args: string[]): string =>
  execFileSync(command, args, { encoding: 'utf8' }).trim();

const unpacked = join(
  output,
  process.arch === 'x64' ? 'linux-unpacked' : `linux-${process.arch}-unpacked`,
);
const root = join(output, 'deb');
rmSync(root, { recursive: true, force: true });
mkdirSync(join(root, 'opt'), { recursive: true });
run('cp', '-al', unpacked, join(root, 'opt/Jarvis'));
const files = {
  'DEBIAN/postinst': deb.afterInstall,
  'DEBIAN/postrm': deb.afterRemove,
  [`usr/share/applications/${appId}.desktop`]: `packaging/${appId}.desktop`,
  [`usr/share/icons/hicolor/512x512/apps/${appId}.png`]: 'dist/icons/app.png',
  [`usr/share/icons/hicolor/scalable/apps/${appId}.svg`]: 'assets/icons/app.svg',
  'usr/share/doc/jarvis/copyright': 'LICENSE',
};
for (const [to, from] of Object.entries(files)) cpSync(from, join(root, to));
const architecture = run('dpkg', '--print-architecture');
const control = {
  Package: manifest.name,
  Version: manifest.version,
  Architecture: architecture,
  Maintainer: manifest.author,
  Section: 'utils',
  Priority: 'optional',
  'Installed-Size': parseInt(run('du', '-sk', root)),
  Depends: deb.depends.join(', '),
  Recommends: deb.recommends.join(', '),
  Description: manifest.description,
};
writeFileSync(
  join(root, 'DEBIAN/control'),
  Object.entries(control)
    .map(([key, value]) => `${key}: ${value}\n`)
    .join(''),
);
run('chmod', '-R', 'a+rX,go-w', root);

const stem = join(output, `${manifest.name}_${manifest.version}_${architecture}`);
run(
  'dpkg-deb',
  '--root-owner-group',
  ...(values.quick ? ['-Znone'] : ['-Zzstd', '-z9']),
  '--build',
  root,
  `${stem}.deb`,
);
if (!values.quick)
  run('tar', '--owner=0', '--group=0', '-czf', `${stem}.tar.gz`, '-C', join(root, 'opt'), 'Jarvis');
rmSync(root, { recursive: true });
console.log(`${stem}.deb`);
