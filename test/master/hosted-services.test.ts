import { expect, onTestFinished, test, vi } from 'vitest';
import { mayPass } from '../../src/master/unavailable.ts';
import { call } from '../support/claude-server.ts';
import { CONFIG, makeHome } from '../support/home.ts';
import { says } from '../support/loopback.ts';
import { keyOf, SERVICE_KEYS, SERVICES, serveServices } from '../support/model-services.ts';
import { startWindowApi } from '../support/window-api.ts';

const NAMES = Object.keys(SERVICES);
const READ = { outcome: 'done', reply: 'Read.', tools: [{ name: 'read_file', status: 'ok' }] };

/** `configure` gives the text of config.yaml, from the services. */
async function withServices(configure = () => '', env = SERVICE_KEYS) {
  const services = await serveServices();
  const files = { 'a.txt': 'A', [CONFIG]: configure(services) };
  const jarvis = await startWindowApi({ files, env });
  return { ...jarvis, services, askOf: (model) => jarvis.ask({ text: 'read it', model }) };
}

test('each service needs only its key, takes over a conversation from the others, and gets no key but its own', async () => {
  const { ask, askOf, services } = await withServices();
  await ask('read it', { calls: [call('read_file', { path: '~/a.txt' })] }, 'Read.');

  for (const name of NAMES) {
    const { requests, refused } = services[name];
    expect(await askOf(name)).toMatchObject({ ...READ, model: name });
    expect(refused).toEqual([]);
    expect(new Set(JSON.stringify(requests).match(/the-key-of-\w+/g))).toEqual(
      new Set([keyOf(name)]),
    );
  }
  expect(NAMES.map((name) => services[name].chats[0].model)).toEqual([
    'gpt-6-luna',
    'gemini-flash-latest',
    'mistral-medium-latest',
    'openai/gpt-oss-120b',
    '~google/gemini-flash-latest',
  ]);
});

test.each([
  ['gemini', 'signed/by/gemini', 'gemini:gemini-pro-latest'],
  ['openrouter', 'sealed/by/openrouter', 'openrouter:someone/newest'],
])(
  'what %s signs is sent back after a restart, and to no other model',
  async (name, signed, sibling) => {
    const { ask, askOf, restart, services, claude } = await withServices();
    const { chats, refused } = services[name];
    await askOf(name);
    const answer = chats[1].messages[2];
    expect(JSON.stringify(answer)).toContain(signed);

    await restart();
    expect(await askOf(name)).toMatchObject(READ);
    expect(chats.at(-1).messages[2]).toEqual(answer);

    expect(await askOf(sibling)).toMatchObject(READ);
    expect(await askOf('openai')).toMatchObject(READ);
    expect((await ask('hi', 'Hello.')).reply).toBe('Hello.');
    expect(JSON.stringify([chats.at(-2), services.openai.chats, claude.requests])).not.toContain(
      signed,
    );
    expect(refused).toEqual([]);
  },
);

test('a signature that the service no longer accepts does not end the conversation', async () => {
  const { askOf, services } = await withServices();
  await askOf('gemini');
  services.gemini.script.push({ status: 400, error: { message: 'Corrupted thought signature.' } });
  expect(await askOf('gemini')).toMatchObject(READ);
  expect(JSON.stringify(services.gemini.chats.at(-2))).not.toContain('signed/by');
});

test.each(NAMES)('%s behind a gateway is learnt from its refusals, once', async (name) => {
  const { ask, askOf, services } = await withServices(
    (all) =>
      `models: {box: {provider: openai, url: "${all[name].base}", model: ${name === 'openai' ? 'gpt-6-luna' : 'm'}, context: 100000, key_env: ${SERVICES[name].variable}}}`,
  );
  await ask('read it', { calls: [call('read_file', { path: '~/a.txt' })] }, 'Read.');
  expect(await askOf('box')).toMatchObject(READ);
  const { length } = services[name].refused;
  expect(await askOf('box')).toMatchObject(READ);
  expect(services[name].refused).toHaveLength(length);
});

test.each([
  ['gpt-4.1', undefined, true],
  ['gpt-6-astra', 'low', false],
])(
  "OpenAI's %s calls tools, though it can't be told not to think",
  async (model, effort, isNative) => {
    const { askOf, services } = await withServices();
    expect(await askOf(`openai:${model}`)).toMatchObject(READ);
    const [first] = services.openai.chats;
    expect([first.reasoning_effort, 'tools' in first]).toEqual([effort, isNative]);
  },
);

test('when the default models are retired, the newest that is for chat is taken', async () => {
  const { askOf, services } = await withServices();
  const ids = ['gpt-3.5-turbo', 'gpt-9', 'gpt-9-realtime', 'gpt-image-9', 'tts-9'];
  services.openai.listed.splice(0, Infinity, ...ids.map((id, at) => ({ id, created: at + 1 })));
  await askOf('openai');
  expect(services.openai.chats[0].model).toBe('gpt-9');
});

test('Mistral takes a request that follows a turn which failed after its call', async () => {
  const { askOf, services } = await withServices();
  services.mistral.script.push({ deltas: SERVICES.mistral.calls }, { status: 402, error: {} });
  expect((await askOf('mistral')).outcome).toBe('failed');
  expect(await askOf('mistral')).toMatchObject(READ);
  expect(services.mistral.refused).toEqual([]);
});

test("a service's key is never sent to another address, whatever the settings or the environment say", async () => {
  vi.stubEnv('OPENAI_CUSTOM_HEADERS', `X-Extra: ${keyOf('openai')}`);
  onTestFinished(() => void vi.unstubAllEnvs());
  const { askOf, services } = await withServices(
    ({ groq }) => `models:
  moved: {provider: gemini, url: "${groq.base}"}
  any: {provider: openai, url: "${groq.base}"}
  crossed: {provider: groq, key_env: OPENAI_API_KEY}
  claudes: {provider: openai, url: "https://api.groq.com", key_env: ANTHROPIC_API_KEY}
  misnamed: {provider: gemini, url: "https://api.groq.com/openai/v1/chat/completions"}`,
  );
  for (const name of ['moved', 'any'])
    expect((await askOf(name)).error).toMatch(/needs a key.*key_env/);
  for (const name of ['crossed', 'claudes'])
    expect((await askOf(name)).error).toMatch(/key of another service.*GROQ_API_KEY/);
  expect(await askOf('misnamed')).toMatchObject(READ);

  const sent = services.groq.requests.map(({ headers }) => headers);
  expect(new Set(sent.map(({ authorization }) => authorization))).toEqual(
    new Set(['Bearer none', `Bearer ${keyOf('groq')}`]),
  );
  expect(JSON.stringify(sent)).not.toContain(keyOf('openai'));
});

test("the services' keys are masked in what the model reads, and kept from commands", async () => {
  const { calls, home } = await withServices();
  home.write('notes.txt', Object.values(SERVICE_KEYS).join(' '));
  const [read, run] = await calls(
    call('read_file', { path: '~/notes.txt' }),
    call('run_command', { command: 'env | cut -d= -f1' }),
  );
  expect(read.text.match(/\[key hidden]/g)).toHaveLength(NAMES.length);
  expect(run.text).toContain('PATH');
  expect(run.text).not.toContain('API_KEY');
});

test.each(NAMES)(
  'a key for %s is entered on the Settings page, checked, and its model offered',
  async (name) => {
    const { windowApi, parts, askOf } = await withServices(undefined, {});
    const { variable } = SERVICES[name];
    const offered = async () => (await windowApi('models')).models.map((model) => model.name);
    expect(await offered()).not.toContain(name);
    expect((await askOf(name)).error).toMatch(new RegExp(`no key.*${variable}`));

    const form = { provider: name, url: '', model: '', key: 'a-mistyped-key' };
    await expect(windowApi('testModel', form)).rejects.toThrow('rejected the key');
    await windowApi('saveModel', { form, use: false });
    await expect(parts().master.models.check(name)).rejects.toThrow(
      new RegExp(`rejected the key. Waiting won't help. .*Settings.*${variable}`),
    );
    await windowApi('setKey', { name: variable, value: keyOf(name) });
    expect(await offered()).toContain(name);
    expect(await windowApi('testModel', { ...form, key: '' })).not.toEqual([]);
    expect(await askOf(name)).toMatchObject(READ);
  },
);

test('Local only refuses each service, also behind an address on this machine', async () => {
  const { askOf, services } = await withServices(
    ({ gemini }) =>
      `residency_floor: network\nmodels: {near: {provider: gemini, url: "${gemini.base}"}}`,
  );
  for (const name of [...NAMES, 'near']) expect((await askOf(name)).error).toMatch(/^Refused/);
  expect(NAMES.flatMap((name) => services[name].requests)).toEqual([]);
});

test('the privacy report names where each preset sends its data', async () => {
  const home = makeHome({ [CONFIG]: `model: lmstudio\nfallback: [${NAMES.join()}]` });
  const { rows } = JSON.parse((await home.jarvis('privacy', '--json')).stdout);
  expect(rows.filter(({ what }) => what.endsWith('model'))).toMatchObject([
    { name: 'lmstudio', reach: 'machine' },
    ...NAMES.map((name) => ({
      name,
      reach: 'internet',
      host: new URL(SERVICES[name].address).host,
    })),
  ]);
});

const geminiQuota = (quotaId, limit) => ({
  status: 429,
  body: [
    {
      error: {
        message: `You exceeded your current quota, please check your plan and billing details. limit: ${limit}\nPlease retry in 23.4s.`,
        details: [{ violations: [{ quotaId }] }],
      },
    },
  ],
});
const refusal = (status, message, more, headers) => ({
  status,
  error: { message, ...more },
  headers,
});

test.each([
  [
    /no credit.*Waiting won't help/,
    false,
    refusal(429, 'You exceeded your current quota.', { code: 'insufficient_quota' }),
  ],
  [/no credit.*Waiting won't help/, false, refusal(402, 'This request requires more credits.')],
  [/no credit.*Waiting won't help/, false, geminiQuota('RequestsPerDayPerModel', 0)],
  [
    /rate limit is reached. Try again in 24 seconds/,
    true,
    geminiQuota('RequestsPerMinutePerModel', 10),
  ],
  [/daily limit is reached. Try again tomorrow/, true, geminiQuota('RequestsPerDayPerModel', 20)],
  [
    /daily limit.*in 20 minutes/,
    true,
    refusal(429, 'Limit on tokens per day.', {}, { 'retry-after': '1200' }),
  ],
  [/Try again in 67 seconds/, true, refusal(429, 'Please try again in 1m6.5s.')],
  [
    /Limit 8000.*won't help.*"context"/,
    false,
    refusal(413, 'Request too large on tokens per minute (TPM): Limit 8000'),
  ],
  [
    /can't find the model.*won't help.*"model"/,
    false,
    refusal(400, 'It is gone.', { code: 'model_decommissioned' }),
  ],
  [
    /doesn't allow this: Country not supported\. Waiting won't help/,
    false,
    refusal(403, 'Country not supported'),
  ],
  [
    /was flagged\. Waiting won't help\. Put it another way/,
    false,
    refusal(403, 'Your input was flagged'),
  ],
  [/Waiting won't help\. Check what your account/, false, refusal(403, 'The model is blocked.')],
  [/Check the key in Settings.*GROQ_API_KEY/, false, refusal(401, 'Missing scopes: model.request')],
  [
    /^Groq takes no request of this size \(Limit 8000, Requested 9000\)\. Waiting/,
    false,
    refusal(413, 'Too large in `org_1`: Limit 8000, Requested 9000. Upgrade at https://a.test'),
  ],
  [
    /request: body.x: Wrong\. Waiting won't help/,
    false,
    { status: 422, body: { detail: [{ loc: ['body', 'x'], msg: 'Wrong' }] } },
  ],
  [
    /failed: Overloaded\. Try again in 30 seconds/,
    true,
    refusal(503, 'Overloaded.', {}, { 'retry-after': '30' }),
  ],
  [
    /failed: Provider disconnected\. Try again/,
    true,
    { ...says('So'), error: { code: 'server_error', message: 'Provider disconnected' } },
  ],
  [/no credit/, false, { ...says('So'), error: { code: 402, message: 'Top up.' } }],
])('an error says %s, and a routine would try again: %s', async (message, passes, reply) => {
  const { parts, services } = await withServices();
  services.groq.script.push(reply);
  const model = await parts().master.models.named('groq').open();
  const content = [{ type: 'text', text: 'hi' }];
  const request = { system: [], tools: [], messages: [{ role: 'user', content }], maxTokens: 9 };

  const error = await model
    .complete(request, { signal: new AbortController().signal, onText: () => undefined })
    .catch((thrown) => thrown);

  expect(error.message).toMatch(message);
  expect([mayPass(error), services.groq.chats.length]).toEqual([passes, 1]);
});

test('a short rate limit is waited out, and an empty account gives way to the fallback', async () => {
  const { ask, services } = await withServices(() => 'model: groq\nfallback: [gemini]');
  services.groq.script.push(refusal(429, 'Please try again in 20ms.'));
  expect(await ask('read it')).toMatchObject({ ...READ, model: 'groq' });
  services.groq.script.push(refusal(402, 'No credit.'));
  expect(await ask('read it')).toMatchObject({ outcome: 'done', model: 'gemini' });
});

test('a refused schema is made plain, and then the tools go into the prompt', async () => {
  const { askOf, services } = await withServices();
  const { script, chats } = services.gemini;
  const refuse = (what) =>
    script.push({
      status: 400,
      body: [{ error: { message: `tools[0].function_declarations[3].parameters: ${what}` } }],
    });
  const fancy = /"(exclusiveMinimum|additionalProperties|const|\$schema)":/;

  refuse('Unknown name "exclusiveMinimum"');
  expect(await askOf('gemini')).toMatchObject(READ);
  expect(chats.map(({ tools }) => fancy.test(JSON.stringify(tools)))).toEqual([true, false, false]);
  const inputsOf = ({ tools }) =>
    tools.map(({ function: { parameters } }) => [
      Object.keys(parameters.properties),
      parameters.required,
    ]);
  expect(inputsOf(chats[1])).toEqual(inputsOf(chats[0]));

  refuse('should be non-empty for OBJECT type');
  script.push(says('Fine.'));
  expect((await askOf('gemini')).reply).toBe('Fine.');
  expect(chats.at(-1).tools).toBeUndefined();
});

const FAILED_CALL = refusal(400, "missing properties: 'path'", { code: 'tool_use_failed' });

test.each([
  ['groq', FAILED_CALL, "missing properties: 'path'"],
  ['gemini', { finish: 'function_call_filter: MALFORMED_FUNCTION_CALL' }, 'malformed'],
])('a model at %s hears why its call was unusable, twice at most', async (name, reply, why) => {
  const { askOf, services } = await withServices();
  const { script, chats } = services[name];
  script.push(reply, { deltas: SERVICES[name].calls });
  expect(await askOf(name)).toMatchObject(READ);
  expect(chats[1].messages.at(-1).content).toContain(why);
  expect(JSON.stringify(chats[2].messages)).not.toContain(why);

  script.push(reply, reply, reply);
  expect((await askOf(name)).outcome).toBe('failed');
  expect(chats).toHaveLength(6);
});

test('once a model is seen to think with no opening tag, its thoughts are not shown', async () => {
  const { askOf, services } = await withServices();
  const replyTo = async (...pieces) => {
    services.groq.script.push(says(...pieces));
    return (await askOf('groq')).reply;
  };
  await replyTo('Hm.\n</think>\n\nOne.');
  expect(await replyTo('Hm, ', 'well.\n</th', 'ink>\n\nTwo.')).toBe('Two.');
  expect(await replyTo('Three, with ', 'no thought.')).toBe('Three, with no thought.');
});
