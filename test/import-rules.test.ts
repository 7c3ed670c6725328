import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { makeHome, ROOT } from './support/home.ts';
import { start } from './support/processes.ts';

test('the import rules catch each kind of import that points the wrong way', async () => {
  const project = makeHome({
    'src/apps/daemon/a.ts': "import 'electron';",
    'src/apps/ui/a.ts': "import '../daemon/a.ts';",
    'src/voice/a.ts': "import 'onnxruntime-node';",
    'skills/one/a.ts': "import '../two/a.ts';",
    'skills/two/a.ts': '',
    'src/policy/a.ts': "import type { A } from '../services/a.ts'; export type B = A;",
    'src/services/a.ts': "import '../misc/a.ts'; export type A = string;",
    'src/misc/a.ts': '',
    'vendor/agent-harness/src/a.ts': "import '../../../src/voice/a.ts';",
  });
  symlinkSync(join(ROOT, 'node_modules'), project.path('node_modules'));
  const args = ['--config', join(ROOT, '.dependency-cruiser.js'), 'src', 'skills', 'vendor'];

  const { code, stdout } = await start(join(ROOT, 'node_modules/.bin/depcruise'), args, {
    cwd: project.dir,
  }).done;

  expect(code).not.toBe(0);
  for (const rule of [
    'policy-imports-only-lower-folders',
    'every-folder-has-a-layer',
    'only-shell-imports-electron',
    'ui-imports-only-protocol',
    'only-master-runs-models',
    'skills-import-only-their-api',
    'harness-imports-nothing-of-jarvis',
  ]) {
    expect(stdout).toContain(rule);
  }
});
