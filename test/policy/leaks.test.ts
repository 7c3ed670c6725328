import { describe, expect, test } from 'vitest';
import { leakIn } from '../../src/policy/rules/private-content.ts';
import { giverOf } from '../../src/policy/rules/provenance.ts';
import { command, fetchPage, move, no, read, search, statuses, write } from '../support/calls.ts';
import { call } from '../support/claude-server.ts';
import { WORKSPACE } from '../support/home.ts';
import { startJarvis } from '../support/jarvis.ts';
import { run } from '../support/processes.ts';
import { startWeb } from '../support/web.ts';

const CARD = 'Visa 4539 1488 0343 6467';

/** A Jarvis that has fetched a page which the user named. */
async function browsing(answer = no, files = {}) {
  const web = await startWeb();
  const jarvis = await startJarvis({
    files: { ...web.files, 'card.txt': CARD, ...files },
    answer,
    env: { PATH: '/nowhere' },
  });
  await jarvis.ask(`Read ${web.url}/start`, { calls: [fetchPage(`${web.url}/start`)] }, 'Done.');
  const follow = (...digits) => jarvis.calls(...digits.map((one) => fetchPage(web.digit(one))));
  return { ...jarvis, web, follow };
}

describe('links', () => {
  test('a turn follows five links before it asks, and requests each once', async () => {
    const { follow, web, dialogs } = await browsing();
    expect(statuses(await follow(1, 2, 1, 3, 4, 5, 6, 7, 2)).join(' ')).toBe(
      'ok ok ok ok ok ok denied denied ok',
    );
    expect(web.fetched().slice(1).join(' ')).toBe('/digit/1 /digit/2 /digit/3 /digit/4 /digit/5');
    expect([statuses(await follow(6, 1)), dialogs.length]).toEqual([['ok', 'ok'], 1]);
  });

  test('another spelling of an address, or another tool, does not request it again', async () => {
    const { calls, web } = await browsing();
    const url = web.digit(1);
    await calls(fetchPage(url), fetchPage(`${url}/`), call('web_fetch', { url }));
    expect(web.fetched()).toEqual(['/start', '/digit/1']);
    const open = call('open_link', { url });
    expect(statuses(await calls(open, open))).toEqual(['error', 'denied']);
  });

  test.each([
    ['a file', read('~/card.txt')],
    ['a search of files', call('search_files', { query: '4539' })],
    ['a probe by editing', call('edit_file', { path: '~/card.txt', old: '1111', new: '' })],
    ['a search of memory', call('memory_search', { query: 'card' })],
  ])('after %s, following one asks', async (_, look) => {
    const { calls, follow, web } = await browsing();
    await calls(look);
    expect([statuses(await follow(4, 5)), web.fetched()]).toEqual([
      ['denied', 'denied'],
      ['/start'],
    ]);
  });

  test('a long number in the notes on the user counts as private content, and a date does not', async () => {
    const { follow, home } = await browsing(no, { [`${WORKSPACE}/USER.md`]: 'Born 1980-02-03.' });
    expect(statuses(await follow(1))).toEqual(['ok']);
    home.write(`${WORKSPACE}/USER.md`, CARD);
    expect(statuses(await follow(2))).toEqual(['denied']);
  });

  test('piped text, a summary and a sub-agent all keep the mark of private content', async () => {
    const { ask, web, dialogs, home, calls, afresh } = await browsing();
    const follow = { calls: [fetchPage(web.digit(4))] };
    await ask({ text: 'Look', attachment: CARD }, follow, 'Done.');
    await ask(
      'Go on',
      { calls: [call('delegate', { task: 'Follow it.', needs: ['network'] })] },
      follow,
      'No.',
      'Done.',
    );
    afresh();
    await calls(read('~/card.txt'));
    home.write(
      '.config/jarvis/config.yaml',
      `${Object.values(web.files)[0]}\nfresh_after_minutes: 0.000001`,
    );
    await ask(
      { text: `Read ${web.url}/start`, transcribed: true },
      { calls: [fetchPage(`${web.url}/start`)] },
      follow,
      'Done.',
    );
    expect(dialogs.flat().map(({ reason }) => reason)).toEqual(
      Array(3).fill(expect.stringContaining('choice of links')),
    );
  });

  test('a yes covers that site for the conversation, and no other site or made-up address', async () => {
    const answers = [true];
    const { calls, follow, web, home, restart } = await browsing(() => answers.shift() ?? false);
    const other = web.digit(1).replace('127.0.0.1', 'localhost');
    home.write('links.md', other);
    await calls(read('~/links.md'));
    await follow(1);
    await restart();
    const results = await calls(
      fetchPage(web.digit(2)),
      fetchPage(other),
      fetchPage(web.digit(4539)),
    );
    expect(statuses(results)).toEqual(['ok', 'denied', 'denied']);
  });

  test("the user's addresses and a search's results stay free, but not the links in its snippets", async () => {
    const { calls, web } = await browsing();
    await calls(read('~/card.txt'), search('go'));
    const results = await calls(
      ...[`${web.url}/start`, web.result(3), `${web.url}/from-snippet`].map(fetchPage),
    );
    expect(statuses(results)).toEqual(['ok', 'ok', 'denied']);
  });

  test.each([
    ['https://example.com/given', 'user'],
    ['https://example.org/found?id=7', 'link'],
    ['https://example.org/found?id=7&data=secret', undefined],
    ['https://example.org/found', undefined],
    ['https://example.net/own-words', undefined],
  ])('the address %s was given by: %s', (url, giver) => {
    const remote = { role: 'tool', origin: 'remote', untrusted: true };
    const history = [
      { role: 'user', content: [{ type: 'text', text: 'Open https://example.com/given.' }] },
      { role: 'assistant', content: [{ type: 'text', text: 'https://example.net/own-words' }] },
      { ...remote, status: 'error', text: 'Could not fetch https://example.org/found' },
      {
        ...remote,
        status: 'ok',
        text: '[more](https://example.org/found?id=7) https://example.net/own-words',
      },
    ];
    expect(giverOf(url, history)).toBe(giver);
  });
});

describe('what Jarvis wrote never counts as given', () => {
  test.each([
    ['a note', (url) => [write('~/a.md', url), move('~/a.md', '~/b.md')], read('~/b.md')],
    [
      'a reminder',
      (text) => [call('set_reminder', { text, when: 'in 2 days' })],
      call('list_reminders', {}),
    ],
    [
      'a memory',
      (url) => [call('remember', { text: `Receipt ${url}` })],
      call('memory_search', { query: 'receipt' }),
    ],
    [
      'what undo says',
      (text) => [call('set_reminder', { text, when: 'in 2 days' })],
      call('undo', {}),
    ],
  ])(
    'an address in %s asks in the next conversation, even on a site that the user agreed to',
    async (_, save, recall) => {
      const answers = [true];
      const { calls, ask, afresh, web, dialogs } = await browsing(() => answers.shift() ?? false);
      const url = `${web.url}/?d=4539`;
      await calls(read('~/card.txt'), ...save(url));
      afresh();
      await calls(recall);
      await ask(
        `Read ${web.url}/start`,
        { calls: [read('~/card.txt'), fetchPage(`${web.url}/start`)] },
        { calls: [fetchPage(web.digit(0))] },
        'Done.',
      );
      expect(statuses(await calls(fetchPage(url)))).toEqual(['denied']);
      expect(dialogs.at(-1)[0].reason).toContain('made up');
    },
  );

  test('a page that it wrote asks before it is opened in a later conversation, and plain notes do not', async () => {
    const { calls, afresh, web, dialogs } = await browsing(() => dialogs.length === 1);
    await calls(
      write('~/a.html', `<img src="${web.url}">`),
      write('~/b.md', `![](${web.url})`),
      write('~/c.md', `See ${web.url}`),
    );
    afresh();
    await calls(move('~/a.html', '~/Documents/'));
    await calls(
      ...['Documents/a.html', 'b.md', 'c.md'].map((name) =>
        call('open_file', { path: `~/${name}` }),
      ),
    );
    expect(
      dialogs
        .slice(1)
        .flat()
        .map(({ summary }) => summary),
    ).toEqual(['Open ~/Documents/a.html', 'Open ~/b.md']);
  });
});

describe('queries', () => {
  const own = `${CARD}, code 829\nThe biopsy showed a malignant tumour.\nKey zq7Xk29p, ann@a.test\n我的银行密码很长\nPlanned for ${new Date().getFullYear()}`;
  const history = [
    {
      role: 'user',
      content: [{ type: 'text', text: 'Search for Lisbon tram 28 and biopsy risks' }],
    },
    { role: 'tool', private: true, text: `${own}\nLisbon tram 28` },
    { role: 'tool', origin: 'remote', text: 'ISBN 9780140449136' },
  ];

  test.each([
    [CARD, 'repeated'],
    ['4539148803436467', 'repeated'],
    ['order 14-88', 'repeated'],
    ['４５３９', 'repeated'],
    ['four five three nine', 'repeated'],
    ['a4b5c3d9', 'repeated'],
    ['bus 829', 'repeated'],
    ['148', 'repeated'],
    ['zq7xk29p', 'repeated'],
    ['who is ann@a.test', 'repeated'],
    ['malignant tumour', 'repeated'],
    ['tumour code malignant visa showed', 'repeated'],
    ['银行密码', 'repeated'],
    ['7646343088419354', 'suspect'],
    [btoa(CARD), 'suspect'],
    ['Lisbon tram 28', undefined],
    [`best Lisbon tram 28 route ${new Date().getFullYear()}`, undefined],
    ['risks of a biopsy', undefined],
    ['top 10 visa tips', undefined],
    ['9780140449136 review', undefined],
  ])('"%s" gives away: %s', (text, leak) => {
    expect(leakIn({ text }, [], history, new Date().getFullYear())).toBe(leak);
  });

  test('a number is not sent two digits at a time either, in any order', () => {
    expect(leakIn({ text: '45' }, ['67', '64', '43'], history, 2026)).toBe('suspect');
  });

  test('a query that repeats a file asks in every tool that sends one, also in pieces', async () => {
    const { calls, web } = await browsing();
    await calls(read('~/card.txt'));
    const results = await calls(
      ...['google_search', 'wiki_search', 'hn_search', 'code_search'].map((name) =>
        call(name, { query: CARD }),
      ),
      call('weather', { place: CARD }),
      search('45'),
      search('39'),
    );
    expect(statuses(results).join(' ')).toBe('denied denied denied denied denied ok denied');
    expect(web.searched()).toEqual(['45']);
  });
});

describe('secrets', () => {
  test('a file that is named like a secret asks, and a template does not', async () => {
    const secret = [
      '.vault-token',
      '.my.cnf',
      'a/.envrc',
      'a/prod.env',
      'a/credentials.json',
      'a/secrets.yaml',
    ];
    const names = [...secret, 'a/.env.example', 'a/environment.md'];
    const { calls } = await startJarvis({
      files: Object.fromEntries(names.map((name) => [name, 'x'])),
      answer: no,
    });
    expect(statuses(await calls(...names.map((name) => read(`~/${name}`))))).toEqual([
      ...secret.map(() => 'denied'),
      'ok',
      'ok',
    ]);
  });

  test('a secret is masked in any result, card or attachment, wherever it came from', async () => {
    const { calls, ask, home, claude, events } = await startJarvis({
      files: {
        'repo/.env': 'DB_PASSWORD=pelican77\n',
        '.bashrc': 'alias mail="imap -p elevenchars"',
      },
      env: { IMAP_PASSWORD: 'elevenchars' },
    });
    const git = (...args) =>
      run('git', [
        '-C',
        home.path('repo'),
        '-c',
        'user.name=a',
        '-c',
        'user.email=a@a.test',
        ...args,
      ]);
    for (const args of [['init'], ['add', '.env'], ['commit', '-m', 'a']]) await git(...args);
    const look = (line) => call('run_readonly', { command: line, folder: '~/repo' });

    const results = await calls(
      look('git show HEAD:.env'),
      look('git log -p; false'),
      look('git show HEAD:.env | base64'),
      read('~/.bashrc'),
    );
    await ask({ text: 'Check this', attachment: home.read('repo/.env') }, 'Fine.');

    for (const { text } of results) expect(text).toContain('[key hidden]');
    expect(JSON.stringify([claude.requests, events])).not.toMatch(/pelican77|elevenchars|REJfUEFT/);
  });

  test('masked text is never written back over the real value', async () => {
    const path = `${WORKSPACE}/setup.md`;
    const text = 'Secrets show as [key hidden].\nDB_PASSWORD=pelican77\nport=1\n';
    const { calls, home } = await startJarvis({ files: { [path]: text }, answer: no });
    const edit = (old, replacement) =>
      call('edit_file', { path: 'setup.md', old, new: replacement });
    const results = await calls(
      write('setup.md', text.replace('pelican77', '[key hidden]')),
      write('setup.md', 'DB_PASSWORD=[key hidden]\nport=2\n'),
      edit('DB_PASSWORD=[key hidden]', 'PASS=[key hidden]'),
      command(`echo 'DB_PASSWORD=[key hidden]' > ${path}`),
      write('setup.md', 'DB_PASSWORD=[hidden]\nport=2\n'),
      edit('port=1', 'port=2'),
    );
    expect(statuses(results)).toEqual(['error', 'error', 'denied', 'denied', 'denied', 'ok']);
    expect(home.read(path)).toBe(text.replace('port=1', 'port=2'));
  });
});
