import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { isResult } from './support/client.ts';
import { LONG, seeded } from './support/size.ts';
import { call } from '../test/support/claude-server.ts';
import { CONFIG, WORKSPACE } from '../test/support/home.ts';
import { startJarvis } from '../test/support/jarvis.ts';
import { says, serve, serveChat } from '../test/support/loopback.ts';

const SSE = { 'content-type': 'text/event-stream' };
const begin = (response, text) => response.writeHead(200, SSE).write(text);
const swapping = (pattern, replacement) => (response, whole) =>
  response.writeHead(200, SSE).end(whole.replace(pattern, replacement));

/** What becomes of a good answer. `head` is its first part, up to a seeded point. */
const FAULTS = {
  'drops at once': (response) => response.destroy(),
  drops: (response, _, head) => response.writeHead(200, SSE).write(head, () => response.destroy()),
  'ends early': (response, _, head) => response.writeHead(200, SSE).end(head),
  'stalls at once': () => undefined,
  stalls: (response, _, head) => begin(response, head),
  'turns to noise': (response, _, head) =>
    response.writeHead(200, SSE).end(`${head}\0\u{fffd}{]\n\ndata: {]\n\n`),
  'is a web page': (response) =>
    response.writeHead(200, { 'content-type': 'text/html' }).end('<h1>Sign in</h1>'),
  'is empty': (response) => response.writeHead(200, SSE).end(),
  'has numbers for words': swapping(/"(text|name|content)":"[^"]*"/g, '"$1":7'),
  'has words for numbers': swapping(/_tokens":\d+/g, '_tokens":"many"'),
};

/** Each answers a request with one call, and its result with "Done.". Gives the address of the real thing. */
const PROVIDERS = {
  async claude({ claude }, calls) {
    claude.always((body) =>
      isResult(body) || calls.length === 0 ? 'Done.' : { text: 'Let me see.', calls },
    );
    return claude.url;
  },
  async openai(_, calls) {
    const server = await serveChat(
      {
        shift() {
          const usage = { prompt_tokens: 9000, completion_tokens: 9 };
          if (calls.length === 0 || server.chats().at(-1).messages.at(-1).role === 'tool')
            return { ...says('Do', 'ne.'), usage };
          const [{ name, input }] = calls;
          return {
            deltas: [
              { content: 'Let me see.' },
              {
                tool_calls: [
                  { index: 0, id: 'a', function: { name, arguments: JSON.stringify(input) } },
                ],
              },
            ],
            usage,
          };
        },
      },
      { model: { max_model_len: 100_000 } },
    );
    return server.url;
  },
};

describe.each(Object.keys(PROVIDERS))('when the answer of %s', (provider) => {
  test.each(Object.keys(FAULTS))('%s, the user is told and the next turn works', async (kind) => {
    const random = seeded(kind.length);
    let [upstream, goodLeft, struck] = ['', Infinity, false];
    const proxy = await serve(async ({ url, headers: { authorization }, body }, response) => {
      const answer = await fetch(upstream + url, {
        headers: { authorization },
        ...(body.length > 0 && { method: 'POST', body }),
      });
      const whole = await answer.text();
      if (body.length === 0 || goodLeft-- > 0)
        return response
          .writeHead(answer.status, { 'content-type': answer.headers.get('content-type') })
          .end(whole);
      struck = true;
      // Short of the part that says that it is complete.
      const end = whole.search(/event: message_delta|"finish_reason"/);
      return FAULTS[kind](response, whole, whole.slice(0, random() * end));
    });
    const jarvis = await startJarvis({
      env: { ANTHROPIC_BASE_URL: proxy.url },
      files: {
        [CONFIG]:
          provider === 'claude'
            ? ''
            : `model: s\nmodels: {s: {provider: openai, url: "${proxy.url}"}}`,
      },
    });
    const calls = [];
    upstream = await PROVIDERS[provider](jarvis, calls);
    vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'], shouldAdvanceTime: true });
    onTestFinished(() => vi.useRealTimers());

    for (let round = 0; round < (LONG ? 20 : 2); round++) {
      // Before the call, or after it.
      const stage = round % 2;
      calls.push(call('write_file', { path: `${round}.txt`, content: 'kept' }));
      [goodLeft, struck] = [stage, false];
      let report;
      void jarvis.ask('go').then((given) => (report = given));
      // Only the waits for a broken answer are hurried.
      while (!report) await sleep(5).then(() => struck && vi.advanceTimersByTime(5000));
      goodLeft = Infinity;
      calls.pop();

      expect(report.outcome).toBe('failed');
      expect(report.error).toMatch(/Try again|Check/);
      expect(report.error).not.toMatch(/undefined|JSON|constraint|[{[]/);
      expect(jarvis.home.has(`${WORKSPACE}/${round}.txt`)).toBe(stage === 1);
      if (stage === 1) await jarvis.restart();
      expect(await jarvis.ask('again')).toMatchObject({
        outcome: 'done',
        reply: 'Done.',
        tools: [],
      });
    }
  });
});

test("a call whose input is no object doesn't get into the history", async () => {
  const { ask, claude } = await startJarvis();
  expect((await ask('go', { calls: [call('read_file', ['a'])] })).outcome).toBe('failed');
  expect((await ask('again', 'Fine.')).reply).toBe('Fine.');
  expect(JSON.stringify(claude.requests.at(-1).messages)).not.toContain('tool_use');
});
