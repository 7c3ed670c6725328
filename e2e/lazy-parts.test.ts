import { join } from 'node:path';
import { test } from 'vitest';
import { ROOT } from '../test/support/home.ts';
import { expectChunksToLoad, LAZY_PARTS } from './support/lazy-parts.ts';
import { startProduct } from './support/product.ts';

for (const [sentence, check] of Object.entries(LAZY_PARTS))
  test(sentence, () => check(startProduct));

test('every chunk of the build loads', () =>
  expectChunksToLoad(join(ROOT, 'dist'), process.execPath));
