// Each kind of package, made with the system's own tools.
import { cpSync, mkdirSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import manifest from '../../package.json' with { type: 'json' };
import { dependencies, type Need } from './dependencies.ts';
import { FOLDER, layOut, run, USUAL_LAYOUT } from './tree.ts';

export interface Build {
  /** This folder holds Electron with Jarvis in it. */
  app: string;
  /** This folder is empty, and is removed afterwards. */
  work: string;
  output: string;
  /** A test has no use for a small file. */
  compress: boolean;
}

export interface Format {
  /** It needs this program, which not every system has. */
  tool?: string;
  /** Gives the path of what it made. */
  make: (build: Build) => string;
}

const DESCRIPTION = [
  'Press a key and say what you want. Jarvis works on your documents, mail,',
  'calendar, music and desktop, asks before anything destructive, and answers',
  'aloud. It runs on your own machine, or with a model service that you choose.',
];
const ARCHITECTURE = process.arch === 'x64' ? 'amd64' : process.arch;
const STEM = `${manifest.name}_${manifest.version}_${ARCHITECTURE}`;
/** With the time in its version, a package manager takes a later build as an upgrade. */
const RELEASE = new Date(Number(process.env.SOURCE_DATE_EPOCH) * 1000 || Date.now())
  .toISOString()
  .replace(/\D/g, '')
  .slice(0, 14);

function deb({ app, work, output, compress }: Build): string {
  layOut(app, work, {
    zshCompletion: 'usr/share/zsh/vendor-completions/_jarvis',
    licence: 'usr/share/doc/jarvis/copyright',
  });
  const control = {
    Package: manifest.name,
    Version: `${manifest.version}-${RELEASE}`,
    Architecture: ARCHITECTURE,
    Maintainer: manifest.author,
    Section: 'utils',
    Priority: 'optional',
    'Installed-Size': parseInt(run('du', '-sk', work)),
    Depends: dependencies('debian', 'required').join(', '),
    Recommends: dependencies('debian', 'recommended').join(', '),
    Suggests: dependencies('debian', 'suggested').join(', '),
    Description: [manifest.description, ...DESCRIPTION].join('\n '),
  };
  cpSync('packaging/after-install', join(work, 'DEBIAN/postinst'));
  cpSync('packaging/after-remove', join(work, 'DEBIAN/postrm'));
  writeFileSync(
    join(work, 'DEBIAN/control'),
    Object.entries(control)
      .map(([key, value]) => `${key}: ${value}\n`)
      .join(''),
  );
  run('chmod', '-R', 'a+rX,go-w', join(work, 'DEBIAN'));
  const file = join(output, `${STEM}.deb`);
  const compression = compress ? ['-Zzstd', '-z7'] : ['-Znone'];
  run('dpkg-deb', '--root-owner-group', ...compression, '--build', work, file);
  return file;
}

function rpm({ app, work, output, compress }: Build): string {
  const files = layOut(app, join(work, 'tree'), USUAL_LAYOUT);
  const tags = (tag: string, need: Need): string[] =>
    dependencies('fedora', need).map((name) => `${tag}: ${name}`);
  const spec = [
    // The binaries are other projects' own builds, which rpm must not strip or index.
    '%global __spec_install_post %{nil}',
    '%global debug_package %{nil}',
    '%global _build_id_links none',
    `%global _binary_payload ${compress ? 'w7.zstdio' : 'w.ufdio'}`,
    `Name: ${manifest.name}`,
    `Version: ${manifest.version}`,
    `Release: ${RELEASE}`,
    `Summary: ${manifest.description}`,
    `License: ${manifest.license}`,
    `Packager: ${manifest.author}`,
    'Group: Applications/Productivity',
    // Otherwise the package would offer Electron's private libraries to the whole system.
    'AutoReqProv: no',
    ...tags('Requires', 'required'),
    ...tags('Recommends', 'recommended'),
    ...tags('Suggests', 'suggested'),
    '%description',
    ...DESCRIPTION,
    '%install',
    'cp -al "%{_topdir}/tree/." "%{buildroot}"',
    '%files',
    '%defattr(-,root,root,-)',
    `/${FOLDER}`,
    `%dir /${dirname(USUAL_LAYOUT.licence)}`,
    ...files.map((path) => `${path === USUAL_LAYOUT.licence ? '%license ' : ''}/${path}`),
  ];
  writeFileSync(join(work, 'jarvis.spec'), `${spec.join('\n')}\n`);
  const macros = [`_topdir ${work}`, `_rpmdir ${work}`, '_rpmfilename jarvis.rpm'];
  const options = macros.flatMap((macro) => ['--define', macro]);
  run('rpmbuild', '-bb', '--quiet', ...options, join(work, 'jarvis.spec'));
  const file = join(output, `${STEM}.rpm`);
  renameSync(join(work, 'jarvis.rpm'), file);
  return file;
}

function archive({ app, output, compress }: Build): string {
  const file = join(output, `${STEM}.tar.gz`);
  run(
    'tar',
    '--owner=0',
    '--group=0',
    '--mode=a+rX,go-w',
    `--use-compress-program=gzip -${compress ? 4 : 1}`,
    `--transform=s,^${basename(app)},${basename(FOLDER)},S`,
    `--directory=${dirname(app)}`,
    '-cf',
    file,
    basename(app),
  );
  return file;
}

/** The bare files, for a tool that does its own packing, such as makepkg. */
function tree({ app, output }: Build): string {
  const root = join(output, 'tree');
  rmSync(root, { recursive: true, force: true });
  mkdirSync(root);
  layOut(app, root, USUAL_LAYOUT);
  return root;
}

export const FORMATS = new Map<string, Format>([
  ['deb', { make: deb, tool: 'dpkg-deb' }],
  ['rpm', { make: rpm, tool: 'rpmbuild' }],
  ['archive', { make: archive }],
  ['tree', { make: tree }],
]);
