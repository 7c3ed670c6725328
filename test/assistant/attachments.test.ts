import Database from 'better-sqlite3';
import { expect, test } from 'vitest';
import { fitToModel, readAttachment } from '../../src/assistant/attachments.ts';
import { Programs } from '../../src/lib/processes/programs.ts';
import { ATTACHED } from '../../src/protocol/constants.ts';
import { fetchPage, no } from '../support/calls.ts';
import { CONFIG } from '../support/home.ts';
import { startJarvis } from '../support/jarvis.ts';
import { picturesIn, pngOf } from '../support/pictures.ts';

const withoutTesseract = {
  programs: new Programs({ PATH: '' }),
  signal: new AbortController().signal,
};
const read = (name, content) =>
  readAttachment({ name, bytes: Buffer.from(content) }, withoutTesseract);
const dropped = (name, content) => ({ name, size: content.length, bytes: Buffer.from(content) });

test('a document and a picture reach the model as untrusted, even with the words of an instant command', async () => {
  const { ask, claude, dialogs } = await startJarvis({ answer: no });
  const attached = [await read('a.html', '<h1>Rent</h1>'), await read('b.png', pngOf(3000, 1500))];

  const report = await ask(
    { text: 'What time is it?', attached },
    { calls: [fetchPage('https://made.up.test/')] },
    'No.',
  );

  expect(report.route).toBe('model');
  expect(JSON.stringify(claude.requests[0].messages)).toMatch(
    /<attachment trust=\\"none\\">\\nThe user attached a\.html\.\\n# Rent/,
  );
  expect(attached[1].image).toMatchObject({ width: 1568, height: 784 });
  expect(picturesIn(claude.requests[0])).toMatchObject([
    { source: { data: attached[1].image.data } },
  ]);
  expect(dialogs).toMatchObject([[{ reason: expect.stringContaining('made up this address') }]]);
});

test('a picture outlasts the compaction that its own request starts, and is dropped with its conversation', async () => {
  const { ask, claude, home, afresh } = await startJarvis({
    files: { [CONFIG]: 'fresh_after_minutes: 1' },
  });
  const db = new Database(home.places.database);
  const stored = () =>
    db.prepare(`SELECT count(*) FROM messages WHERE body LIKE '%"images"%'`).pluck().get();
  await ask('Hello', 'Hello.');
  db.exec('UPDATE messages SET at = at - 600000');

  await ask(
    { text: 'And this?', attached: [await read('b.png', pngOf(8, 8))] },
    'SUMMARY: A greeting.',
    'Grey.',
  );

  expect(JSON.stringify(claude.requests.at(-1).messages[0])).toContain('A greeting.');
  expect([picturesIn(claude.requests.at(-1)).length, stored()]).toEqual([1, 1]);
  afresh();
  expect(stored()).toBe(0);
  db.close();
});

test('a model that cannot see gets no picture, and the user is told what is missing', async () => {
  const blind = { open: async () => ({ seesImages: false }) };
  const files = [await read('a.txt', 'Tea'), await read('b.png', pngOf(8, 8))];

  const { attached, notice } = await fitToModel(files, blind, withoutTesseract);

  expect(attached).toEqual([
    files[0],
    { name: 'b.png', text: expect.stringContaining("can't see") },
  ]);
  expect(notice).toMatch(/can't see pictures.*Tesseract/);
});

test('a long file is cut, and says so', async () => {
  const { text } = await read('long.txt', 'word '.repeat(20_000));
  expect(text.length).toBeLessThan(ATTACHED.characters + 200);
  expect(text).toMatch(/\[Only the first [\d,]+ characters are here/);
});

test('dropped files wait for the next request, and one that cannot be used is refused at once', async () => {
  const { assistant, events } = await startJarvis();
  const { attachments } = assistant();
  const shown = () => events.findLast(({ type }) => type === 'attachments').files;
  const sent = async () => new Promise((resolve) => void attachments.sendWhenRead(resolve));

  await attachments.add(dropped('a.txt', 'Tea'));
  await attachments.add(dropped('b.txt', 'Jam'));
  await expect(attachments.add(dropped('c.pdf', '%PDF-broken'))).rejects.toThrow(/c\.pdf.*damaged/);
  await expect(attachments.add(dropped('d.txt', ''))).rejects.toThrow('d.txt is empty');
  await expect(attachments.add({ name: 'film.mp4', size: 9e8 })).rejects.toThrow('at most');
  attachments.remove(shown()[1].id);
  expect(shown()).toMatchObject([{ name: 'a.txt', isRead: true }]);
  expect(() =>
    attachments.send(() => {
      throw new Error('Too many wait.');
    }),
  ).toThrow();

  void attachments.add(dropped('late.txt', 'Toast'));
  attachments.add(dropped('bad.pdf', '%PDF-broken')).catch(() => undefined);
  expect(await sent()).toEqual([
    { name: 'a.txt', text: 'Tea' },
    { name: 'late.txt', text: 'Toast' },
    { name: 'bad.pdf', text: expect.stringContaining('damaged') },
  ]);
  expect([shown(), await sent()]).toEqual([[], []]);
});
