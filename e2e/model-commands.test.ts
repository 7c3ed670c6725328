import { cpSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { CONFIG, makeHome, ROOT } from '../test/support/home.ts';

test('broken settings are told, and no language model is fetched on a guess', async () => {
  const home = makeHome(
    { [CONFIG]: 'model: ollama\nwakeword: true' },
    { HF_ENDPOINT: 'http://127.0.0.1:0' },
  );
  const told = expect.stringMatching(/^[^\n]*config.yaml, line 2[^\n]*\n$/);
  expect(await home.jarvis('models', 'pull')).toMatchObject({ code: 3, stderr: told });
  // Set-up must go on, so that Jarvis starts and can say it aloud.
  expect(await home.jarvis('models', 'pull', '--no-language-model')).toMatchObject({
    code: 0,
    stderr: told,
  });
});

test('jarvis models pulls from a folder, lists, finds damage and removes', async () => {
  const home = makeHome({
    [CONFIG]: 'models:\n  box: {provider: vllm, url: "http://gpu.lan:8000"}',
  });
  const id = 'en_US-john-medium';
  const status = async () =>
    JSON.parse((await home.jarvis('models', '--json')).stdout).catalogue.find(
      (model) => model.id === id,
    );
  expect((await home.jarvis('models', 'pull', 'whisper-tiny', '--from', '.')).stderr).toMatch(
    /has no config.json/,
  );
  expect(JSON.parse((await home.jarvis('models', 'list', '--json')).stdout)).toMatchObject({
    default: 'embedded',
    named: [{ name: 'embedded' }, { name: 'box', provider: 'vllm', local: true }],
  });

  // Another installation's folder is a source too, so one voice stands in for another here.
  cpSync(join(ROOT, '.runtime/models/en_US-ljspeech-medium'), home.path(`stick/${id}`), {
    recursive: true,
  });
  expect((await home.jarvis('models', 'pull', id, '--from', 'stick')).code).toBe(0);
  expect(await home.jarvis('models', 'verify', id)).toMatchObject({
    code: 0,
    stdout: `${id}: ok\n`,
  });
  writeFileSync(join((await status()).path, 'voice.json'), '!', { flag: 'r+' });
  expect(await home.jarvis('models', 'verify', id)).toMatchObject({
    code: 1,
    stdout: `${id}: damaged\n`,
  });
  await home.jarvis('models', 'remove', id);
  expect((await status()).status).toBe('available');
});
