import { once } from 'node:events';
import { createServer } from 'node:http';
import { buffer } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';

/** An HTTP server on loopback. `handle` gets each request with its body read. */
export async function serve(handle) {
  const requests = [];
  const server = createServer(async (request, response) => {
    const seen = { url: request.url, headers: request.headers, body: await buffer(request) };
    requests.push(seen);
    await handle(seen, response);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const close = () => server.close().closeAllConnections();
  onTestFinished(close);
  return { url: `http://127.0.0.1:${server.address().port}`, requests, close };
}

export function sendJson(response, value, status = 200) {
  response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(value));
}

/** A reply is `{ deltas, finish, usage }`, or `{ status, headers }` with an `error` or a whole `body`. */
export function sendReply(response, reply) {
  const { deltas = [], finish = 'stop', usage, status, headers, error, body = { error } } = reply;
  if (status) return sendJson(response.setHeaders(new Headers(headers)), body, status);
  const chunks = [
    ...deltas.map((delta) => ({ choices: [{ delta }] })),
    error ? { error } : { choices: [{ finish_reason: finish }] },
    { choices: [], usage },
  ];
  response.writeHead(200, { 'content-type': 'text/event-stream' });
  return response.end(
    [...chunks.map((chunk) => JSON.stringify(chunk)), '[DONE]']
      .map((data) => `data: ${data}\n\n`)
      .join(''),
  );
}

/** An OpenAI-compatible server, which gives the replies of the script in turn. */
export async function serveChat(script, facts = {}) {
  const server = await serve(({ url }, response) => {
    if (url === '/v1/models')
      return sendJson(response, { data: [{ id: 'only-model', ...facts.model }] });
    if (url === '/props') return sendJson(response, facts.props);
    return sendReply(response, script.shift() ?? { status: 400, error: 'The script has ended.' });
  });
  return {
    ...server,
    chats: () =>
      server.requests
        .filter(({ url }) => url.endsWith('completions'))
        .map(({ body }) => JSON.parse(body)),
  };
}

export const says = (...pieces) => ({ deltas: pieces.map((content) => ({ content })) });
