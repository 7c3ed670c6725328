// Builds the packages from dist/. scripts/package sets up first, and then runs this.
import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempDisposableSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { Argument, Command } from 'commander';
import { Programs } from '../src/lib/processes/programs.ts';
import { howToInstall } from '../src/lib/system-packages.ts';
import { FORMATS } from './packages/formats.ts';

const ROOT = dirname(import.meta.dirname);
const USUAL = ['deb', 'rpm', 'archive'];

const command = new Command('scripts/package')
  .description(`Builds packages, and prints their paths. With no format: ${USUAL.join(', ')}.`)
  .addArgument(new Argument('[format...]', 'what to build').choices([...FORMATS.keys()]))
  .option('--output <folder>', 'where to put them, in place of release/')
  .option('--quick', 'compress as little as possible')
  .exitOverride(({ exitCode }) => process.exit(exitCode === 0 ? 0 : 2))
  .parse();
const options = command.opts<{ output?: string; quick?: true }>();
const output = resolve(options.output ?? join(ROOT, 'release'));
const named = command.args;

const programs = new Programs(process.env);
const formats = [...FORMATS].filter(([name, { tool }]) => {
  if (!(named.length > 0 ? named : USUAL).includes(name)) return false;
  if (!tool || programs.find(tool)) return true;
  console.error(`The ${name} can't be built without ${tool}. ${howToInstall(tool)}`);
  // Someone on Debian who asks for no format in particular shouldn't need Fedora's tools.
  if (named.length > 0) process.exit(1);
  return false;
});

process.chdir(ROOT);
mkdirSync(output, { recursive: true });
using scratch = mkdtempDisposableSync(join(output, 'building-'));
execFileSync(
  'node_modules/.bin/electron-builder',
  ['--linux', 'dir', '--publish=never', `--config.directories.output=${scratch.path}`],
  { stdio: ['ignore', process.stderr, 'inherit'] },
);
const app = join(
  scratch.path,
  process.arch === 'x64' ? 'linux-unpacked' : `linux-${process.arch}-unpacked`,
);
for (const [name, { make }] of formats) {
  using work = mkdtempDisposableSync(join(scratch.path, `${name}-`));
  console.log(make({ app, work: work.path, output, compress: !options.quick }));
}
