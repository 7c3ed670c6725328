import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { decodeWav } from '../src/lib/audio/wav.ts';
import { CONFIG, JARVIS, makeHome, ROOT, WORKSPACE } from '../test/support/home.ts';
import { sendJson, serve } from '../test/support/loopback.ts';
import { firstLine, run, start } from '../test/support/processes.ts';
import { HUMAN, sox, utter } from '../test/support/speech.ts';

const both = (binding, voice) =>
  `speech_to_text: {${binding}}\ntext_to_speech: {${binding}, voice: ${voice}}`;

test("speech goes both ways through a server on Wyoming's own package", async () => {
  const box = makeHome();
  const env = { ...box.env, PATH: process.env.PATH, PYTHONPATH: join(ROOT, '.runtime/python') };
  const server = start('python3', [join(ROOT, 'test/support/wyoming_server.py'), JARVIS], {
    env,
    cwd: box.dir,
  });
  const binding = `provider: wyoming, url: "tcp://127.0.0.1:${await firstLine(server)}"`;
  const home = makeHome({ [CONFIG]: both(binding, 'slt') });

  await home.jarvis('say', 'Good morning. The kitchen light is on.', '--out', 'out.wav');

  expect((await home.jarvis('transcribe', 'out.wav')).stdout).toMatch(
    /good morning\W+the kitchen light is on/i,
  );
  expect(server.stdout).toContain('language en');
  home.write(CONFIG, both(binding, 'nobody'));
  expect((await home.jarvis('say', 'Hi.', '--out', 'out.wav')).stderr).toContain('no such voice');
  await server.stop();
  expect((await home.jarvis('transcribe', 'out.wav')).stderr).toMatch(
    /speech server at 127.* doesn't answer/,
  );
});

test('speech and embeddings go through OpenAI-compatible endpoints, and silence goes nowhere', async () => {
  const voice = readFileSync(await utter('Hello.'));
  const server = await serve(({ url, body }, response) => {
    if (url === '/v1/audio/speech') return response.end(voice);
    if (url === '/v1/audio/transcriptions')
      return sendJson(response, { text: ' Hallo [BLANK_AUDIO]' });
    const data = JSON.parse(body).input.map((text, index) => ({
      index,
      embedding: /cat|feline/.test(text) ? [1, 0, 0] : [0, 1, 0],
    }));
    return sendJson(response, { data });
  });
  const binding = `provider: openai, url: "${server.url}", model: m`;
  const home = makeHome({
    [CONFIG]: `${both(binding, 'nova')}\nembeddings: {${binding}}\nlanguage: de-AT`,
    [`${WORKSPACE}/MEMORY.md`]: '- a cat\n- a piano',
  });

  expect((await home.jarvis('transcribe', await sox('-n -r 16000 -b 16', 'trim 0 1'))).stdout).toBe(
    '\n',
  );
  expect(server.requests).toEqual([]);
  expect((await home.jarvis('transcribe', HUMAN.novel)).stdout).toBe('Hallo\n');
  const form = await new Response(server.requests[0].body, {
    headers: server.requests[0].headers,
  }).formData();
  expect([form.get('model'), form.get('language')]).toEqual(['m', 'de']);
  expect(
    decodeWav(Buffer.from(await form.get('file').arrayBuffer()), '').samples.length,
  ).toBeGreaterThan(32_000);

  await home.jarvis('say', '**Hallo** in 5–10 Tagen', '--out', 'out.wav');
  expect(JSON.parse(server.requests[1].body)).toEqual({
    model: 'm',
    voice: 'nova',
    input: 'Hallo in 5 bis 10 Tagen.',
    response_format: 'wav',
  });
  expect(decodeWav(readFileSync(home.path('out.wav')), '').samples).toHaveLength(
    decodeWav(voice, '').samples.length,
  );
  expect((await home.jarvis('memory', 'search', 'feline')).stdout).toBe('a cat (MEMORY.md)\n');
});

test('the language setting is what the recogniser hears and the voice pronounces', async () => {
  const hub = await serve((_, response) => response.writeHead(404).end());
  const home = makeHome({ [CONFIG]: 'language: de' }, { HF_ENDPOINT: hub.url });
  await run('espeak-ng', [
    '-v',
    'de',
    '-s',
    '140',
    '-w',
    home.path('in.wav'),
    'Guten Morgen, wie ist das Wetter heute?',
  ]);
  expect((await home.jarvis('transcribe', 'in.wav')).stdout).toMatch(/guten morgen/i);

  const { code, stderr } = await home.jarvis('say', 'Guten Morgen.', '--out', 'out.wav');

  expect([code, stderr]).toEqual([
    0,
    expect.stringContaining("Thorsten, German can't be downloaded"),
  ]);
  expect(decodeWav(readFileSync(home.path('out.wav')), '').samples.length).toBeGreaterThan(10_000);
});
