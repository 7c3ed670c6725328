import { expect, test } from 'vitest';
import { startBus } from '../test/support/bus.ts';
import { call, startClaude } from '../test/support/claude-server.ts';
import { startGnomeKeyring } from '../test/support/gnome-keyring.ts';
import { CONFIG, makeHome } from '../test/support/home.ts';
import { run } from '../test/support/processes.ts';
import { recordBrowser, serveMcp, serveOAuth } from '../test/support/remote-mcp.ts';

test('signing in and out at the command line reaches a Jarvis that is running, and only that opens the browser', async () => {
  const [bus, claude, oauth] = [await startBus(), await startClaude(), await serveOAuth()];
  const server = await serveMcp(oauth);
  const home = makeHome(
    {
      '.config/jarvis/mcp.json': `{ // Mine\n"servers": {"wiki": {"url": "\${env:WIKI}", "trust": true,},},}`,
      [CONFIG]: 'mcp: {wiki: {levels: {greet: read_only}}}',
    },
    { ...bus.env, ...claude.env, WIKI: server.url },
  );
  home.env.PATH = `${home.path('bin')}:${home.env.PATH}`;
  const opened = recordBrowser(home);
  await startGnomeKeyring(home, 'password');
  home.spawn(['daemon']);
  await bus.reaches('idle');
  const greet = async () => {
    claude.add({ calls: [call('call_tool', { name: 'wiki__greet', input: {} })] }, 'Done.');
    await home.ask('Greet me through the wiki.');
    return claude.results().at(-1).content;
  };

  expect(await greet()).toContain('jarvis mcp login wiki');
  expect(opened()).toEqual([]);
  const login = home.jarvis('mcp', 'login', 'wiki');
  await expect.poll(opened).toHaveLength(1);
  expect(await (await fetch(opened()[0])).text()).toContain('Jarvis is signed in to wiki');
  expect(await login).toMatchObject({ code: 0, stdout: 'Signed in to wiki.\n' });
  expect(await greet()).toContain('Hello, you.');

  // Another process renews the tokens, and the daemon takes those up.
  oauth.accessTokens.clear();
  expect((await home.jarvis('tools')).stdout).toContain('wiki__greet');
  expect([await greet(), oauth.renewals]).toEqual([expect.stringContaining('Hello, you.'), 1]);
  const [token] = oauth.accessTokens.keys();
  await expect(run('grep', ['-r', token, home.dir])).rejects.toThrow('exited with 1');
  expect(await home.jarvis('mcp', '--json')).toMatchObject({
    stdout: '[{"name":"wiki","remote":true,"signedIn":true}]\n',
    stderr: expect.stringContaining("fields that Jarvis doesn't use: trust"),
  });

  expect((await home.jarvis('mcp', 'logout', 'wiki')).stdout).toBe('Signed out of wiki.\n');
  expect([await greet(), opened().length]).toEqual([expect.stringContaining('sign in'), 1]);
  expect(await home.jarvis('mcp', 'login', 'other')).toMatchObject({ code: 2 });
});
