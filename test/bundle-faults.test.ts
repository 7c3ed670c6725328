import { build } from 'esbuild';
import { expect, test } from 'vitest';
import { faultsOf } from '../scripts/bundle-faults.ts';
import { makeHome } from './support/home.ts';

const PROJECT = {
  'package.json': '{"type": "module"}',
  'node_modules/old/package.json': '{}',
  'node_modules/old/index.js': 'exports.Agent = class {};',
  'node_modules/modern/package.json': '{"type": "module"}',
  'node_modules/modern/index.js': 'export class Agent {}',
  'names.js': "export { Agent } from 'old';",
  'star.js': "export * from 'old';",
  'work.job.js': '',
};

async function faultsIn(main) {
  const { dir: root } = makeHome({ ...PROJECT, 'main.js': main });
  const { metafile } = await build({
    absWorkingDir: root,
    entryPoints: ['main.js', 'work.job.js'],
    outdir: 'dist',
    bundle: true,
    splitting: true,
    platform: 'node',
    format: 'esm',
    external: ['native'],
    metafile: true,
  });
  return faultsOf({ metafile, root, external: ['native'] });
}

test.each([
  ["const { Agent } = await import('old');", /main.js loads old .*CommonJS/],
  ["import('old').then(({ Agent }) => new Agent());", /main.js loads old/],
  ["const { default: old } = await import('old'); (await import('old')).Agent;", /loads old/],
  ["const { Agent } = await import('./star.js');", /main.js loads .\/star.js/],
  ["await import('absent').catch(() => undefined);", /needs absent/],
  ["console.log(new URL('other.job.js', import.meta.url));", /runs dist\/other.job.js/],
])('the build refuses %s', async (main, fault) => {
  expect(await faultsIn(main)).toContainEqual(expect.stringMatching(fault));
});

test.each([
  "import { Agent } from 'old'; new Agent();",
  "const { default: old } = await import('old');",
  "const { Agent } = await import('./names.js');",
  "const { Agent } = await import('modern');",
  "await import('native'); await import('node:fs');",
  "console.log(new URL('work.job.js', import.meta.url));",
])('the build accepts %s', async (main) => {
  expect(await faultsIn(main)).toEqual([]);
});
