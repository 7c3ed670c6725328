import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { codeOf, Problem } from '../../../lib/errors.ts';

const PLAIN_TEXT = {
  'content-type': 'text/plain; charset=utf-8',
  'x-content-type-options': 'nosniff',
  'cache-control': 'no-store',
  connection: 'close',
};

/** The browser comes back to this address on the user's own computer, with the outcome of the sign-in. */
export interface Callback extends Disposable {
  address: string;
  /** Only a visit that repeats this random value counts. */
  state: string;
  visited: Promise<URLSearchParams>;
  /** Shows this text in the browser, which waits for it. */
  answer(text: string): Promise<void>;
}

/** With the port 0, it takes any port that is free. */
export async function listenForCallback(wanted: URL): Promise<Callback> {
  const state = randomBytes(24).toString('base64url');
  const visit = Promise.withResolvers<URLSearchParams>();
  let waiting: ServerResponse | undefined;
  const server = createServer((request, response) => {
    const url = URL.parse(request.url ?? '', wanted.href);
    if (waiting || url?.pathname !== wanted.pathname || url.searchParams.get('state') !== state) {
      response
        .writeHead(400, PLAIN_TEXT)
        .end('This is not the sign-in that Jarvis is waiting for.');
      return;
    }
    waiting = response;
    visit.resolve(url.searchParams);
  });
  const host =
    wanted.hostname === 'localhost' ? '127.0.0.1' : wanted.hostname.replace(/[[\]]/g, '');
  await once(server.listen(Number(wanted.port || 80), host), 'listening').catch(
    (error: unknown) => {
      const why = codeOf(error) === 'EADDRINUSE' ? 'another program is using' : "I can't listen on";
      throw new Problem(`It needs the port ${wanted.port || 80}, which ${why}.`);
    },
  );
  const address = new URL(wanted);
  address.port = String((server.address() as AddressInfo).port);
  return {
    address: address.href,
    state,
    visited: visit.promise,
    async answer(text) {
      if (waiting && !waiting.closed)
        await once(waiting.writeHead(200, PLAIN_TEXT).end(text), 'close');
    },
    [Symbol.dispose]() {
      server.close().closeAllConnections();
    },
  };
}
