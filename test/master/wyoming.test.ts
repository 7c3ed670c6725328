import { once } from 'node:events';
import { createServer } from 'node:net';
import { createInterface } from 'node:readline';
import { expect, onTestFinished, test } from 'vitest';
import { wyoming } from '../../src/master/stt/providers/wyoming.ts';
import { settingsSchema } from '../../src/settings/schema.ts';

/** Like wyoming-faster-whisper, it hangs up on a language that isn't one of Whisper's codes. */
async function recognise(setting) {
  const server = createServer(async (socket) => {
    socket.on('error', () => undefined);
    const [line] = await once(createInterface({ input: socket }), 'line');
    const { language } = JSON.parse(line).data;
    const transcript = { type: 'transcript', data: { text: `Heard in ${language}.` } };
    socket.end(['pt', 'es', 'zh'].includes(language) ? `${JSON.stringify(transcript)}\n` : '');
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close());
  const { language } = settingsSchema([]).parse({ language: setting });
  const url = `tcp://127.0.0.1:${server.address().port}`;
  return wyoming({ url }).recognise([new Float32Array(160)], { language });
}

test.each([
  ['pt-br', 'pt'],
  ['pt_BR', 'pt'],
  ['es-419', 'es'],
  ['zh-Hans-CN', 'zh'],
])('the language %s reaches a Wyoming recogniser as %s', async (setting, code) => {
  expect(await recognise(setting)).toBe(`Heard in ${code}.`);
});

test("a server that hangs up isn't said to be down", async () => {
  await expect(recognise('tlh')).rejects.toThrow(/hung up.*language/);
});
