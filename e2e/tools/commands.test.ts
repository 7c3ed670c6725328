import { expect } from 'vitest';
import { startProduct } from '../support/product.ts';
import { toolTest } from '../support/tool-test.ts';

toolTest(['run_readonly'], 'a command that only reads gives its output', async () => {
  const { use } = await startProduct({ files: { 'a.txt': 'one\ntwo\n' } });
  expect(await use('run_readonly', { command: 'sort -r a.txt' })).toBe('two\none');
});

toolTest(['run_command'], 'an approved command changes a file', async () => {
  const { use, home } = await startProduct();
  await use('run_command', { command: 'echo made > a.txt' }, { approve: true });
  expect(home.read('a.txt')).toBe('made\n');
});
