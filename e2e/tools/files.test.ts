import { expect } from 'vitest';
import { startProduct } from '../support/product.ts';
import { toolTest } from '../support/tool-test.ts';

const withList = () => startProduct({ files: { 'Documents/list.txt': 'milk\nbread\n' } });
const LIST = '~/Documents/list.txt';

toolTest(['read_file'], "a file's text is read", async () => {
  const { use } = await withList();
  expect(await use('read_file', { path: LIST })).toBe('milk\nbread\n');
});

toolTest(['list_files'], "a folder's files are listed", async () => {
  const { use } = await withList();
  expect(await use('list_files', { path: '~/Documents' })).toContain('list.txt');
});

toolTest(['search_files'], 'a file is found by a word in it', async () => {
  const { use } = await withList();
  expect(await use('search_files', { query: 'bread' })).toContain('Documents/list.txt');
});

toolTest(['write_file', 'undo'], 'a file is created, and undoing that removes it', async () => {
  const { use, home } = await withList();
  await use('write_file', { path: '~/Documents/note.txt', content: 'Käse' });
  expect(home.read('Documents/note.txt')).toBe('Käse');
  await use('undo');
  expect(home.list('Documents')).toEqual(['list.txt']);
});

toolTest(['edit_file'], 'a word in a file is replaced', async () => {
  const { use, home } = await withList();
  await use('edit_file', { path: LIST, old: 'milk', new: 'tea' }, { approve: true });
  expect(home.read('Documents/list.txt')).toBe('tea\nbread\n');
});

toolTest(['move_file'], 'a file is renamed', async () => {
  const { use, home } = await withList();
  await use('move_file', { from: LIST, to: '~/Documents/shopping.txt' });
  expect(home.list('Documents')).toEqual(['shopping.txt']);
  expect(home.read('Documents/shopping.txt')).toBe('milk\nbread\n');
});

toolTest(['delete_file'], 'a file goes to the trash', async () => {
  const { use, home } = await withList();
  await use('delete_file', { path: LIST }, { approve: true });
  expect(home.list('Documents')).toEqual([]);
  expect(home.read('.local/share/Trash/files/list.txt')).toBe('milk\nbread\n');
});
