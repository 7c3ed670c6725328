import { expect } from 'vitest';
import { WORKSPACE } from '../../test/support/home.ts';
import { startProduct } from '../support/product.ts';
import { toolTest } from '../support/tool-test.ts';

toolTest(['set_name'], 'the assistant is given a new name', async () => {
  const { use, home } = await startProduct();
  await use('set_name', { who: 'assistant', name: 'Friday' });
  expect(home.read(`${WORKSPACE}/IDENTITY.md`)).toContain('- **Name:** Friday\n');
});
