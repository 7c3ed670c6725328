import { expect, test } from 'vitest';
import { CONFIG, makeHome, ROOT, WORKSPACE } from '../test/support/home.ts';
import { serve } from '../test/support/loopback.ts';
import { gguf } from '../test/support/models.ts';
import { start } from '../test/support/processes.ts';

const KEY = 'the-key-of-the-server';
const FILES = { [`${WORKSPACE}/BOOTSTRAP.md`]: '# completed', 'Pictures/cat.jpg': '' };

/** Like Qwen3's, this template has the model think unless it is told not to. */
const TEMPLATE = `{% for message in messages %}<|im_start|>{{ message.role }}
{% if message.reasoning_content %}<think>
{{ message.reasoning_content }}
</think>
{% endif %}{{ message.content }}<|im_end|>
{% endfor %}{% if add_generation_prompt %}<|im_start|>assistant
{% if enable_thinking is not defined or enable_thinking %}<think>
{% endif %}{% endif %}`;

/** Gives a function that makes one request of the server. */
async function startServer() {
  const free = await serve();
  free.close();
  start(
    'llama-server',
    [
      ...['--model', gguf('smollm2-360m'), '--chat-template', TEMPLATE, '--ctx-size', '4096'],
      ...['--port', new URL(free.url).port, '--api-key', KEY, '--threads', '2'],
    ],
    { env: { ...makeHome({}).env, PATH: `${ROOT}/.runtime/llama.cpp/bin:${process.env.PATH}` } },
  );
  await expect.poll(async () => (await fetch(`${free.url}/health`)).ok).toBe(true);
  return (path, body, authorization = `Bearer ${KEY}`) =>
    fetch(free.url + path, {
      headers: { authorization },
      ...(body?.length && { method: 'POST', body }),
    });
}

test(
  "a real llama-server names a wrong key, and its model calls a tool and isn't made to think",
  { timeout: 600_000 },
  async () => {
    const askServer = await startServer();
    // This passes each request on as it is, so that the test can see it.
    const relay = await serve(async ({ url, body, headers }, response) => {
      const answer = await askServer(url, body, headers.authorization);
      response.writeHead(answer.status, { 'content-type': answer.headers.get('content-type') });
      for await (const bytes of answer.body) response.write(bytes);
      response.end();
    });
    const config = `model: box\nmodels: {box: {provider: llama.cpp, url: "${relay.url}", key_env: BOX_KEY}}`;
    const homeWith = (key) => makeHome({ ...FILES, [CONFIG]: config }, { BOX_KEY: key });
    expect((await homeWith('a-mistyped-key').ask('hi')).error).toMatch(/rejected the key.*BOX_KEY/);

    // The server holds no call to a grammar, so a model this small needs the wording of its example.
    const report = await homeWith(KEY).ask('What is in my Pictures folder?');

    expect(report).toMatchObject({ outcome: 'done', model: 'box' });
    expect(report.tools[0]).toMatchObject({ name: 'list_files', status: 'ok' });
    const sent = JSON.parse(relay.requests.find(({ url }) => url.endsWith('completions')).body);
    const promptOf = async (chat) =>
      (await (await askServer('/apply-template', JSON.stringify(chat))).json()).prompt;
    expect(await promptOf({ messages: sent.messages })).toMatch(/<think>\s*$/);
    expect(await promptOf(sent)).toMatch(/assistant\s*$/);
  },
);
