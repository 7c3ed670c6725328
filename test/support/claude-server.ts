import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';
import { expect, onTestFinished } from 'vitest';
import { essence, sign, whyRejected } from './claude-rules.ts';

export const KEY = 'sk-ant-scripted-0123456789';

export const call = (name, input) => ({ type: 'tool_use', name, input });

/** In a reply's text: the stream waits here until `release()`. */
export function hold() {
  const { promise, resolve } = Promise.withResolvers();
  return { promise, release: resolve };
}

/**
 * The one stand-in: a scripted Claude API on loopback. Each request takes the next reply, which is
 * - a string, or `{ text, calls, stop, breaks }`, where `text` is a string or a list of pieces and holds;
 * - `{ status, type, message, headers }` for an error;
 * - or a function from the request's body to one of those.
 * Every answer starts with signed thinking, and a test fails if any request of its was rejected.
 */
export function startClaude(...script) {
  return serveClaude(onTestFinished, ...script);
}

/** The same, for tests that share an app. */
export async function serveClaude(cleanUp, ...script) {
  const requests = [];
  const rejections = [];
  const state = { issued: new Map(), paused: false };

  const server = createServer(async (request, response) => {
    const fail = ({ status, type, message = type, headers = {}, details }) => {
      response.writeHead(status, {
        'content-type': 'application/json',
        'retry-after-ms': '1',
        ...headers,
      });
      response.end(JSON.stringify({ type: 'error', error: { type, message, details } }));
    };
    const body = await json(request).catch(() => undefined);
    if (request.headers.authorization !== `Bearer ${KEY}`)
      return fail({ status: 401, type: 'authentication_error' });
    if (request.method === 'GET')
      return response.setHeader('content-type', 'application/json').end('{"data":[]}');
    if (!body) return response.destroy();
    requests.push(body);
    const fault =
      whyRejected(body, state) ??
      (script.length === 0 ? 'the script has no more replies' : undefined);
    if (fault) {
      rejections.push(fault);
      return fail({ status: 400, type: 'invalid_request_error', message: fault });
    }
    const next = script.shift();
    const reply = typeof next === 'function' ? await next(body) : next;
    if (reply.status) return fail(reply);
    return stream(response, body, typeof reply === 'string' ? { text: reply } : reply, state);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const close = () => server.close().closeAllConnections();
  cleanUp(() => {
    close();
    expect(rejections).toEqual([]);
  });

  const url = `http://127.0.0.1:${server.address().port}`;
  return {
    url,
    env: { ANTHROPIC_BASE_URL: url, ANTHROPIC_API_KEY: KEY },
    requests,
    close,
    /** From now on every request gets its reply from this function. */
    always(reply) {
      const again = (body) => {
        script.push(again);
        requests.splice(0, requests.length - 1);
        return reply(body);
      };
      script.push(again);
    },
    add: (...replies) => script.push(...replies),
    /** All the text of the latest request's last message. */
    lastText: () =>
      requests
        .at(-1)
        .messages.at(-1)
        .content.map((b) => b.text ?? b.content)
        .join('\n'),
    /** Every tool result in the latest request. */
    results: () =>
      requests
        .at(-1)
        .messages.flatMap((m) => m.content)
        .filter((b) => b.type === 'tool_result'),
  };
}

async function stream(response, body, { text = '', calls = [], stop, breaks, usage }, state) {
  const send = (type, data = {}) =>
    response.write(`event: ${type}\ndata: ${JSON.stringify({ type, ...data })}\n\n`);
  const pieces = typeof text === 'string' ? (text.match(/.{1,7}/gsu) ?? []) : text;
  const at = body.messages.length;
  const thought = at % 4 === 1 ? '' : 'Let me think.\n';
  const blocks = [
    { type: 'thinking', thinking: thought, signature: sign(body, at, thought) },
    { type: 'redacted_thinking', data: sign(body, at, undefined) },
    ...(pieces.length > 0
      ? [{ type: 'text', text: pieces.filter((p) => typeof p === 'string').join('') }]
      : []),
    ...calls.map((block) => ({ ...block, id: `toolu_${randomUUID()}` })),
  ];
  if (calls.length > 0) state.issued.set(blocks.at(-calls.length).id, blocks.map(essence));
  state.paused = stop === 'pause_turn';

  response.writeHead(200, { 'content-type': 'text/event-stream' });
  send('message_start', {
    message: {
      id: 'msg_1',
      type: 'message',
      role: 'assistant',
      model: body.model,
      content: [],
      usage: { input_tokens: 100, output_tokens: 1, ...usage },
    },
  });
  for (const [index, block] of blocks.entries()) {
    const delta = (type, fields) =>
      send('content_block_delta', { index, delta: { type, ...fields } });
    const blank = {
      thinking: { thinking: '', signature: '' },
      text: { text: '' },
      tool_use: { input: {} },
    }[block.type];
    send('content_block_start', { index, content_block: { ...block, ...blank } });
    send('ping');
    if (block.type === 'thinking') {
      if (block.thinking) delta('thinking_delta', { thinking: block.thinking });
      delta('signature_delta', { signature: block.signature });
    }
    for (const piece of block.type === 'text' ? pieces : []) {
      if (typeof piece === 'string') delta('text_delta', { text: piece });
      else await piece.promise;
    }
    for (const piece of block.type === 'tool_use'
      ? JSON.stringify(block.input).match(/.{1,40}/gsu)
      : []) {
      delta('input_json_delta', { partial_json: piece });
    }
    send('content_block_stop', { index });
  }
  if (breaks === 'error')
    send('error', { error: { type: 'overloaded_error', message: 'Overloaded' } });
  if (!breaks) {
    send('message_delta', {
      delta: { stop_reason: stop ?? (calls.length > 0 ? 'tool_use' : 'end_turn') },
      usage: { output_tokens: 20 },
    });
    send('message_stop');
  }
  response.end();
}
