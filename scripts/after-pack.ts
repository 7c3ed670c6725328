// electron-builder's hook: adds the modules that aren't bundled, with this platform's binaries alone, and the completions.
import { execFileSync } from 'node:child_process';
import { cpSync, mkdirSync, writeFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { UNBUNDLED } from './unbundled.ts';

const ROOT = join(import.meta.dirname, '..');
const HERE = `linux-${process.arch}`;
const NEEDLESS = new RegExp(
  [
    `better-sqlite3/(deps|src|prebuilds/(?!${HERE}\\.node$).)`,
    `onnxruntime-node/bin/[^/]+/(darwin|win32|linux/(?!${process.arch}))`,
    // A copy of these links would point back into the checkout.
    '/\\.bin$',
    'gitRelease\\.bundle$',
    '^node_modules/(typescript|@types)(/|$)',
    `@node-llama-cpp/(?!${HERE}(-vulkan)?(/|$))`,
    `@reflink/reflink-(?!${HERE}-gnu)`,
    `@napi-rs/canvas-(?!${HERE}-gnu)`,
    '\\.(map|d\\.ts)$',
  ].join('|'),
);

export default function afterPack({ appOutDir }: { appOutDir: string }): void {
  const app = join(appOutDir, 'resources/app');
  const selector = UNBUNDLED.flatMap((name) => [`:root > #${name}`, `:root > #${name} *`]).join(
    ', ',
  );
  const modules = JSON.parse(
    execFileSync('npm', ['query', selector], { cwd: ROOT, encoding: 'utf8', maxBuffer: 1e8 }),
  ) as { location: string }[];
  for (const { location } of modules)
    cpSync(join(ROOT, location), join(app, location), {
      recursive: true,
      filter: (path) => !NEEDLESS.test(relative(ROOT, path)),
    });
  mkdirSync(join(app, 'completions'));
  for (const shell of ['bash', 'zsh', 'fish'])
    writeFileSync(
      join(app, 'completions', shell),
      execFileSync(join(ROOT, 'bin/jarvis'), ['completion', shell]),
    );
}
