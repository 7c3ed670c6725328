import { expect } from 'vitest';
import { CONFIG, WORKSPACE } from '../../test/support/home.ts';
import { startProduct } from '../support/product.ts';
import { toolTest } from '../support/tool-test.ts';

const MAP = `version = 1
[system]
name = "shop"
summary = "A shop."

[[components]]
id = "prices"
title = "Prices"
kind = "domain"
paths = ["src/**"]

[[components.invariants]]
id = "whole-cents"
statement = "A price is a whole number of cents."
evidence = ["src/price.js"]
`;

toolTest(['save_routine', 'list_routines'], 'a routine is saved and then listed', async () => {
  const { use, home } = await startProduct();
  const routine = { name: 'morning', instructions: 'Say what is due.', cron: '0 7 * * 1-5' };
  await use('save_routine', routine, { approve: true });
  expect(home.read(`${WORKSPACE}/.kaizen/blueprints/morning.md`)).toBe('Say what is due.\n');
  expect(await use('list_routines')).toMatch(/morning.*0 7 \* \* 1-5/);
});

toolTest(['supersede_invariant'], 'a decision about an invariant is recorded', async () => {
  const { use, jarvis } = await startProduct({
    files: {
      [CONFIG]: 'projects: [~/shop]',
      'shop/.harness/system.toml': MAP,
      'shop/src/price.js': '1',
    },
  });
  const packet = {
    decision: 'Allow fractions',
    invariant: 'prices.whole-cents',
    reason: 'Fuel.',
    replacement: 'Tenths of a cent.',
    docs: ['.harness/system.toml'],
  };
  await use('supersede_invariant', { ...packet, project: '~/shop' }, { approve: true });
  const brief = JSON.parse(await jarvis('map', 'brief', '--target', 'shop', '--json'));
  expect(brief.open_supersessions).toMatchObject([packet]);
});
