import { mkdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { quote } from 'shell-quote';
import { expect, onTestFinished, test } from 'vitest';
import { ROOT } from '../test/support/home.ts';
import { run } from '../test/support/processes.ts';

test(
  'from the package, the hotkey works on GNOME and KDE at the first start and the second',
  { timeout: 1_800_000 },
  async () => {
    // Debian 13 sees only the checkout.
    const folder = join(ROOT, 'test-results/package');
    mkdirSync(folder, { recursive: true });
    onTestFinished(() => rmSync(folder, { recursive: true }));
    const deb = await run(join(ROOT, 'scripts/package'), ['--output', folder, 'deb']);
    const install = `apt-get install -y --no-install-recommends ${quote([deb])}`;
    const tests = ['vitest', 'run', 'desktops/hotkeys', '-t', 'first start and the second'];
    expect(await run(join(ROOT, 'scripts/debian13'), ['--as-root', install, ...tests])).toMatch(
      /Tests +2 passed/,
    );
  },
);
