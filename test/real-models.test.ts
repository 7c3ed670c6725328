import { realpathSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { z } from 'zod';
import { callGrammar } from '../src/master/llama/grammar.ts';
import { toPlainChat } from '../src/master/providers/plain-chat.ts';
import { CONFIG, JARVIS, makeHome, ROOT, WORKSPACE } from './support/home.ts';
import { startJarvis } from './support/jarvis.ts';
import { serve } from './support/loopback.ts';
import { childrenOf, run, start } from './support/processes.ts';

const gguf = (id) => realpathSync(join(ROOT, '.runtime/models', id, 'model.gguf'));
const FILES = { [`${WORKSPACE}/BOOTSTRAP.md`]: '# completed', 'Pictures/cat.jpg': '' };
const NO_KEY = { ANTHROPIC_API_KEY: '' };
const embedded = (binding) =>
  startJarvis({ env: NO_KEY, files: { ...FILES, [CONFIG]: `models: {embedded: {${binding}}}` } });
const workers = () => childrenOf(process.pid, 'worker.js');
const LIST = 'Which files are in my Pictures folder?';

test("with no key the embedded model's call runs, and the next turn reuses the evaluated prompt", async () => {
  const { ask, events } = await embedded('model: smollm2-360m');

  const first = await ask(LIST);
  const second = await ask('Thanks!');

  expect(first).toMatchObject({ outcome: 'done', model: 'embedded' });
  expect(first.tools[0]).toEqual({
    name: 'list_files',
    input: { path: '~/Pictures' },
    status: 'ok',
  });
  expect(events.find(({ card }) => card).card.entries).toMatchObject([{ name: 'cat.jpg' }]);
  expect(second.usage.cached).toBeGreaterThan(5 * second.usage.input);
});

test('the smallest model is held to a schema that it has never seen, and a warm-up leaves it little to evaluate', async () => {
  const { parts } = await embedded('model: smollm2-135m');
  await parts().settings.load();
  const model = await parts().master.models.order('embedded')[0].open();
  const input = z.strictObject({
    shade: z.enum(['qx', 'qy']),
    coats: z.int(),
    gloss: z.boolean().optional(),
  });
  const tools = [{ name: 'zz_paint', description: 'Paint.', inputSchema: z.toJSONSchema(input) }];
  const said = (role, text) => ({ role, content: [{ type: 'text', text }] });
  const wrongly = [
    said('user', 'Look.'),
    said('assistant', '<tool_call>\n{"name": "look", "arguments": {"at": "sky"}}\n</tool_call>'),
  ];
  const request = {
    system: [{ text: 'Use tools.' }],
    tools,
    messages: [...wrongly, ...wrongly, ...wrongly],
    maxTokens: 100,
  };
  const { signal } = new AbortController();

  await model.warm(request, signal);
  const { content, usage } = await model.complete(
    { ...request, messages: [...request.messages, said('user', 'Look.')] },
    { signal, onText: () => undefined },
  );

  const made = content.find(({ type }) => type === 'tool_call');
  expect(made.name).toBe('zz_paint');
  expect(input.safeParse(made.input).error).toBeUndefined();
  expect(usage.input).toBeLessThan(15);
  expect(toPlainChat(request)[0].text).toContain('zz_paint(shade, coats, gloss?)');
});

test('the grammar holds a call through call_tool to the inner schema', () => {
  const inner = {
    name: 'x',
    inputSchema: { type: 'object', properties: { n: { type: 'integer' } }, required: ['n'] },
  };
  expect(callGrammar({ tools: [{ name: 'call_tool' }], unlisted: [inner] })).toMatch(
    /call_tool.*"\\"x\\"".*input.*"\\"n\\"" ":" ws integer/,
  );
});

test('a crashed worker is started again, and an idle model is unloaded', async () => {
  const { ask, parts, home } = await embedded('model: smollm2-135m');
  home.write(
    CONFIG,
    `models: {embedded: {model: "${gguf('smollm2-135m')}", unload_after_minutes: 0.001}}\nlimits: {reply_tokens: 4, steps: 1}`,
  );
  const asking = ask('Hello!');
  await expect.poll(workers).toHaveLength(1);
  process.kill((await workers())[0], 'SIGKILL');

  expect((await asking).usage.output).toBeGreaterThan(0);
  await expect.poll(workers).toEqual([]);
  expect(parts().assistant.state).toBe('idle');
});

test("when the catalogue's first choices are refused, a first start goes on with the next", async () => {
  const hub = await serve((_, response) => response.writeHead(403).end());
  const home = makeHome(
    { ...FILES, [CONFIG]: 'limits: {reply_tokens: 4, steps: 1}' },
    { HF_ENDPOINT: hub.url },
  );

  const { stdout } = await start(JARVIS, ['ask', '--json', 'Hello!'], { env: home.env }).done;

  expect(JSON.parse(stdout).usage.output).toBeGreaterThan(0);
});

test(
  'a real Ollama is found, is given a context that fits, and its model calls a tool',
  { timeout: 300_000 },
  async () => {
    const free = await serve();
    free.close();
    const box = makeHome({
      Modelfile: `FROM ${gguf('smollm2-360m')}\nPARAMETER num_thread 2\n`,
    });
    const env = {
      ...box.env,
      PATH: `${ROOT}/.runtime/ollama/bin:${process.env.PATH}`,
      OLLAMA_HOST: free.url,
      OLLAMA_NO_CLOUD: '1',
    };
    start('ollama', ['serve'], { env });
    await expect.poll(() => fetch(free.url)).toBeDefined();
    await run('ollama', ['create', 'smol', '-f', box.path('Modelfile')], env);
    const home = makeHome(FILES, { OLLAMA_HOST: free.url });

    // Ollama holds no call to a grammar, so a model this small needs the wording of its example.
    const report = await home.ask('--model', 'ollama:smol', 'What is in my Pictures folder?');

    expect(report).toMatchObject({ outcome: 'done', model: 'ollama:smol' });
    expect(report.tools[0]).toMatchObject({ name: 'list_files', status: 'ok' });
    expect((await (await fetch(`${free.url}/api/ps`)).json()).models).toMatchObject([
      { context_length: 8192 },
    ]);
    expect(
      JSON.parse((await home.jarvis('models', '--json')).stdout).named.map(({ name }) => name),
    ).toEqual(['embedded', 'ollama:smol:latest']);
    expect((await home.ask('--model', 'ollama:none', 'hi')).error).toMatch(
      /no model none.*ollama pull/,
    );
  },
);
