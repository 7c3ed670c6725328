import { once } from 'node:events';
import { createServer, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { z } from 'zod';

const FIRST_TOKEN_MS = 300;
const TOKENS_A_SECOND = 60;

const Body = z.object({
  messages: z.array(
    z.object({
      role: z.string(),
      content: z.union([z.string(), z.array(z.object({ text: z.string().optional() }))]),
    }),
  ),
});

export interface Request {
  at: number;
  /** These are the user's last words. */
  heard: string;
  /** The model takes this long to reach the end of its first sentence. */
  sentenceMs: number;
  /** The client closed the request before its stream had ended. */
  aborted: boolean;
  /** Another request came after this one. */
  superseded: boolean;
}

/** Serves Claude's API, and answers with `reply` at a fixed pace. A word or a mark is a token. */
export class ScriptedModel {
  reply = '';
  requests: Request[] = [];
  url = '';
  readonly #server = createServer((request, response) => {
    const at = performance.now();
    json(request)
      .then((body) => this.#answer(at, body, response))
      .catch(() => response.destroy());
  });

  async start(): Promise<this> {
    await once(this.#server.listen(0, '127.0.0.1').unref(), 'listening');
    this.url = `http://127.0.0.1:${(this.#server.address() as AddressInfo).port}`;
    return this;
  }

  /** Sets the next reply, and forgets the requests so far. */
  prepare(reply: string): void {
    this.reply = reply;
    this.requests = [];
  }

  async #answer(at: number, body: unknown, response: ServerResponse): Promise<void> {
    const content = Body.parse(body).messages.at(-1)?.content ?? '';
    const tokens: string[] = this.reply.match(/ ?\w+|[^\w\s]/g) ?? [];
    const dueMs = (token: number): number => FIRST_TOKEN_MS + (1000 * token) / TOKENS_A_SECOND;
    const heard = typeof content === 'string' ? content : (content.at(-1)?.text ?? '');
    const request: Request = {
      at,
      heard,
      sentenceMs: dueMs(tokens.indexOf('.')),
      aborted: response.destroyed,
      superseded: false,
    };
    for (const earlier of this.requests) earlier.superseded = true;
    this.requests.push(request);
    response.on('close', () => (request.aborted = !response.writableEnded));

    const send = (type: string, data: object = {}): boolean =>
      response.write(`event: ${type}\ndata: ${JSON.stringify({ type, ...data })}\n\n`);
    response.writeHead(200, { 'content-type': 'text/event-stream' });
    send('message_start', {
      message: {
        id: 'm',
        type: 'message',
        role: 'assistant',
        model: 'scripted',
        content: [],
        usage: { input_tokens: 1, output_tokens: 1 },
      },
    });
    send('content_block_start', { index: 0, content_block: { type: 'text', text: '' } });
    for (const [index, text] of tokens.entries()) {
      await sleep(Math.max(0, at + dueMs(index) - performance.now()));
      if (request.aborted) return;
      // The stream is ended properly, because a client would retry a broken one.
      if (request.superseded) break;
      send('content_block_delta', { index: 0, delta: { type: 'text_delta', text } });
    }
    send('content_block_stop', { index: 0 });
    send('message_delta', {
      delta: { stop_reason: 'end_turn' },
      usage: { output_tokens: tokens.length },
    });
    send('message_stop');
    response.end();
  }
}
