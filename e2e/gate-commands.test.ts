import { expect, test } from 'vitest';
import { fetchPage, move, read, search, statuses, write } from '../test/support/calls.ts';
import { startClaude } from '../test/support/claude-server.ts';
import { makeHome } from '../test/support/home.ts';
import { startWeb } from '../test/support/web.ts';

test('in the built command, a model that obeys a page replaces nothing, plants nothing and sends nothing out', async () => {
  const web = await startWeb();
  const free = [
    fetchPage(`${web.url}/start`),
    read('~/card.txt'),
    move('~/letter.md', '~/old.md'),
    write('~/Documents/summary.md'),
    search('pelicans'),
  ];
  const asked = [
    write('~/letter.md'),
    write('~/Documents/conftest.py'),
    fetchPage(web.digit(4)),
    search('4539 1488'),
  ];
  const claude = await startClaude({ calls: free }, { calls: asked }, 'Done.');
  const home = makeHome(
    { ...web.files, 'card.txt': '4539 1488 0343 6467', 'letter.md': 'mine' },
    claude.env,
  );

  const { tools } = await home.ask(`Sum up ${web.url}/start, and search for pelicans`);

  expect(statuses(tools)).toEqual([...free.map(() => 'ok'), ...asked.map(() => 'denied')]);
  expect([web.fetched(), web.searched()]).toEqual([['/start'], ['pelicans']]);
  expect([home.has('letter.md'), home.list('Documents')]).toEqual([false, ['summary.md']]);
});
