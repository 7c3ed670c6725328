import { chmodSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { call, KEY } from '../test/support/claude-server.ts';
import { CONFIG, ROOT } from '../test/support/home.ts';
import { startJarvis } from '../test/support/jarvis.ts';
import { serve } from '../test/support/loopback.ts';
import { childrenOf, start } from '../test/support/processes.ts';

const MCP = '.config/jarvis/mcp.json';
const REFERENCE = join(ROOT, 'node_modules/@modelcontextprotocol/server-everything/dist/index.js');
const node = (...args) => ({ command: process.execPath, args });
const servers = (mcpServers) => ({ [MCP]: JSON.stringify({ mcpServers }) });
const inner = (name, input = {}) => call('call_tool', { name, input });

test("the reference server's tools are found, are destructive until labelled, and get only their own keys", async () => {
  const env = { OWN_TOKEN: 'own-0123456789abc' };
  const { calls, dialogs, claude, home, restart } = await startJarvis({
    files: servers({ ref: { ...node(REFERENCE), env } }),
  });
  const sum = inner('ref__get-sum', { a: 2, b: 3 });

  const [found] = await calls(call('find_tools', { query: 'sum of two numbers' }));
  const [added, seen] = await calls(sum, inner('ref__get-env'));
  expect(found.text).toMatch(/^{"name":"ref__get-sum"/);
  expect(JSON.stringify(claude.requests[0].system)).toContain('the server \\"ref\\"');
  expect(added).toEqual({ status: 'ok', text: expect.stringContaining('5') });
  expect(JSON.parse(seen.text)).toMatchObject({ OWN_TOKEN: '[key hidden]', HOME: home.dir });
  expect(seen.text).not.toMatch(new RegExp(`ANTHROPIC_API_KEY|${KEY}`));
  expect(dialogs).toMatchObject([
    [
      { summary: 'Call get-sum on the MCP server ref', detail: expect.stringContaining('"b": 3') },
      {},
    ],
  ]);

  for (const labels of ['accept_labels: true', 'levels: {get-sum: read_only}']) {
    home.write(CONFIG, `mcp: {ref: {${labels}}}`);
    await calls(sum);
  }
  expect(dialogs).toHaveLength(1);
  home.write(CONFIG, 'mcp: {ref: {accept_labels: true}}');
  await calls(inner('ref__echo', { message: 'https://a.test/?made=up' }));
  expect(dialogs.at(-1)).toMatchObject([
    { reason: expect.stringContaining('made up this address') },
  ]);

  await restart();
  expect(await childrenOf(process.pid, 'server-everything')).toEqual([]);
});

test('the reference server is reached over HTTP, and again after it was restarted', async () => {
  const free = await serve();
  free.close();
  const boot = async () => {
    const server = start(process.execPath, [REFERENCE, 'streamableHttp'], {
      env: { PORT: new URL(free.url).port },
    });
    await expect.poll(() => fetch(free.url)).toBeDefined();
    return server;
  };
  const first = await boot();
  const { calls } = await startJarvis({ files: servers({ far: { url: `${free.url}/mcp` } }) });
  const echo = async () => (await calls(inner('far__echo', { message: 'hi' })))[0].text;

  expect(await echo()).toBe('Echo: hi');
  await first.stop('SIGKILL');
  expect(await echo()).toMatch(/^The MCP server far failed/);
  await boot();
  expect(await echo()).toBe('Echo: hi');
});

test.each([
  ['initialize', "The MCP server flaky didn't answer within 3 seconds.", ['tools/call 2']],
  [
    'tools/call',
    "The MCP server flaky didn't answer within 3 seconds.",
    ['tools/call 1', 'notifications/cancelled ', 'tools/call 2'],
  ],
  ['exit', 'The MCP server flaky stopped.', ['tools/call 1', 'tools/call 2']],
])(
  'a server that fails at %s costs one clear error, repeats no call, and is started again',
  async (fault, text, seen) => {
    const { calls, home } = await startJarvis({
      files: {
        ...servers({ flaky: node(join(ROOT, 'test/support/flaky-mcp.js'), fault) }),
        [CONFIG]: 'mcp: {flaky: {timeout_seconds: 3}}',
      },
    });

    expect(await calls(inner('flaky__count', { n: 1 }), call('timer_status', {}))).toMatchObject([
      { status: 'error', text },
      { status: 'ok' },
    ]);
    home.write(CONFIG, '');
    expect(await calls(inner('flaky__count', { n: 2 }))).toEqual([
      { status: 'ok', text: 'Counted.' },
    ]);
    expect(
      home
        .read('seen')
        .split('\n')
        .filter((line) => /call|cancel/.test(line)),
    ).toEqual(seen);
  },
);

test("a server that can't start is named, and the others are listed", async () => {
  const { home } = await startJarvis({
    files: {
      ...servers({
        lost: { command: 'no-such-program' },
        astray: { ...node(REFERENCE), cwd: '~/nowhere' },
        ref: { command: '~/my server/start', cwd: '~/my server' },
      }),
      'my server/start': `#!/bin/sh\ntest -f start && exec '${process.execPath}' '${REFERENCE}'`,
    },
  });
  chmodSync(home.path('my server/start'), 0o755);
  const { stdout, stderr } = await home.jarvis('tools', '--json');
  expect(stderr.trim().split('\n').sort()).toEqual([
    `The MCP server astray can't start in ${home.path('nowhere')}, which doesn't exist.`,
    'The MCP server lost needs no-such-program. Install that.',
  ]);
  expect(JSON.parse(stdout).find(({ name }) => name === 'ref__echo').permission).toBe(
    'destructive',
  );
});
