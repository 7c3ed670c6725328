import { createHash, randomUUID } from 'node:crypto';
import { chmodSync } from 'node:fs';
import { createMcpHandler } from '@modelcontextprotocol/server';
import { makeServer, ONLY_CURRENT } from './current-mcp.js';
import { sendJson, serve } from './loopback.ts';

/** An authorisation server with registration, PKCE, refresh tokens that work only once, and revocation. */
export async function serveOAuth() {
  const oauth = {
    /** Each client's id maps to its redirect addresses. */
    clients: new Map(),
    /** Each token maps to what it was granted for. */
    accessTokens: new Map(),
    refreshTokens: new Map(),
    /** These override its metadata. */
    metadata: {},
    userAgrees: true,
    isDown: false,
    renewals: 0,
  };
  const codes = new Map();
  const take = (map, key) => {
    const value = map.get(key);
    map.delete(key);
    return value;
  };
  const issue = (prefix, map, grant) => {
    const token = `${prefix}-${randomUUID()}`;
    map.set(token, grant);
    return token;
  };
  const routes = {
    '/.well-known/oauth-authorization-server': (_, response) =>
      sendJson(response, {
        issuer: url,
        authorization_endpoint: `${url}/authorize`,
        token_endpoint: `${url}/token`,
        registration_endpoint: `${url}/register`,
        revocation_endpoint: `${url}/revoke`,
        response_types_supported: ['code'],
        code_challenge_methods_supported: ['S256'],
        authorization_response_iss_parameter_supported: true,
        ...oauth.metadata,
      }),
    '/register'({ body }, response) {
      const client = JSON.parse(body);
      const id = issue('client', oauth.clients, client.redirect_uris);
      sendJson(response, { ...client, client_id: id }, 201);
    },
    '/authorize'({ query }, response) {
      if (!oauth.clients.get(query.client_id)?.includes(query.redirect_uri))
        return sendJson(response, { error: 'invalid_client' }, 400);
      const outcome = oauth.userAgrees
        ? { code: issue('code', codes, query) }
        : { error: 'access_denied' };
      const back = new URLSearchParams({ ...outcome, state: query.state, iss: url });
      return response.writeHead(302, { location: `${query.redirect_uri}?${back}` }).end();
    },
    '/token'({ form }, response) {
      if (oauth.isDown) return sendJson(response, { error: 'temporarily_unavailable' }, 503);
      const isRenewal = form.grant_type === 'refresh_token';
      const grant = isRenewal
        ? take(oauth.refreshTokens, form.refresh_token)
        : take(codes, form.code);
      const proof = createHash('sha256')
        .update(form.code_verifier ?? '')
        .digest('base64url');
      const isProven = isRenewal || grant?.code_challenge === proof;
      if (!grant || !isProven || grant.resource !== form.resource)
        return sendJson(response, { error: 'invalid_grant' }, 400);
      if (isRenewal) oauth.renewals++;
      return sendJson(response, {
        token_type: 'Bearer',
        access_token: issue('access', oauth.accessTokens, grant),
        refresh_token: issue('refresh', oauth.refreshTokens, grant),
      });
    },
    '/revoke'({ form }, response) {
      oauth.refreshTokens.delete(form.token);
      response.end();
    },
  };
  const { url, requests } = await serve((request, response) => {
    const { pathname, searchParams } = new URL(request.url, url);
    const query = Object.fromEntries(searchParams);
    const form = Object.fromEntries(new URLSearchParams(String(request.body)));
    if (pathname in routes) routes[pathname]({ ...request, query, form }, response);
    else response.writeHead(404).end();
  });
  return Object.assign(oauth, { url, requests });
}

/** A server of the 2026 protocol over HTTP. With `oauth`, it takes only that one's tokens, and a call needs `scope`. */
export async function serveMcp(oauth) {
  const handler = createMcpHandler(makeServer, ONLY_CURRENT);
  const mcp = { scope: 'read' };
  const server = await serve(async ({ url, headers, body }, response) => {
    // Only the refusal tells where this is.
    if (url === '/about')
      return sendJson(response, { resource: mcp.url, authorization_servers: [oauth.url] });
    if (!url.startsWith('/mcp')) return response.writeHead(404).end();
    const refuse = (status, more) =>
      response
        .writeHead(status, {
          'www-authenticate': `Bearer resource_metadata="${server.url}/about", ${more}`,
        })
        .end();
    const grant = oauth?.accessTokens.get(headers.authorization?.replace('Bearer ', ''));
    if (oauth && grant?.resource !== mcp.url) return refuse(401, 'scope="read"');
    if (grant && body.includes('tools/call') && !grant.scope.split(' ').includes(mcp.scope))
      return refuse(403, `error="insufficient_scope", scope="${mcp.scope}"`);
    const init = body.length > 0 ? { method: 'POST', body } : {};
    const answer = await handler.fetch(new Request(server.url + url, { headers, ...init }));
    response.writeHead(answer.status, Object.fromEntries(answer.headers));
    for await (const chunk of answer.body ?? []) response.write(chunk);
    return response.end();
  });
  return Object.assign(mcp, { url: `${server.url}/mcp`, requests: server.requests });
}

/** Puts an `xdg-open` in the home's bin/, and gives a function that lists the addresses that it was given. */
export function recordBrowser(home) {
  home.write('bin/xdg-open', '#!/bin/sh\necho "$1" >> "$HOME/opened"');
  chmodSync(home.path('bin/xdg-open'), 0o755);
  return () => (home.has('opened') ? home.read('opened').trim().split('\n') : []);
}
