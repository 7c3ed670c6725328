import { createHash } from 'node:crypto';
import { once } from 'node:events';
import {
  existsSync,
  readdirSync,
  readFileSync,
  renameSync,
  truncateSync,
  writeFileSync,
} from 'node:fs';
import { createServer } from 'node:http';
import { basename, join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { ModelStore } from '../../src/master/models/model-store.ts';
import { isIntact } from '../../src/master/models/receipt.ts';
import { embedded } from '../../src/master/stt/providers/embedded.ts';
import { CATALOGUE } from '../../src/settings/catalogue/catalogue.ts';
import { scratch } from '../support/home.ts';

const WEIGHTS = Buffer.from('0123456789'.repeat(1000));
const fileNamed = (name) => ({
  name,
  path: name,
  bytes: WEIGHTS.length,
  digest: createHash('sha256').update(WEIGHTS).digest('hex'),
});
const entry = (id) => ({
  id,
  title: id,
  kind: 'voice',
  repository: `hub/${id}`,
  revision: 'abc123',
  files: [fileNamed('w')],
});

async function storeWith(serve, parts = {}) {
  const server = createServer(serve);
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  const folder = scratch();
  const news = [];
  const store = new ModelStore({
    catalogue: [
      { ...entry('huge'), gigabytes: 64 },
      { ...entry('german'), languages: ['de'] },
      entry('best'),
      entry('next'),
    ],
    folders: [folder],
    source: () => `http://127.0.0.1:${server.address().port}`,
    gigabytes: 8,
    signal: new AbortController().signal,
    convert: async () => undefined,
    tell: (item) => news.push(item),
    ...parts,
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

test('files come from the pinned revision, and the catalogue pins every model', async () => {
  const urls = [];
  const { store } = await storeWith(({ url }, response) => (urls.push(url), response.end(WEIGHTS)));
  await store.ensure('voice');
  expect(urls).toEqual(['/hub/best/resolve/abc123/w']);
  expect(CATALOGUE.filter(({ revision }) => !/^[0-9a-f]{40}$/.test(revision))).toEqual([]);
});

test('a conversion that was killed goes on with no second download, and the original is freed', async () => {
  const urls = [];
  const { store, folder } = await storeWith(
    ({ url }, response) => (urls.push(url), response.end(WEIGHTS)),
    {
      catalogue: [
        {
          ...entry('best'),
          conversion: 'piper',
          files: [{ ...fileNamed('w'), onlyForConversion: true }],
        },
      ],
      async convert(_, draft) {
        if (existsSync(join(draft, 'first'))) return writeFileSync(join(draft, 'second'), '2');
        writeFileSync(join(draft, 'first'), '1');
        throw new Error('Killed.');
      },
    },
  );
  await expect(store.ensure('voice')).rejects.toThrow('Killed.');
  await store.ensure('voice');
  expect(urls).toHaveLength(1);
  expect(readdirSync(join(folder, 'best'))).toEqual(['first', 'installed.json', 'second']);
  expect(await isIntact(join(folder, 'best'))).toBe(true);
});

test('a model that the disk has no room for is refused before any download', async () => {
  const catalogue = [{ ...entry('best'), files: [{ ...fileNamed('w'), bytes: 1e15 }] }];
  const { store } = await storeWith(() => expect.unreachable(), { catalogue });
  await expect(store.ensure('voice')).rejects.toThrow(/needs .* free\. Make room/);
});

test('a small recogniser stands in until the best one has been fetched', async () => {
  const recogniser = (id, more) => ({ ...entry(id), kind: 'recogniser', ...more });
  const catalogue = [
    recogniser('large', { conversion: 'parakeet', languages: ['en', 'fr'] }),
    recogniser('medium'),
    recogniser('small', { quick: true }),
  ];
  const { store } = await storeWith((_, response) => response.end(WEIGHTS), { catalogue });
  const worker = {
    run: async (_, { model, engine }) => [{ text: `${engine} ${basename(model)}` }],
  };
  const provider = (language, binding = {}) =>
    embedded(binding, { store, worker, settings: { current: { language } } });
  const hear = async (one) => [await one.recognise([], {}), one.keepsUp()];

  expect(await hear(provider('fr'))).toEqual(['whisper small', false]);
  await provider('fr').fetchBest();
  expect(await hear(provider('fr'))).toEqual(['parakeet large', true]);
  await provider('ja').fetchBest();
  expect(await hear(provider('ja'))).toEqual(['whisper medium', false]);
  expect(await hear(provider('en', { model: 'small' }))).toEqual(['whisper small', false]);
});

test('while the best model cannot be had, no lesser one is fetched, and the user is told once', async () => {
  const catalogue = [entry('best'), entry('next'), entry('small')];
  const [urls, hub] = [[], { isUp: true }];
  const { store, news } = await storeWith(
    ({ url }, response) => (
      urls.push(url),
      response.end(hub.isUp ? WEIGHTS : Buffer.alloc(WEIGHTS.length))
    ),
    { catalogue },
  );
  const best = async () => (await store.ensure('voice')).entry.id;
  await store.ensure('voice', 'small');

  hub.isUp = false;
  expect([await best(), await best()]).toEqual(['small', 'small']);
  hub.isUp = true;
  expect(await best()).toBe('best');
  expect(urls.join()).not.toContain('next');
  expect(news.filter(({ type }) => type === 'notice')).toMatchObject([
    { text: expect.stringContaining('go on with small') },
  ]);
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

/** Installs both voices, then has the catalogue ask for one more file, as a newer Jarvis does. */
async function upgrade() {
  const hub = { urls: [], answer: (response) => response.end(WEIGHTS) };
  const conversions = [];
  const catalogue = ['best', 'next'].map((id) => ({
    ...entry(id),
    conversion: 'piper',
    files: [{ ...fileNamed('w'), onlyForConversion: true }, fileNamed('vocab.json')],
  }));
  const { store, folder } = await storeWith(
    ({ url }, response) => (hub.urls.push(url), hub.answer(response)),
    {
      catalogue,
      convert: async ({ id }, draft) => {
        conversions.push(id);
        renameSync(join(draft, 'w'), join(draft, 'converted'));
      },
    },
  );
  await store.ensure('voice');
  for (const { files } of catalogue) files[1] = fileNamed('tokenizer.json');
  hub.urls.length = conversions.length = 0;
  const model = join(folder, 'best');
  const contents = () =>
    Object.fromEntries(
      readdirSync(model).map((name) => [name, readFileSync(join(model, name), 'utf8')]),
    );
  return { store, model, hub, conversions, contents };
}

test('after an upgrade, an installed model gets only the file that it lacks, once', async () => {
  const { store, model, hub, conversions, contents } = await upgrade();
  const before = contents();
  expect(store.has('voice', undefined, 'en')).toBe(false);

  await Promise.all([store.ensure('voice'), store.ensure('voice', 'best')]);
  await store.ensure('voice');

  expect([hub.urls, conversions]).toEqual([['/hub/best/resolve/abc123/tokenizer.json'], []]);
  expect(contents()).toEqual({
    ...before,
    'tokenizer.json': WEIGHTS.toString(),
    'installed.json': expect.stringContaining('tokenizer.json'),
  });
  expect([store.has('voice', undefined, 'en'), await isIntact(model)]).toEqual([true, true]);
});

test.each([
  ['cannot be reached', (response) => response.destroy(), /download from 127.0.0.1:\d+ failed/],
  ['lacks the file', (response) => response.writeHead(404).end(), /answered 404.*model_source/],
  ['damages the file', (response) => response.end(Buffer.alloc(WEIGHTS.length)), /damaged/],
])(
  'after an upgrade, when the hub %s, Jarvis says so, keeps the model and fetches no other',
  async (_, answer, reason) => {
    const { store, model, hub, contents } = await upgrade();
    const [before, working] = [contents(), hub.answer];
    hub.answer = answer;

    const { message } = await store.ensure('voice').catch((error) => error);

    expect(message).toContain('needs tokenizer.json for best. The rest of the model is still');
    expect(message).toMatch(reason);
    expect(contents()).toEqual(before);
    hub.answer = working;
    expect((await store.ensure('voice')).folder).toBe(model);
    expect([...new Set(hub.urls)]).toEqual(['/hub/best/resolve/abc123/tokenizer.json']);
  },
);

test('after an upgrade, the missing file can come from a folder', async () => {
  const { store, hub } = await upgrade();
  const stick = scratch();
  writeFileSync(join(stick, 'tokenizer.json'), WEIGHTS);

  await store.install(store.named('best'), stick);

  expect([store.has('voice', 'best', 'en'), hub.urls]).toEqual([true, []]);
});

test('adding a file to a model does not hide earlier damage to its weights', async () => {
  const { store, model } = await upgrade();
  writeFileSync(join(model, 'converted'), '!', { flag: 'r+' });
  await store.ensure('voice');
  expect(await isIntact(model)).toBe(false);
});
