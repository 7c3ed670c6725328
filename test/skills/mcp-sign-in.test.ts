import { expect, test } from 'vitest';
import { startBus } from '../support/bus.ts';
import { call } from '../support/claude-server.ts';
import { CONFIG } from '../support/home.ts';
import { startKeePassXc } from '../support/keepassxc.ts';
import { serve } from '../support/loopback.ts';
import { serveMcp, serveOAuth } from '../support/remote-mcp.ts';
import { KEYS, startWindowApi } from '../support/window-api.ts';

const MCP = '.config/jarvis/mcp.json';
const GREET = call('call_tool', { name: 'wiki__greet', input: {} });

async function startWithServer(entry = {}) {
  const [bus, oauth] = [await startBus(), await serveOAuth()];
  const [keepass, server] = [await startKeePassXc(bus, { isLocked: false }), await serveMcp(oauth)];
  const jarvis = await startWindowApi({
    env: bus.env,
    files: { [MCP]: JSON.stringify({ wiki: { url: server.url, ...entry } }) },
  });
  const mcp = () => jarvis.parts().toolbox.extensions.mcp;
  return {
    ...jarvis,
    oauth,
    server,
    keepass,
    mcp,
    /** The user's browser follows the address and its redirects. */
    signIn: () => mcp().signIn('wiki', async (address) => void fetch(address)),
    greet: async () => (await jarvis.calls(GREET))[0].text,
    isSignedIn: async () => (await jarvis.windowApi('servers')).servers[0].signedIn,
  };
}

test('a sign-in is kept in the keyring, outlasts a restart, is renewed once for requests that come together, and is revoked', async () => {
  const { oauth, keepass, home, signIn, greet, isSignedIn, restart, parts, windowApi } =
    await startWithServer({ headers: { 'X-Team': 'blue' } });
  expect(await greet()).toMatch(/^The MCP server wiki needs you to sign in.*jarvis mcp login wiki/);
  expect([oauth.requests, await isSignedIn()]).toEqual([[], false]);

  expect(await signIn()).toBe('keyring');
  const [token] = oauth.accessTokens.keys();
  expect([await greet(), await isSignedIn()]).toEqual(['Hello, you.', true]);
  expect([...keepass.entries.values()]).toEqual([expect.stringContaining(token)]);
  expect(Object.values(JSON.parse(home.read(KEYS)))).toEqual([null]);
  expect(parts().redact(token)).toBe('[key hidden]');

  oauth.accessTokens.clear();
  const { signal } = new AbortController();
  const server = await parts().toolbox.extensions.mcp.ready('wiki', signal);
  await Promise.all([1, 2, 3].map(() => server.call('greet', {}, 60_000, signal)));
  await restart();
  expect([await greet(), oauth.renewals]).toEqual(['Hello, you.', 1]);
  expect(JSON.stringify(parts().env)).not.toContain('access-');
  expect(oauth.requests.filter(({ headers }) => headers['x-team'])).toEqual([]);

  expect(await windowApi('signOut', { name: 'wiki' })).toBe('Signed out of wiki.');
  expect([keepass.entries.size, oauth.refreshTokens.size]).toEqual([0, 0]);
  expect(await greet()).toContain('needs you to sign in');
});

test('a service that is down costs no sign-in, and one that has ended it asks for another', async () => {
  const { oauth, signIn, greet, isSignedIn } = await startWithServer();
  await signIn();
  oauth.accessTokens.clear();
  oauth.isDown = true;
  expect(await greet()).toContain("couldn't be renewed just now");
  oauth.isDown = false;
  expect(await greet()).toBe('Hello, you.');

  oauth.accessTokens.clear();
  oauth.refreshTokens.clear();
  expect([await greet(), await isSignedIn()]).toEqual([
    expect.stringContaining('has ended your sign-in'),
    false,
  ]);
});

test('a call that needs more access says so, and the next sign-in asks for it', async () => {
  const { server, signIn, greet } = await startWithServer();
  await signIn();
  server.scope = 'write';
  expect(await greet()).toContain('needs more access');
  await signIn();
  expect(await greet()).toBe('Hello, you.');
});

test('the tokens go to no other address that mcp.json is given', async () => {
  const { oauth, signIn, greet, home } = await startWithServer();
  await signIn();
  const other = await serveMcp(oauth);
  home.write(MCP, JSON.stringify({ wiki: { url: other.url } }));
  expect(await greet()).toContain('needs you to sign in');
  expect(other.requests.map(({ headers }) => headers.authorization)).toEqual([undefined]);
});

test('a sign-in that is refused, cancelled, answered by someone else or not saved leaves no token', async () => {
  const { oauth, keepass, mcp, signIn, home, windowApi } = await startWithServer();
  oauth.userAgrees = false;
  await expect(signIn()).rejects.toThrow('The service refused it: access_denied');
  oauth.userAgrees = true;

  const statuses = [];
  const withWrongState = mcp().signIn('wiki', async (address) => {
    const back = new URL(address).searchParams.get('redirect_uri');
    statuses.push((await fetch(`${back}?code=theirs&state=guess`)).status);
    await windowApi('cancelSignIn', { name: 'wiki' });
  });
  await expect(withWrongState).rejects.toThrow('cancelled');
  expect(statuses).toEqual([400]);

  keepass.failing = 'CreateItem';
  await expect(signIn()).rejects.toThrow('Nothing was saved');
  expect(home.has(KEYS)).toBe(false);
});

test('only a web address that Local only allows is opened', async () => {
  const { oauth, mcp, home, parts } = await startWithServer();
  const shown = [];
  const signInAt = (address) => {
    oauth.metadata = { authorization_endpoint: address };
    return mcp().signIn('wiki', async (one) => void shown.push(one));
  };
  await expect(signInAt(`file://${home.dir}/run.desktop`)).rejects.toThrow(
    'needs an https address',
  );
  home.write(CONFIG, 'residency_floor: machine');
  await parts().settings.load();
  await expect(signInAt('https://login.example/')).rejects.toThrow('Local only is on');
  expect(shown).toEqual([]);
});

test('a server that takes only registered programs says so, and then takes the one in mcp.json', async () => {
  const { oauth, server, signIn, greet, home } = await startWithServer();
  oauth.metadata = { registration_endpoint: undefined };
  await expect(signIn()).rejects.toThrow('give "clientId"');

  const free = await serve();
  const redirectUri = `${free.url}/back`;
  oauth.clients.set('mine', [redirectUri]);
  const auth = { CLIENT_ID: 'mine', redirectUri, scopes: ['read'] };
  home.write(MCP, JSON.stringify({ wiki: { url: server.url, auth } }));
  await expect(signIn()).rejects.toThrow('which another program is using');
  free.close();
  await signIn();
  expect(await greet()).toBe('Hello, you.');
});

test('a server with a key in mcp.json has no sign-in, and its refusal points there', async () => {
  const { signIn, greet, isSignedIn } = await startWithServer({
    headers: { Authorization: 'Bearer wrong' },
  });
  expect([await greet(), await isSignedIn()]).toEqual([expect.stringContaining('"headers"'), null]);
  await expect(signIn()).rejects.toThrow('There is no sign-in');
});
