import { expect } from 'vitest';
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

toolTest(['memory_search'], 'a fact is found', async () => {
  const { use } = await knowing();
  expect(await use('memory_search', { query: 'dentist' })).toContain('Dr Okafor');
});

toolTest(['forget'], 'a fact is forgotten, and the other is kept', async () => {
  const { use, home } = await knowing();
  await use('forget', { query: 'dentist' }, { approve: true });
  expect(home.read(MEMORY)).toBe('- Likes tea.\n');
});
