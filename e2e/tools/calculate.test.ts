import { expect } from 'vitest';
import { startProduct } from '../support/product.ts';
import { toolTest } from '../support/tool-test.ts';

toolTest(['calculate'], 'a sum is exact', async () => {
  const { use } = await startProduct();
  expect(await use('calculate', { expression: '0.1 + 0.2' })).toBe('0.1 plus 0.2 is 0.3.');
});
