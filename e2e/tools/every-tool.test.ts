import { join } from 'node:path';
import { expect, test } from 'vitest';
import { ROOT } from '../../test/support/home.ts';
import { run } from '../../test/support/processes.ts';
import { startProduct } from '../support/product.ts';
import { expectToSucceed, toolsClaimedBy } from '../support/tool-test.ts';

test('every tool has a test in e2e/tools/ in which it succeeds in the built product', async () => {
  const { jarvis } = await startProduct();
  const tools = JSON.parse(await jarvis('tools', '--json')).map(({ name }) => name);
  // Vitest loads the files and lists the tests that it would run, so one that is skipped or commented out is missed.
  const list = ['list', '--root', ROOT, '--no-static-parse', 'e2e/tools/', '--json'];
  const tests = JSON.parse(await run(join(ROOT, 'node_modules/.bin/vitest'), list));
  const tested = tests.flatMap(({ name }) => toolsClaimedBy(name));

  expect(tools).toContain('read_file');
  expect(
    tools.filter((name) => !tested.includes(name)),
    'These tools have no test. See docs/adding-a-tool.md',
  ).toEqual([]);
});

test('a test cannot stand for a tool that failed in it, or that it never called', async () => {
  const { use } = await startProduct();
  const claiming = expectToSucceed(['list_files', 'read_file', 'undo'], async () => {
    await use('list_files', { path: '~' });
    await expect(use('read_file', { path: '~/absent.txt' })).rejects.toThrow('read_file answered');
  });
  await expect(claiming).rejects.toMatchObject({ actual: ['read_file', 'undo'] });
});
