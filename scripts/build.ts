// Bundles the sources into dist/.
import { copyFile, cp, glob, mkdir, readFile, rm, writeFile } from 'node:fs/promises';
import { basename, dirname } from 'node:path';
import { Resvg } from '@resvg/resvg-js';
import { build, type BuildOptions } from 'esbuild';
import { faultsOf } from './bundle-faults.ts';
import { UNBUNDLED } from './unbundled.ts';

const PAGES = {
  hud: 'Jarvis',
  dialog: 'Jarvis: confirm',
  audio: 'Jarvis: audio',
  pill: 'Jarvis: screen',
  main: 'Jarvis',
  live: 'Jarvis: private desktop',
};
const EXTERNAL = ['electron', ...UNBUNDLED];
/** The HTML parser tries to load this for drawing, and does without. */
const OPTIONAL = ['canvas'];
const ROOT = dirname(import.meta.dirname);
// esbuild notes the working folder when it is imported, so it doesn't follow the `chdir` below.
const COMMON: BuildOptions = {
  absWorkingDir: ROOT,
  bundle: true,
  logLevel: 'warning',
  legalComments: 'eof',
};

async function buildProcesses(): Promise<void> {
  const skills = await Array.fromAsync(glob('skills/*/{tools,declaration,examples,*.job}.ts'));
  const { metafile } = await build({
    ...COMMON,
    metafile: true,
    entryPoints: {
      cli: 'src/apps/cli/main.ts',
      daemon: 'src/apps/daemon/main.ts',
      worker: 'src/master/worker-main.ts',
      'document-reader': 'src/lib/documents/reader/main.ts',
      shell: 'src/apps/shell/main.ts',
      'calendar.job': 'src/services/calendar/calendar.job.ts',
      ...Object.fromEntries(skills.map((path) => [path.replace(/\.ts$/, ''), path])),
    },
    outdir: 'dist',
    chunkNames: 'chunks/[name]-[hash]',
    platform: 'node',
    target: 'node24',
    format: 'esm',
    splitting: true,
    // Its main file loads its parts in a way that a bundler can't follow.
    alias: { 'jsonc-parser': 'jsonc-parser/lib/esm/main.js' },
    external: EXTERNAL,
    // Bundled CommonJS libraries still call `require` for Node's own modules.
    banner: {
      js: "import { createRequire as __req } from 'node:module'; const require = __req(import.meta.url);",
    },
  });
  const faults = faultsOf({ metafile, root: '.', external: [...EXTERNAL, ...OPTIONAL] });
  if (faults.length > 0) {
    console.error(faults.join('\n'));
    process.exitCode = 1;
  }
  // A sandboxed preload can't be a module.
  await build({
    ...COMMON,
    entryPoints: ['src/apps/shell/preload.ts'],
    outfile: 'dist/preload.cjs',
    format: 'cjs',
    external: ['electron'],
  });
}

async function buildPages(): Promise<void> {
  await build({
    ...COMMON,
    entryPoints: {
      hud: 'src/apps/ui/hud/main.tsx',
      dialog: 'src/apps/ui/dialog/main.tsx',
      pill: 'src/apps/ui/pill/main.tsx',
      main: 'src/apps/ui/main/main.tsx',
      live: 'src/apps/ui/live/main.tsx',
      audio: 'src/apps/ui/audio/main.ts',
      frames: 'src/apps/ui/audio/frames.ts',
      style: 'src/apps/ui/style.css',
    },
    outdir: 'dist/ui',
    format: 'esm',
  });
  const html = await readFile('src/apps/ui/page.html', 'utf8');
  for (const [name, title] of Object.entries(PAGES)) {
    const page = html.replaceAll('{{name}}', name).replace('{{title}}', title);
    await writeFile(`dist/ui/${name}.html`, page);
  }
}

async function buildAssets(): Promise<void> {
  await mkdir('dist/icons', { recursive: true });
  for await (const path of glob('assets/icons/*.svg')) {
    const name = basename(path, '.svg');
    const icon = new Resvg(await readFile(path), {
      fitTo: { mode: 'width', value: name === 'app' ? 512 : 64 },
      font: { loadSystemFonts: false },
    });
    await writeFile(`dist/icons/${name}.png`, icon.render().asPng());
  }
  await copyFile('assets/router.json', 'dist/router.json');
  await cp('node_modules/pdfjs-dist/cmaps', 'dist/pdf-cmaps', { recursive: true });
  await copyFile('node_modules/@ricky0123/vad-web/dist/silero_vad_v5.onnx', 'dist/silero-vad.onnx');
}

process.chdir(ROOT);
await rm('dist', { recursive: true, force: true });
await Promise.all([buildProcesses(), buildPages(), buildAssets()]);
