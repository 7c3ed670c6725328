import { expect } from 'vitest';
import { WORKSPACE } from '../../test/support/home.ts';
import { startProduct } from '../support/product.ts';
import { toolTest } from '../support/tool-test.ts';

const PACKING = `${WORKSPACE}/lists/packing.md`;

toolTest(
  ['add_to_list', 'tick_off_list', 'remove_from_list', 'read_list', 'clear_list', 'delete_list'],
  'a list is filled, ticked, shortened, read, cleared and deleted',
  async () => {
    const { use, home } = await startProduct();
    await use('add_to_list', { list: 'packing', items: ['tent', 'socks', 'map'] });
    await use('tick_off_list', { items: ['tent'] });
    await use('remove_from_list', { items: ['map'] });
    expect(await use('read_list', {})).toBe('Packing:\n- [x] tent\n- [ ] socks');
    await use('clear_list', { list: 'packing', onlyTicked: true });
    expect(home.read(PACKING)).toBe('# Packing\n\n- [ ] socks\n');
    await use('delete_list', { list: 'packing' }, { approve: true });
    expect(await use('read_list', {})).toBe('You have no lists yet.');
  },
);
