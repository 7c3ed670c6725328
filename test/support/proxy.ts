import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer, request as forward } from 'node:http';
import { createServer as createSecureServer } from 'node:https';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';
import { scratch } from './home.ts';
import { run } from './processes.ts';

/**
 * A proxy on loopback that stands for the internet, and passes nothing on to it. `sites` maps each host name to a handler
 * like that of `serve`, or to the address of a loopback server. `env` makes a process use the proxy and trust its certificate.
 */
export async function startProxy(sites, cleanUp = onTestFinished) {
  const folder = scratch(cleanUp);
  const [key, cert] = [join(folder, 'key.pem'), join(folder, 'cert.pem')];
  const names = Object.keys(sites).map((host) => `DNS:${host}`);
  await run('openssl', [
    ...['req', '-x509', '-newkey', 'ec', '-pkeyopt', 'ec_paramgen_curve:prime256v1', '-nodes'],
    ...['-days', '1', '-subj', '/CN=Tests', '-addext', `subjectAltName=${names.join(',')}`],
    ...['-keyout', key, '-out', cert],
  ]);

  const requests = [];
  const asked = [];
  const answer = (scheme) => async (request, response) => {
    const {
      hostname: host,
      pathname,
      search,
    } = new URL(request.url, `${scheme}://${request.headers.host}`);
    const { method, headers } = request;
    const seen = { host, url: pathname + search, headers, body: await buffer(request) };
    requests.push(seen);
    const site = sites[host];
    if (typeof site === 'function') return site(seen, response);
    if (!site) return response.writeHead(502).end();
    return forward(site + seen.url, { method, headers }, (reply) =>
      reply.pipe(response.writeHead(reply.statusCode, reply.headers)),
    ).end(seen.body);
  };
  const secure = createSecureServer(
    { key: readFileSync(key), cert: readFileSync(cert) },
    answer('https'),
  );
  const proxy = createServer(answer('http'));
  const note = ({ headers }) =>
    asked.push({ host: headers.host, login: headers['proxy-authorization'] });
  const tunnels = new Set();
  proxy.on('request', note).on('connect', (request, socket) => {
    note(request);
    tunnels.add(socket.on('error', () => undefined));
    if (!sites[request.url.replace(/:\d+$/, '')])
      return socket.end('HTTP/1.1 403 Forbidden\r\n\r\n');
    socket.write('HTTP/1.1 200 Connection established\r\n\r\n');
    return secure.emit('connection', socket);
  });
  await once(proxy.listen(0, '127.0.0.1'), 'listening');
  cleanUp(() => {
    for (const socket of tunnels) socket.destroy();
    proxy.close().closeAllConnections();
  });

  const url = `http://127.0.0.1:${proxy.address().port}`;
  return {
    url,
    env: { HTTPS_PROXY: url, HTTP_PROXY: url, NODE_EXTRA_CA_CERTS: cert },
    /** What the sites got. */
    requests,
    /** What the proxy itself was asked for. */
    asked,
  };
}
