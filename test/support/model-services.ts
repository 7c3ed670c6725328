import { onTestFinished, vi } from 'vitest';
import { says, sendJson, sendReply, serve } from './loopback.ts';

const SIGNATURE = { extra_content: { google: { thought_signature: 'EjQKMg+signed/by/gemini==' } } };
const THOUGHT = { type: 'reasoning.text', format: 'f', index: 0 };
const SEALED = {
  type: 'reasoning.encrypted',
  id: 'tool_1',
  data: 'sealed/by/openrouter',
  index: 0,
};

const READ = { name: 'read_file', arguments: '{"path":"~/a.txt"}' };
const bad = (message, status = 400) => ({ status, error: { message } });
const callsIn = ({ messages }) => messages.filter(({ tool_calls: calls }) => calls);

/**
 * Each service has the models that it lists, the deltas in which it calls a tool, and `refuse`, which gives its
 * answer to a request that breaks its rules.
 */
export const SERVICES = {
  openai: {
    address: 'https://api.openai.com/v1',
    variable: 'OPENAI_API_KEY',
    models: ['whisper-1', 'text-embedding-3-small', 'gpt-4.1', 'gpt-6-astra', 'gpt-6-luna'],
    calls: [
      { tool_calls: [{ index: 0, id: 'call_1', function: { name: READ.name, arguments: '' } }] },
      { tool_calls: [{ index: 0, function: { arguments: READ.arguments } }] },
    ],
    refuse({ model, tools, reasoning_effort: effort, max_tokens: limit }) {
      if (limit)
        return bad("Unsupported parameter: 'max_tokens'. Use 'max_completion_tokens' instead.");
      if (model === 'gpt-4.1')
        return effort && bad('Unrecognized request argument supplied: reasoning_effort');
      if (model === 'gpt-6-astra' && effort === 'none')
        return bad(
          "Unsupported value: 'reasoning_effort' does not support 'none' with this model. Supported values are: 'low', 'medium', 'high', and 'xhigh'.",
        );
      return (
        tools &&
        effort !== 'none' &&
        bad(
          `Function tools with reasoning_effort are not supported for ${model} in /v1/chat/completions. To use function tools, use /v1/responses or set reasoning_effort to 'none'.`,
        )
      );
    },
  },
  gemini: {
    address: 'https://generativelanguage.googleapis.com/v1beta/openai',
    variable: 'GEMINI_API_KEY',
    models: ['models/gemini-embedding-2', 'models/gemini-pro-latest', 'models/gemini-flash-latest'],
    calls: [{ tool_calls: [{ id: 'jm4owj31', type: 'function', function: READ, ...SIGNATURE }] }],
    refuse: (body) =>
      callsIn(body).some(({ tool_calls: [first] }) => !first.extra_content) && {
        status: 400,
        body: [bad('Function call is missing a thought_signature in functionCall parts.')],
      },
  },
  mistral: {
    address: 'https://api.mistral.ai/v1',
    variable: 'MISTRAL_API_KEY',
    models: ['mistral-embed', 'mistral-medium-latest'],
    calls: [
      { content: [{ type: 'thinking', thinking: [{ type: 'text', text: 'A private thought.' }] }] },
      { content: '', tool_calls: [{ index: 0, id: 'D681PevKs', function: READ }] },
    ],
    refuse(body) {
      const refusal = (message, status = 400) => ({ status, body: { object: 'error', message } });
      const loc = ['body', 'stream_options'];
      if (body.stream_options)
        return refusal({ detail: [{ loc, msg: 'Extra inputs are not permitted' }] }, 422);
      if (callsIn(body).some(({ tool_calls: [{ id }] }) => !/^[a-z\d]{9}$/i.test(id)))
        return refusal('Tool call id was wrong but must be a-z, A-Z, 0-9, with a length of 9.');
      const roles = body.messages.map(({ role }) => role).join();
      return roles.includes('tool,user') && refusal("Unexpected role 'user' after role 'tool'");
    },
  },
  groq: {
    address: 'https://api.groq.com/openai/v1',
    variable: 'GROQ_API_KEY',
    models: ['whisper-large-v3', 'meta-llama/llama-prompt-guard-2-86m', 'openai/gpt-oss-120b'],
    calls: [
      { reasoning: 'A private thought.', channel: 'analysis' },
      { tool_calls: [{ index: 0, id: 'fc_1', function: READ }] },
    ],
    refuse: ({ reasoning_effort: effort }) =>
      effort === 'none' && bad('`reasoning_effort` must be one of `low`, `medium`, or `high`'),
  },
  openrouter: {
    address: 'https://openrouter.ai/api/v1',
    variable: 'OPENROUTER_API_KEY',
    models: ['someone/newest', '~google/gemini-flash-latest'],
    calls: [
      { reasoning: 'Let', reasoning_details: [{ ...THOUGHT, text: 'Let' }] },
      { reasoning: ' me.', reasoning_details: [{ ...THOUGHT, text: ' me.' }] },
      { reasoning_details: [{ ...THOUGHT, signature: 'signed' }] },
      { tool_calls: [{ index: 0, id: 'tool_1', function: READ }], reasoning_details: [SEALED] },
    ],
    refuse: (body) =>
      callsIn(body).some(
        ({ reasoning_details: blocks }) => blocks && blocks[0].signature !== 'signed',
      ) && bad('Invalid `signature` in `thinking` block'),
  },
};

export const keyOf = (name) => `the-key-of-${name}`;
export const SERVICE_KEYS = Object.fromEntries(
  Object.entries(SERVICES).map(([name, { variable }]) => [variable, keyOf(name)]),
);

/** Serves one service on loopback. Once `script` is empty, it answers a request with a call, and a result with "Read.". */
export async function serveService(name) {
  const { address, models, calls, refuse } = SERVICES[name];
  const { pathname, host } = new URL(address);
  const listed = models.map((id) => ({ id }));
  const [script, chats, refused] = [[], [], []];
  const server = await serve(({ url, headers, body }, response) => {
    const isPublic = name === 'openrouter' && url.endsWith('/models');
    if (!isPublic && headers.authorization !== `Bearer ${keyOf(name)}`)
      return name === 'gemini'
        ? sendJson(response, [bad('API key not valid. Please pass a valid API key.')], 400)
        : sendReply(response, bad('Incorrect API key provided.', 401));
    if (url === `${pathname}/models`) return sendJson(response, { data: listed });
    if (url !== `${pathname}/chat/completions`) return sendJson(response, {}, 404);
    const chat = JSON.parse(body);
    const refusal = refuse(chat);
    (refusal ? refused : chats).push(chat);
    const last = chat.messages.at(-1);
    const isResult = last.role === 'tool' || last.content.includes('<tool_response>');
    const inText = says(
      `<tool_call>{"name":"${READ.name}","arguments":${READ.arguments}}</tool_call>`,
    );
    const usual = isResult ? says('Read.') : chat.tools ? { deltas: calls } : inText;
    return sendReply(response, refusal || (script.shift() ?? usual));
  });
  return { ...server, host, base: server.url + pathname, listed, script, chats, refused };
}

/** Serves every service, and leads this process's requests for their addresses there. Nothing gets further than loopback. */
export async function serveServices() {
  const services = {};
  for (const name of Object.keys(SERVICES)) services[name] = await serveService(name);
  const real = globalThis.fetch;
  vi.stubGlobal('fetch', (input, init) => {
    const { host, hostname, pathname } = new URL(input);
    const service = Object.values(services).find((one) => one.host === host);
    if (service) return real(service.url + pathname, init);
    return hostname === '127.0.0.1' ? real(input, init) : Promise.reject(new Error('No network.'));
  });
  onTestFinished(() => void vi.unstubAllGlobals());
  return services;
}
