import { startProduct } from '../support/product.ts';
import { toolTest } from '../support/tool-test.ts';
import { checkWebTool, WEB_CASES } from '../support/web-cases.ts';

for (const name of Object.keys(WEB_CASES))
  toolTest([name], 'a service is asked, and its answer reaches the model', () =>
    checkWebTool(startProduct, name),
  );
