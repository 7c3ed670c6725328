import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { existsSync, readFileSync, truncateSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { ModelStore } from '../../src/master/models/model-store.ts';
import { scratch } from '../support/home.ts';

const WEIGHTS = Buffer.from('0123456789'.repeat(1000));
const entry = (id) => ({
  id,
  kind: 'voice',
  repository: `hub/${id}`,
  files: [
    {
      name: 'w',
      path: 'w',
      bytes: WEIGHTS.length,
      digest: createHash('sha256').update(WEIGHTS).digest('hex'),
    },
  ],
});

async function storeWith(serve) {
  const server = createServer(serve);
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  const folder = scratch();
  const news = [];
  const store = new ModelStore({
    catalogue: [
      { ...entry('huge'), gigabytes: 64 },
      { ...entry('german'), language: 'de' },
      entry('best'),
      entry('next'),
    ],
    folders: [folder],
    source: () => `http://127.0.0.1:${server.address().port}`,
    gigabytes: 8,
    signal: new AbortController().signal,
    convert: async () => undefined,
    tell: (item) => news.push(item),
  });
  return { store, folder, news };
}

test('a download that breaks goes on from where it stopped', async () => {
  const ranges = [];
  const { store, news } = await storeWith(({ headers: { range } }, response) => {
    ranges.push(range);
    if (range)
      response.writeHead(206).end(WEIGHTS.subarray(parseInt(range.slice('bytes='.length))));
    else response.end(WEIGHTS.subarray(0, 4000));
  });
  expect(readFileSync(join((await store.ensure('voice')).folder, 'w'))).toEqual(WEIGHTS);
  expect(ranges).toEqual([undefined, 'bytes=4000-']);
  expect(news.at(-1)).toEqual({ type: 'progress', label: 'best', done: 10_000, total: 10_000 });
});

test('a damaged download is not installed', async () => {
  const { store, folder } = await storeWith((_, response) =>
    response.end(Buffer.alloc(WEIGHTS.length)),
  );
  await expect(store.ensure('voice')).rejects.toThrow('damaged');
  expect(existsSync(join(folder, 'best'))).toBe(false);
});

test('when a download is refused, Jarvis says so and takes the next entry', async () => {
  const { store, folder, news } = await storeWith(({ url }, response) =>
    response.writeHead(url.includes('best') ? 403 : 200).end(WEIGHTS),
  );
  expect((await store.ensure('voice')).folder).toBe(join(folder, 'next'));
  expect(news[0].text).toMatch(/best can't be downloaded.*403/);
});

test('a refusal is remembered, and a cut-off model is fetched again', async () => {
  const urls = [];
  const { store } = await storeWith(
    ({ url }, response) => (
      urls.push(url),
      response.writeHead(url.includes('best') ? 404 : 200).end(WEIGHTS)
    ),
  );
  const file = join((await store.ensure('voice')).folder, 'w');
  truncateSync(file, 10);

  await store.ensure('voice');

  expect(readFileSync(file)).toEqual(WEIGHTS);
  expect(urls.map((url) => url.split('/')[2])).toEqual(['best', 'next', 'next']);
});

test('the language picks the voice', async () => {
  const { store } = await storeWith((_, response) => response.end(WEIGHTS));
  expect((await store.ensure('voice', undefined, 'de')).entry.id).toBe('german');
  expect((await store.ensure('voice', undefined, 'xx')).entry.id).toBe('best');
});
