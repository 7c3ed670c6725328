import { expect, test } from 'vitest';
import { BYTES_PER_TOKEN } from '../../vendor/agent-harness/src/context.ts';
import { LANGUAGE_MODELS } from '../../src/master/llm/provider-list.ts';
import { providerFor } from '../../src/master/provider.ts';
import { FULL_CONTEXT } from '../../src/master/servers/server.ts';
import { modelNamed } from '../../src/settings/schema.ts';
import { call, KEY } from '../support/claude-server.ts';
import { CONFIG } from '../support/home.ts';
import { startJarvis } from '../support/jarvis.ts';
import { says, sendJson, sendReply, serve, serveChat } from '../support/loopback.ts';

async function withServer(
  script,
  { facts, binding = 'provider: vllm', more = 'model: box', ...options } = {},
) {
  const server = await serveChat(script, facts);
  const files = {
    'a.txt': 'A',
    'b.txt': 'B',
    [CONFIG]: `models: {box: {url: "${server.url}/v1", ${binding}}}\n${more}`,
  };
  return { server, ...(await startJarvis({ files, ...options })) };
}

const piece = (fields, name, args) => ({
  tool_calls: [{ ...fields, function: { name, arguments: args } }],
});
const A = { path: '~/a.txt' };
const B = { path: '~/b.txt' };
const json = JSON.stringify;

test.each([
  [
    'streamed in pieces',
    [
      piece({ index: 0, id: 'x' }, 'read_file', ''),
      piece({ index: 1, id: 'y' }, 'read_file', json(B)),
      piece({ index: 0 }, undefined, '{"path":'),
      piece({ index: 0 }, undefined, '"~/a.txt"}'),
    ],
  ],
  [
    'with objects for arguments',
    [piece({ index: 0, id: 'x' }, 'read_file', A), piece({ index: 1, id: 'y' }, 'read_file', B)],
  ],
  [
    'with no ids and always index 0',
    [piece({ index: 0 }, 'read_file', json(A)), piece({ index: 0 }, 'read_file', json(B))],
  ],
  [
    'with the same id twice',
    [
      piece({ index: 0, id: 'x' }, 'read_file', json(A)),
      piece({ index: 0, id: 'x' }, 'read_file', json(B)),
    ],
  ],
  [
    'left in the text',
    says(
      '<tool_',
      `call>${json({ name: 'read_file', arguments: A })}</tool`,
      `_call>\n<tool_call>${json({ name: 'read_file', arguments: B })}`,
    ).deltas,
  ],
])('calls %s are run, though the server finishes with "stop"', async (_, deltas) => {
  const { ask, server } = await withServer([{ deltas }, says('Read.')]);

  expect(await ask('read both')).toMatchObject({
    reply: 'Read.',
    model: 'box',
    tools: [
      { input: A, status: 'ok' },
      { input: B, status: 'ok' },
    ],
  });

  const [, , asked, ...results] = server.chats()[1].messages;
  expect(asked.tool_calls.map((made) => made.function.arguments)).toEqual([json(A), json(B)]);
  expect(new Set(results.map((result) => result.tool_call_id))).toEqual(
    new Set(asked.tool_calls.map(({ id }) => id)),
  );
});

test('the whole prompt leaves room to work in the least context that is given it', async () => {
  const { ask, server } = await withServer([says('Hello.')]);
  await ask('hello');
  const tokens = server.requests.at(-1).body.length / BYTES_PER_TOKEN;
  expect(server.chats()[0].tools.length).toBeGreaterThan(50);
  expect(tokens).toBeLessThan(0.6 * FULL_CONTEXT);
});

test('thoughts are neither shown nor spoken, in whichever field and however their tags are split', async () => {
  const deltas = [
    { reasoning: 'a' },
    { reasoning_content: 'b' },
    ...says('<th', 'ink>secret <tool_call>{}</tool_call> </thi', 'nk>\n\n1 <', ' 2.').deltas,
  ];
  const { ask } = await withServer([{ deltas }]);
  expect(await ask('hi')).toMatchObject({ reply: '1 < 2.', tools: [] });
});

test('arguments that are not JSON give an error, and a history that this server and Claude both accept', async () => {
  const { ask, server } = await withServer([
    { deltas: [piece({ index: 0 }, 'read file', '{"path": ')] },
    says('Sorry.'),
  ]);
  expect((await ask('go')).tools).toMatchObject([{ status: 'error' }]);
  expect(JSON.parse(server.chats()[1].messages[2].tool_calls[0].function.arguments)).toEqual({
    unreadable: '{"path": ',
  });
  expect((await ask({ text: 'hi', model: 'claude' }, 'Hello.')).reply).toBe('Hello.');
});

test('a server gets only the key that its binding names', async () => {
  const env = { OPENAI_API_KEY: 'sk-for-someone-else', BOX_KEY: 'the-key-of-the-box' };
  for (const [binding, bearer] of [
    ['provider: vllm', 'none'],
    ['provider: vllm, key_env: BOX_KEY', env.BOX_KEY],
  ]) {
    const { ask, server } = await withServer([says('Hi.')], { binding, env });
    await ask('hi');
    expect([...new Set(server.requests.map(({ headers }) => headers.authorization))]).toEqual([
      `Bearer ${bearer}`,
    ]);
    expect(json(server.chats())).not.toContain(KEY);
  }
});

test.each([
  ['vllm', { model: { max_model_len: 4096 } }],
  [
    'llama.cpp',
    { props: { default_generation_settings: { n_ctx: 4096 }, chat_template: '{{ tools }}' } },
  ],
  [
    'llama.cpp',
    {
      model: { meta: { n_params: 1e9 } },
      props: { default_generation_settings: { n_ctx: 32_768 } },
    },
  ],
])(
  'a small model on %s gets a prompt and a tool list that it can afford',
  async (provider, facts) => {
    const [large, small] = [
      await withServer([says('Hi.')]),
      await withServer([says('Hi.')], { binding: `provider: ${provider}`, facts }),
    ];
    for (const { ask } of [large, small]) await ask('hi');
    const [full, short] = [large, small].map(({ server }) => server.chats()[0]);

    expect(short.messages[0].content.length).toBeLessThan(full.messages[0].content.length / 3);
    expect(short.tools.length).toBeLessThan(full.tools.length);
    expect(short.tools.map((tool) => tool.function.name)).toEqual(
      expect.arrayContaining(['find_tools', 'call_tool']),
    );
  },
);

test.each([
  [
    'says so',
    {
      status: 400,
      error: {
        type: 'exceed_context_size_error',
        message: 'the request exceeds the available context size',
      },
    },
    /too long for this model to read/,
  ],
  [
    'cuts the prompt silently',
    { ...says('Eh?'), usage: { prompt_tokens: 512, completion_tokens: 2 } },
    /read only 512 .* context is too small/,
  ],
])('a context that is too small is named when the server %s', async (_, reply, message) => {
  const { ask } = await withServer([reply], { binding: 'provider: qvac' });
  expect((await ask('hi')).error).toMatch(message);
});

test('when a provider is down the next in the order answers, and Jarvis says so', async () => {
  const overloaded = { status: 529, type: 'overloaded_error' };
  const { ask } = await withServer([says('Hello.')], { more: 'fallback: [box]' });
  expect(await ask('hi', overloaded, overloaded, overloaded)).toMatchObject({
    outcome: 'done',
    model: 'box',
    spoken: ["claude isn't available, so box is answering.", 'Hello.'],
  });
});

test.each([
  ['no order', 'model: box', false],
  ['an order that it is not in', 'model: claude-opus-5-6\nfallback: [claude]', false],
  ['an order that has the cloud ahead of it', 'model: claude\nfallback: [box]', false],
  ['the cloud listed after it', 'model: box\nfallback: [claude]', true],
])('a local model that is down, with %s, reaches the cloud: %s', async (_, more, reaches) => {
  const { ask, server, claude } = await withServer([], { more });
  server.close();
  const report = await ask({ text: 'private', model: 'box' }, 'Hello.');
  expect([report.outcome, claude.requests.length]).toEqual(reaches ? ['done', 1] : ['failed', 0]);
});

test('asking switches the model across a restart, and going back to the cloud asks first', async () => {
  const back = { deltas: [piece({ index: 0 }, 'switch_model', { name: 'Claude' })] };
  const { ask, restart, dialogs } = await withServer([back, says('Staying.')], {
    more: '',
    answer: () => false,
  });
  await ask('use the box', { calls: [call('switch_model', { name: 'box' })] }, 'Switched.');
  await restart();

  expect(await ask('use Claude')).toMatchObject({ model: 'box', tools: [{ status: 'denied' }] });
  expect(dialogs).toMatchObject([[{ summary: expect.stringContaining('over the internet') }]]);
});

test.each([
  ['http://localhost:8000', true],
  ['http://[::1]:8000', true],
  ['http://192.168.1.5', true],
  ['http://gpu.local', true],
  ['https://example.com', false],
  ['http://172.32.0.1', false],
  ['http://localhost.example.com', false],
])('the address %s is local: %s', (url, local) => {
  const isLocal = (binding) => providerFor(LANGUAGE_MODELS, binding, { env: {} }).facts.isLocal;
  expect(isLocal({ provider: 'vllm', url })).toBe(local);
  expect(isLocal({ provider: 'ollama', url, model: 'big:120b-cloud' })).toBe(false);
});

test.each([
  ['claude', { defaultContext: 200_000, cost: 2, mayBeSmall: false, isLocal: false }],
  ['claude-opus-5-6', { cost: 3 }],
  ['embedded', { defaultContext: 4096, cost: 1, handlesShellAndMcp: false, isLocal: true }],
  ['ollama:small', { defaultContext: 24_576, cost: 1, mayBeSmall: true, isLocal: true }],
  ['openai:large', { cost: 2, handlesShellAndMcp: true, isLocal: false }],
])('the provider of %s tells its facts without being opened', (name, facts) => {
  const provider = providerFor(LANGUAGE_MODELS, modelNamed(name, {}), { env: {} });
  expect(provider.facts).toMatchObject(facts);
});

test('a server is asked about its model once, and again after it has failed', async () => {
  const failure = { status: 500, error: { message: 'It broke.' } };
  const { ask, server } = await withServer([says('One.'), failure, says('Three.')]);
  const timesAsked = () => server.requests.filter(({ url }) => url === '/v1/models').length;
  await ask('hi');
  await ask('hi');
  expect(timesAsked()).toBe(1);
  await ask('hi');
  expect(timesAsked()).toBe(2);
});

test.each([
  [
    'vllm',
    400,
    '"auto" tool choice requires --enable-auto-tool-choice and --tool-call-parser to be set',
  ],
  ['llama.cpp', 500, 'tools param requires --jinja flag'],
])(
  'when %s refuses tools, they go in the prompt from then on',
  async (provider, status, message) => {
    const calls = says(`<tool_call>${json({ name: 'read_file', arguments: A })}</tool_call>`);
    const { ask, server } = await withServer(
      [{ status, error: { message } }, calls, says('Read.')],
      {
        binding: `provider: ${provider}`,
        facts: { props: {} },
      },
    );

    expect(await ask('read it')).toMatchObject({
      reply: 'Read.',
      tools: [{ input: A, status: 'ok' }],
    });

    expect(server.chats().map((chat) => 'tools' in chat)).toEqual([true, false, false]);
    expect(server.chats()[1].messages[0].content).toMatch(/Your tools:[^]*read_file/);
  },
);

test.each([
  ['llama.cpp', {}, { enable_thinking: false }],
  ['vllm', {}, { enable_thinking: false }],
  ['openai', { owned_by: 'llamacpp' }, { enable_thinking: false }],
  ['openai', {}, undefined],
])('%s with the model %j gives its template %j', async (provider, model, expected) => {
  const { ask, server } = await withServer([says('Hi.')], {
    binding: `provider: ${provider}`,
    facts: { model, props: {} },
  });
  await ask('hi');
  expect(server.chats()[0].chat_template_kwargs).toEqual(expected);
});

test("LM Studio's loaded model answers, within the context that it was loaded with", async () => {
  const loaded = [{ id: 'qwen:2', config: { context_length: 8192 } }];
  const models = [
    { type: 'embedding', key: 'nomic', loaded_instances: [{ ...loaded[0], id: 'nomic' }] },
    { type: 'llm', key: 'gemma', params_string: '26B-A4B', loaded_instances: [] },
    { type: 'llm', key: 'qwen', loaded_instances: loaded, capabilities: { vision: true } },
  ];
  const server = await serve(({ url }, response) =>
    url === '/api/v1/models' ? sendJson(response, { models }) : sendReply(response, says('Hi.')),
  );
  const at = `provider: lmstudio, url: "${server.url}"`;
  const { ask, parts } = await startJarvis({
    files: { [CONFIG]: `model: box\nmodels: {box: {${at}}, other: {${at}, model: gemma}}` },
  });
  const open = (name) => parts().master.models.named(name).open();

  expect((await ask('hi')).reply).toBe('Hi.');

  expect(JSON.parse(server.requests.at(-1).body).model).toBe('qwen:2');
  expect(await open('box')).toMatchObject({ contextTokens: 8192, seesImages: true });
  expect(await open('other')).toMatchObject({ contextTokens: 4096, seesImages: false });
});

test.each([
  [503, json({ error: { message: 'Loading model' } }), /still loading its model. Try again/],
  [502, '<html><h1>Bad Gateway</h1></html>', /failed \(502\)\. Try again/],
  [401, 'Unauthorized', /needs a key. Waiting won't help/],
])("a server's %s says whether waiting will help", async (status, body, message) => {
  const server = await serve((_, response) => response.writeHead(status).end(body));
  const { ask } = await startJarvis({
    files: {
      [CONFIG]: `model: box\nmodels: {box: {provider: vllm, url: "${server.url}", model: m}}`,
    },
  });
  expect((await ask('hi')).error).toMatch(message);
});
