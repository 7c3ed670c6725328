import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from '../../test/support/home.ts';
import { run } from '../../test/support/processes.ts';

const COMMIT = 'a95c4ed';

/** Builds the first release's .deb and downloads its models, with its own scripts. Both are kept for the next run. */
export async function firstRelease() {
  const checkout = join(ROOT, '.runtime/first-release');
  const cache = join(checkout, '.runtime/cache');
  const ready = join(checkout, '.runtime/ready');
  if (!existsSync(ready)) {
    mkdirSync(checkout, { recursive: true });
    const unpack = 'git -C "$0" archive "$1" | tar -x -C "$2"';
    await run('bash', ['-o', 'pipefail', '-c', unpack, ROOT, COMMIT, checkout]);
    // Without the second variable, that release lets ONNX Runtime report its use.
    const env = { ...process.env, XDG_CACHE_HOME: cache, ORT_DISABLE_TELEMETRY: '1' };
    await run(join(checkout, 'scripts/setup'), [], env);
    await run('npm', ['--prefix', checkout, 'run', 'package:dir']);
    const pack = [join(checkout, 'scripts/pack.ts'), '--quick', join(checkout, 'release')];
    await run(process.execPath, pack);
    writeFileSync(ready, '');
  }
  const architecture = await run('dpkg', ['--print-architecture']);
  return {
    checkout,
    deb: join(checkout, `release/jarvis_0.1.0_${architecture}.deb`),
    models: join(cache, 'jarvis/models'),
  };
}
