import { expect } from 'vitest';
import { call } from '../../test/support/claude-server.ts';
import { WORKSPACE } from '../../test/support/home.ts';
import { startProduct } from '../support/product.ts';
import { toolTest } from '../support/tool-test.ts';

const MEMORY = `${WORKSPACE}/MEMORY.md`;
const knowing = () =>
  startProduct({ files: { [MEMORY]: '- Likes tea.\n- My dentist is Dr Okafor.\n' } });

toolTest(['remember'], 'a fact is saved', async () => {
  const { use, home } = await startProduct();
  await use('remember', { text: 'The boat is called Petrel.' });
  expect(home.read(MEMORY)).toContain('- The boat is called Petrel.');
});

toolTest(['remember'], 'a move told after untrusted text replaces the old home', async () => {
  const { use, home } = await startProduct({ files: { [MEMORY]: '- Lives in Leeds.\n' } });
  await use(
    'remember',
    { text: 'Lives in Cardiff.' },
    { request: "I've moved to Cardiff.", after: call('list_files', { path: '~' }) },
  );
  expect(home.read(MEMORY)).toBe("- I've moved to Cardiff.\n");
  expect(await use('memory_search', { query: 'where I live' })).not.toContain('Leeds');
});

toolTest(['memory_search'], 'a fact is found', async () => {
  const { use } = await knowing();
  expect(await use('memory_search', { query: 'dentist' })).toContain('Dr Okafor');
});

toolTest(['forget'], 'a fact is forgotten, and the other is kept', async () => {
  const { use, home } = await knowing();
  await use('forget', { query: 'dentist' }, { approve: true });
  expect(home.read(MEMORY)).toBe('- Likes tea.\n');
});
