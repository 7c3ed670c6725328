import { expect, test } from 'vitest';
import { call, hold } from '../support/claude-server.ts';
import { CONFIG } from '../support/home.ts';
import { startJarvis } from '../support/jarvis.ts';
import { sendJson, serve } from '../support/loopback.ts';

const thrice = (reply) => [reply, reply, reply];
const create = call('write_file', { path: 'made.txt', content: 'x' });

test('requests use the fastest model at low effort, with the prompt and the history cached', async () => {
  const { ask, claude } = await startJarvis();
  await ask('hi', 'Hello.');
  expect(claude.requests[0]).toMatchObject({
    model: 'claude-haiku-5-5',
    output_config: { effort: 'low' },
    cache_control: { type: 'ephemeral' },
    system: [{ cache_control: { type: 'ephemeral' } }],
  });
});

test('the model is a setting, and a request can name another', async () => {
  const config =
    'model: deep\nmodels:\n  deep: {provider: claude, model: claude-opus-5-6, effort: high}';
  const { ask, claude } = await startJarvis({ files: { [CONFIG]: config } });
  await ask('hi', 'One.');
  await ask({ text: 'hi', model: 'claude-haiku-4-5' }, 'Two.');

  expect(claude.requests.map((r) => [r.model, r.output_config?.effort])).toEqual([
    ['claude-opus-5-6', 'high'],
    ['claude-haiku-4-5', undefined],
  ]);
  expect((await ask({ text: 'hi', model: 'nope' })).error).toMatch(/no model named nope.*deep/);
});

test('each request starts with all of the one before it, through calls, edits and a restart', async () => {
  const { ask, claude, restart } = await startJarvis();
  await ask(
    'one',
    {
      text: 'Looking.',
      calls: [call('list_files', { path: '.' }), call('read_file', { path: 'SOUL.md', extra: 1 })],
    },
    'Seen.',
  );
  await ask('two', { calls: [call('write_file', { path: 'USER.md', content: 'Sam' })] }, 'Saved.');
  await restart();
  await ask('three', 'Hello again.');

  expect(claude.requests).toHaveLength(5);
  for (const [index, later] of claude.requests.slice(1).entries()) {
    const earlier = claude.requests[index];
    expect({ ...later, messages: later.messages.slice(0, earlier.messages.length) }).toEqual(
      earlier,
    );
  }
});

test.each([
  ['stop_sequence', [{ text: 'Hi.', stop: 'stop_sequence' }], 'done', /^Hi\.$/],
  ['pause_turn', [{ text: 'Wait.', stop: 'pause_turn' }, 'There.'], 'done', /^Wait\.\n\nThere\.$/],
  ['max_tokens in text', [{ text: 'Long', stop: 'max_tokens' }], 'budget', /length limit/],
  [
    'max_tokens in a call',
    [{ calls: [create], stop: 'max_tokens' }, 'Too big.'],
    'done',
    /Too big/,
  ],
  ['refusal', [{ calls: [create], stop: 'refusal' }], 'failed', /declined/],
  [
    'schema_enforcement_failed',
    [{ calls: [create], stop: 'schema_enforcement_failed' }],
    'failed',
    /unusable/,
  ],
  [
    'a stop reason from the future',
    [{ calls: [create], stop: 'server_timeout' }],
    'failed',
    /unusable/,
  ],
  [
    'an error in mid-stream',
    [{ text: 'So', calls: [create], breaks: 'error' }],
    'failed',
    /overloaded/,
  ],
  [
    'a stream closed early',
    [{ text: 'So', calls: [create], breaks: 'close' }],
    'failed',
    /broke off/,
  ],
  ['an empty answer', [{}], 'done', /nothing to add/],
  ['429', thrice({ status: 429, type: 'rate_limit_error' }), 'failed', /rate limit/],
  [
    '429 with a long wait',
    [
      {
        status: 429,
        type: 'rate_limit_error',
        headers: { 'retry-after': '600', 'retry-after-ms': '' },
      },
    ],
    'failed',
    /600 seconds/,
  ],
  ['529', thrice({ status: 529, type: 'overloaded_error' }), 'failed', /overloaded/],
  ['529 that passes', [{ status: 529, type: 'overloaded_error' }, 'Fine.'], 'done', /^Fine\.$/],
  ['500', thrice({ status: 500, type: 'api_error' }), 'failed', /server error/],
  ['404', [{ status: 404, type: 'not_found_error' }], 'failed', /no model named claude-haiku-5-5/],
  [
    '400',
    [{ status: 400, type: 'invalid_request_error', message: 'Your credit is too low.' }],
    'failed',
    /credit is too low/,
  ],
])(
  'after %s the user is told, nothing runs, and the next turn works',
  async (_, replies, outcome, reply) => {
    const { ask, home, claude } = await startJarvis();

    expect(await ask('my request', ...replies)).toMatchObject({
      outcome,
      reply: expect.stringMatching(reply),
    });

    expect(home.has(`${home.places.workspace}/made.txt`)).toBe(false);
    expect(await ask('again', 'Hello.')).toMatchObject({ outcome: 'done', reply: 'Hello.' });
    expect(JSON.stringify(claude.requests.at(-1).messages[0])).toContain('my request');
  },
);

test.each([
  [
    "its tier's monthly limit",
    {
      status: 429,
      type: 'rate_limit_error',
      details: { error_code: 'enforced_spend_limit_reached' },
    },
    /spending limit\. Waiting won't help/,
  ],
  [
    'a limit that the user set',
    {
      status: 400,
      type: 'invalid_request_error',
      message: 'You have reached your specified API usage limits.',
    },
    /spending limit\. Waiting won't help/,
  ],
  ['no credit', { status: 402, type: 'billing_error' }, /can't bill.*Waiting won't help/],
  [
    'a key with no workspace',
    {
      status: 400,
      type: 'invalid_request_error',
      message:
        'anthropic-workspace-id is required when authenticating with an identity-linked API key',
    },
    /Waiting won't help.*ANTHROPIC_WORKSPACE_ID.*workspace_id/,
  ],
])('after %s Claude is not asked again, and the fix is named', async (_, reply, message) => {
  const { ask, claude } = await startJarvis();
  expect((await ask('hi', reply)).error).toMatch(message);
  expect(claude.requests).toHaveLength(1);
});

test.each([
  [{}, '', undefined],
  [{ ANTHROPIC_WORKSPACE_ID: 'wrkspc_A' }, '', 'wrkspc_A'],
  [
    { ANTHROPIC_WORKSPACE_ID: 'wrkspc_A' },
    'models: {claude: {provider: claude, workspace_id: wrkspc_B}}',
    'wrkspc_B',
  ],
])('with %j and "%s", the workspace that is sent is %s', async (env, config, sent) => {
  const server = await serve((_, response) => sendJson(response, {}, 400));
  const { ask, parts } = await startJarvis({
    env: { ...env, ANTHROPIC_BASE_URL: server.url },
    files: { [CONFIG]: config },
  });
  await ask('hi');
  await expect(parts().master.models.check('claude')).rejects.toThrow('400');
  expect(server.requests.map(({ headers }) => headers['anthropic-workspace-id'])).toEqual([
    sent,
    sent,
  ]);
});

test.each([
  ['a stop reason', { text: 'So', stop: 'model_context_window_exceeded' }],
  [
    'an error',
    { status: 400, type: 'invalid_request_error', message: 'prompt is too long: 9 > 8' },
  ],
])(
  'a full context, as %s, is compacted and asked again, and named if that is no help',
  async (_, overflow) => {
    const { ask, claude } = await startJarvis();
    expect((await ask('my word is pelican', overflow)).error).toMatch(/too long/);

    const report = await ask(
      'what is my word',
      overflow,
      'SUMMARY: They chose a bird.',
      'Pelican.',
    );

    expect(report).toMatchObject({ outcome: 'done', reply: expect.stringMatching(/Pelican.$/) });
    expect(claude.requests.at(-1).messages).toHaveLength(1);
    expect(claude.lastText()).toMatch(/They chose a bird.*pelican.*what is my word$/s);
  },
);

test.each([
  ['a wrong key', { ANTHROPIC_API_KEY: 'sk-ant-wrong' }, /rejected the API key/],
  ['no key', { ANTHROPIC_API_KEY: '' }, /no API key.*ANTHROPIC_API_KEY/],
])('%s gets a message with the mend', async (_, env, message) => {
  const { ask } = await startJarvis({ env, files: { [CONFIG]: 'model: claude' } });
  expect(await ask('hi')).toMatchObject({
    outcome: 'failed',
    error: expect.stringMatching(message),
  });
});

test('no network gets a message with the mend', async () => {
  const { ask, claude } = await startJarvis();
  claude.close();
  expect((await ask('hi')).error).toMatch(/can't reach Claude.*network/);
});

test('a turn stopped in mid-stream leaves a history that Claude accepts', async () => {
  const { ask, assistant, events, claude } = await startJarvis();
  const asking = ask('a story', { text: ['Once upon ', hold()] });
  await expect.poll(() => events.map(({ type }) => type)).toContain('reply_delta');
  assistant().stop();

  expect(await asking).toMatchObject({ outcome: 'cancelled', reply: 'Once upon', spoken: [] });
  expect((await ask('hello', 'Hi.')).outcome).toBe('done');
  expect(claude.lastText()).toContain('stopped or failed');
});
