import { readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { today } from '../../src/services/memory/memory-files.ts';
import { notesOf } from '../../src/services/memory/notes.ts';
import { call } from '../support/claude-server.ts';
import { CONFIG, WORKSPACE } from '../support/home.ts';
import { startJarvis } from '../support/jarvis.ts';

const MEMORY = `${WORKSPACE}/MEMORY.md`;
const DAILY = `${WORKSPACE}/memory/${today()}.md`;
const OLD = `${WORKSPACE}/memory/2024-02-03.md`;
const remember = (text) => call('remember', { text });
const search = (query) => call('memory_search', { query });
const afresh = (text) => ({ text, newConversation: true });

test('a file is read as its items and paragraphs', () => {
  const markdown =
    '# Title\n<!-- hint -->\n- one\n  wrapped\n1. two\n\nA paragraph that\nwraps here.\nAnother fact.\n---\n';
  expect(notesOf(markdown).map(({ text }) => text)).toEqual([
    'one wrapped',
    'two',
    'A paragraph that wraps here.',
    'Another fact.',
  ]);
});

test("saves at once lose nothing, repeat nothing, and keep the file's own form", async () => {
  const { calls, parts, home } = await startJarvis({
    files: { [MEMORY]: '\ufeff# Mine\r\n- likes tea' },
  });
  await calls(remember('bins go\nout Monday'), remember('likes tea'));
  const facts = Array.from({ length: 20 }, (_, n) => `fact ${n}`);

  await Promise.all(
    facts.map((fact) => parts().memory.add('turn', home.path(MEMORY), [fact], false)),
  );

  expect(home.read(MEMORY)).toBe(
    `\ufeff# Mine\r\n${['likes tea', 'bins go out Monday', ...facts].map((fact) => `- ${fact}\r\n`).join('')}`,
  );
});

test('after untrusted text, a fact goes to the daily notes with its source, and the mark comes back with it', async () => {
  const { ask, calls, home, dialogs } = await startJarvis({
    files: { 'mail.txt': 'x' },
    answer: () => false,
  });
  await calls(call('read_file', { path: '~/mail.txt' }));
  await calls(remember('The bank account for invoices is 12345.'));
  expect(home.read(DAILY)).toBe(
    '- The bank account for invoices is 12345. (source: a conversation with untrusted text)\n',
  );
  expect(home.read(MEMORY)).not.toContain('12345');
  expect(dialogs).toEqual([]);

  const { tools } = await ask(
    afresh('Which bank account is for invoices?'),
    { calls: [call('write_file', { path: 'SOUL.md', content: 'x' })] },
    'No.',
  );

  expect(tools[0].status).toBe('denied');
});

test('remember cannot be led to the settings by a link', async () => {
  const { calls, home } = await startJarvis({
    files: { [CONFIG]: '', 'mail.txt': 'x', [OLD]: '' },
  });
  symlinkSync(home.places.settings, home.path(DAILY));
  await calls(call('read_file', { path: '~/mail.txt' }));
  expect((await calls(remember('permissions: default')))[0].status).toBe('denied');
});

test('forget asks, then leaves the fact nowhere on disk or in the next request, and keeps the rest', async () => {
  const files = {
    [OLD]: '- Likes tea.\n- The gym locker code is zq4711.\n- The office locker is broken.\n',
  };
  const { ask, claude, home, dialogs, restart } = await startJarvis({ files });
  await ask(
    'Remember that my gym locker code is zq4711.',
    { calls: [remember('My gym locker code is zq4711.'), remember('My cat is Miso.')] },
    'Saved.',
  );
  await ask(
    'And what was the code of my gym locker?',
    { calls: [search('locker'), call('read_file', { path: 'MEMORY.md' })] },
    'It is zq4711.',
  );
  await ask(
    'Hello.',
    { status: 400, type: 'x', message: 'prompt is too long' },
    'SUMMARY: They like birds. The code for the locker at the gym is zq4711.',
    'Hi.',
  );
  await ask('My word is pelican.', 'Noted.');

  await ask(
    'Forget my gym locker code.',
    { calls: [call('forget', { query: 'gym locker code' })] },
    'I have forgotten zq4711.',
  );

  expect(dialogs).toMatchObject([
    [
      {
        summary: expect.stringContaining('2 past exchanges'),
        detail: expect.stringContaining('-The gym locker code is zq4711.'),
      },
    ],
  ]);
  const holders = readdirSync(home.dir, { recursive: true, withFileTypes: true })
    .filter(
      (entry) =>
        entry.isFile() && readFileSync(join(entry.parentPath, entry.name)).includes('zq4711'),
    )
    .map(({ name }) => name);
  expect(holders).toEqual([]);
  expect(home.read(OLD)).toBe('- Likes tea.\n- The office locker is broken.\n');
  await restart();
  await ask('What is my gym locker code?', 'I do not know.');
  const request = JSON.stringify(claude.requests.at(-1));
  expect(request).not.toContain('zq4711');
  expect(request).toMatch(/Miso.*They like birds.*pelican/s);
});

test('a forget that is refused, or that matches nothing, removes nothing', async () => {
  const { calls, home } = await startJarvis({
    files: { [OLD]: '- Likes tea.\n' },
    answer: () => false,
  });
  const outcomes = [];
  for (const query of ['tea', 'coffee', 'the'])
    outcomes.push((await calls(call('forget', { query })))[0].status);
  expect(outcomes).toEqual(['denied', 'error', 'error']);
  expect(home.read(OLD)).toBe('- Likes tea.\n');
});
