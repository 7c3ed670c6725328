import { appendFileSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import iconv from 'iconv-lite';
import { expect } from 'vitest';
import { call } from '../../test/support/claude-server.ts';
import { scratch, WORKSPACE } from '../../test/support/home.ts';
import { startProduct } from '../support/product.ts';
import { toolTest } from '../support/tool-test.ts';

const withList = () => startProduct({ files: { 'Documents/list.txt': 'milk\nbread\n' } });
const LIST = '~/Documents/list.txt';

toolTest(['read_file'], "a file's text is read", async () => {
  const { use } = await withList();
  expect(await use('read_file', { path: LIST })).toBe('milk\nbread\n');
});

toolTest(
  ['read_file', 'edit_file'],
  'a note in GBK with a narrow space in its name is read and edited',
  async () => {
    const note = (day) => iconv.encode(`会议记录：${day}下午三点开会。`, 'gbk');
    const real = `${WORKSPACE}/9.05\u202fAM.txt`;
    const { use, home } = await startProduct({ files: { [real]: note('明天') } });
    expect(await use('read_file', { path: '9.05 AM.txt' })).toBe('会议记录：明天下午三点开会。');
    await use('edit_file', { path: '9.05 AM.txt', old: '明天', new: '后天' });
    expect(readFileSync(home.path(real))).toEqual(note('后天'));
  },
);

toolTest(
  ['read_file'],
  'a line that the user adds between two commands is not overwritten',
  async () => {
    const list = `${WORKSPACE}/list.md`;
    const { use, home, claude } = await startProduct({ files: { [list]: 'milk\n' } });
    await use('read_file', { path: 'list.md' });
    appendFileSync(home.path(list), 'eggs\n');
    claude.add({ calls: [call('write_file', { path: 'list.md', content: 'oats\n' })] }, 'Done.');
    await home.ask('Make it oats.');
    expect(claude.results().at(-1).content).toContain('Read it again');
    expect(home.read(list)).toBe('milk\neggs\n');
  },
);

toolTest(
  ['search_files'],
  'a search follows a link, reads a long file whole and says what it skipped',
  async () => {
    const { use, home } = await startProduct({ files: { 'photo.jpg': '' } });
    const disk = scratch();
    writeFileSync(Buffer.from(`${disk}/café.txt`, 'latin1'), `${'word '.repeat(123_200)}pelican`);
    symlinkSync(disk, home.path('Documents'));
    expect(await use('search_files', { query: 'pelican' })).toMatch(
      /^~\/Documents\/caf\\xE9\.txt \(616 kB.*\n\[Skipped: .*pictures/,
    );
  },
);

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

toolTest(
  ['make_folder', 'copy_file'],
  'a folder is made, and a file is copied into it',
  async () => {
    const { use, home } = await withList();
    await use('make_folder', { path: '~/Archive' });
    expect(home.has('Archive')).toBe(true);
    await use('copy_file', { from: LIST, to: '~/Archive' });
    expect(['Documents', 'Archive'].map((folder) => home.read(`${folder}/list.txt`))).toEqual([
      'milk\nbread\n',
      'milk\nbread\n',
    ]);
  },
);

toolTest(['delete_file'], 'a file goes to the trash', async () => {
  const { use, home } = await withList();
  await use('delete_file', { path: LIST }, { approve: true });
  expect(home.list('Documents')).toEqual([]);
  expect(home.read('.local/share/Trash/files/list.txt')).toBe('milk\nbread\n');
});
