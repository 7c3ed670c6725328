import { cpSync } from 'node:fs';
import { expect, test } from 'vitest';
import { CONFIG } from '../support/home.ts';
import { sendJson, serve } from '../support/loopback.ts';
import { KEYS, startWindowApi } from '../support/window-api.ts';

const BLANK = { provider: 'other', url: '', model: '', key: '' };
const KEY = 'first-0123456789';
const JOHN = 'en_US-john-medium';

/** A server with two chat models, which quotes any key but the one that it wants. */
const serveModels = (wanted) =>
  serve(({ headers: { authorization } }, response) =>
    wanted && authorization !== `Bearer ${wanted}`
      ? sendJson(response, { error: { message: `Invalid key: ${authorization}` } }, 401)
      : sendJson(response, { data: [{ id: 'small' }, { id: 'text-embed' }, { id: 'large' }] }),
  );

const modelNamed = async (windowApi, name) =>
  (await windowApi('models')).models.find((model) => model.name === name);

test('a connection test lists the chat models, explains a wrong key in plain words, and saves nothing', async () => {
  const { windowApi, home } = await startWindowApi();
  const { url } = await serveModels(KEY);
  const form = { ...BLANK, url: url.replace('http://', '') };
  expect((await windowApi('testModel', { ...form, key: KEY })).map(({ id }) => id)).toEqual([
    'large',
    'small',
  ]);
  await expect(windowApi('testModel', { ...form, key: 'wrong-0123456789' })).rejects.toThrow(
    /rejected the key\. Check the key\.$/,
  );
  await expect(windowApi('testModel', { ...BLANK, url: 'no such thing' })).rejects.toThrow(
    "Enter the server's address",
  );
  expect([home.has(CONFIG), home.has(KEYS)]).toEqual([false, false]);
});

test('with Local only on, a connection test sends nothing to a hosted service', async () => {
  const { windowApi } = await startWindowApi({ files: { [CONFIG]: 'residency_floor: machine' } });
  // This stands in for Groq at another address, so it counts as the internet.
  const relay = await serveModels();
  await expect(
    windowApi('testModel', { ...BLANK, provider: 'groq', url: relay.url, key: KEY }),
  ).rejects.toThrow('Local only');
  expect(relay.requests).toEqual([]);
  expect(await windowApi('testModel', { ...BLANK, url: relay.url })).toHaveLength(2);
});

test('a stored key goes only to the address that it was stored for, and never to the page', async () => {
  const { windowApi, home } = await startWindowApi();
  const [first, second] = [await serveModels(KEY), await serveModels()];
  const name = await windowApi('saveModel', {
    form: { ...BLANK, url: first.url, key: KEY },
    use: true,
  });
  const { form, key } = await modelNamed(windowApi, name);
  expect(key).toMatchObject({ title: `Key for ${new URL(first.url).host}`, place: 'file' });
  expect(JSON.stringify(await windowApi('models')) + home.read(CONFIG)).not.toContain(KEY);
  expect(await windowApi('testModel', form)).toHaveLength(2);

  await windowApi('testModel', { ...form, url: second.url });
  await windowApi('saveModel', { form: { ...form, url: second.url }, use: true });
  await windowApi('testModel', (await modelNamed(windowApi, name)).form);
  expect(second.requests.map(({ headers }) => headers.authorization)).toEqual([
    'Bearer none',
    'Bearer none',
  ]);
  expect(home.read(KEYS)).not.toContain(KEY);
});

test('an edit keeps the comments and other keys of a model, and the same model is not added twice', async () => {
  const { url } = await serveModels();
  const config = `models:\n  box: # in the attic\n    provider: vllm\n    url: ${url}\n    context: 9000 # measured\n`;
  const { windowApi, home } = await startWindowApi({ files: { [CONFIG]: config } });
  const { form } = await modelNamed(windowApi, 'box');
  await windowApi('saveModel', { form: { ...form, model: 'large' }, use: false });
  expect(home.read(CONFIG)).toMatch(/# in the attic[^]*context: 9000 # measured\n {4}model: large/);
  const again = { ...BLANK, provider: 'vllm', url, model: 'large' };
  expect(await windowApi('saveModel', { form: again, use: false })).toBe('box');
  expect(await windowApi('saveModel', { form: { ...again, model: 'small' }, use: false })).toBe(
    'vllm',
  );
});

test('a Claude key that is added for later does not send requests to Claude', async () => {
  const { windowApi, home } = await startWindowApi({ env: { ANTHROPIC_API_KEY: '' } });
  const form = { ...BLANK, provider: 'claude' };
  await expect(windowApi('saveModel', { form, use: false })).rejects.toThrow(
    'Enter your Claude key.',
  );
  await windowApi('saveModel', { form: { ...form, key: KEY }, use: false });
  expect(await windowApi('models')).toMatchObject({
    current: 'embedded',
    keys: [{ title: 'Claude key', place: 'file' }],
  });

  await windowApi('setSetting', { path: ['fallback'], value: ['claude'] });
  await expect(windowApi('removeModel', { name: 'embedded' })).rejects.toThrow('in use');
  await windowApi('removeModel', { name: 'claude' });
  expect(await windowApi('models')).toMatchObject({
    models: [{ title: 'This computer' }],
    fallback: [],
    keys: [],
  });
  expect(home.read(KEYS)).not.toContain(KEY);
});

test('a cancelled download leaves no files, and does not change the voice', async () => {
  const hub = await serve((_, response) => void response.writeHead(200).write('x'.repeat(1000)));
  const { windowApi, home, parts, events } = await startWindowApi({
    files: { [CONFIG]: `model_source: ${hub.url}` },
  });
  const john = async () => (await windowApi('downloads')).find(({ id }) => id === JOHN);
  const choosing = windowApi('chooseSpeechModel', { kind: 'voice', id: JOHN });
  await expect
    .poll(john)
    .toMatchObject({ title: 'John, American English', state: 'downloading', done: 1000 });
  await windowApi('cancelDownload', { id: JOHN });
  await choosing;
  expect([(await john()).state, parts().settings.current.text_to_speech.voice]).toEqual([
    'available',
    undefined,
  ]);
  expect(home.has(`${home.places.models}/${JOHN}.partial`)).toBe(false);
  expect(events.findLast(({ type }) => type === 'progress')).toMatchObject({ total: 0 });
});

test('a download in use is not removed, and the refusal says what to change', async () => {
  const folder = `.cache/jarvis/models/${JOHN}`;
  const { windowApi, home } = await startWindowApi({
    files: {
      [CONFIG]: `text_to_speech: { voice: ${JOHN} }\nlanguage: de`,
      [`${folder}/voice.json`]: '{}',
      [`${folder}/installed.json`]: '[{"name": "voice.json", "bytes": 2, "sha256": ""}]',
    },
  });
  cpSync(home.path(folder), home.path('.cache/jarvis/models/de_DE-thorsten-medium'), {
    recursive: true,
  });
  await expect(windowApi('removeDownload', { id: JOHN })).rejects.toThrow(
    'Choose another one under Voice first.',
  );
  await windowApi('chooseSpeechModel', { kind: 'voice' });
  await windowApi('removeDownload', { id: JOHN });
  expect(home.has(folder)).toBe(false);
});

test('the language xx is refused in the form and in config.yaml, and the working one stays', async () => {
  const { windowApi, home, parts } = await startWindowApi();
  await expect(windowApi('chooseLanguage', { code: 'xx' })).rejects.toThrow();
  await expect(windowApi('setSetting', { path: ['language'], value: 'xx' })).rejects.toThrow(
    'a real language',
  );
  home.write(CONFIG, 'cues: false\nlanguage: xx');
  expect((await windowApi('settings')).problem).toMatch(
    /line 2: language: expected the code of a real language/,
  );
  expect(parts().settings.current.language).toBe('en');

  await expect(windowApi('setSetting', { path: ['cues'], value: true })).rejects.toThrow('line 2');
  await windowApi('setSetting', { path: ['language'], value: 'en' });
  expect((await windowApi('settings')).problem).toBeUndefined();
});

test('a word of the vocabulary is added and removed with the comments kept', async () => {
  const { windowApi, home } = await startWindowApi({
    files: { [CONFIG]: 'vocabulary:\n  - Siobhan # my sister\n  - Kdenlive\n' },
  });
  for (const [phrase, isWanted] of [
    ['Niamh', true],
    ['Niamh', true],
    ['Kdenlive', false],
  ])
    await windowApi('changeVocabulary', { phrase, isWanted });
  await expect(
    windowApi('changeVocabulary', { phrase: 'x'.repeat(61), isWanted: true }),
  ).rejects.toThrow('60 characters');
  expect(home.read(CONFIG)).toBe('vocabulary:\n  - Siobhan # my sister\n  - Niamh\n');
});
