import { chmodSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { startBus } from '../test/support/bus.ts';
import { call, KEY } from '../test/support/claude-server.ts';
import { CONFIG, makeHome, ROOT } from '../test/support/home.ts';
import { startJarvis } from '../test/support/jarvis.ts';
import { startKeePassXc } from '../test/support/keepassxc.ts';
import { serve } from '../test/support/loopback.ts';
import { picturesIn } from '../test/support/pictures.ts';
import { childrenOf, start } from '../test/support/processes.ts';
import { serveMcp } from '../test/support/remote-mcp.ts';

const MCP = '.config/jarvis/mcp.json';
const REFERENCE = join(ROOT, 'node_modules/@modelcontextprotocol/server-everything/dist/index.js');
const CURRENT = join(ROOT, 'test/support/current-mcp.js');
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

test("a lasting approval covers one tool, until a stranger's text is read or the server is set up otherwise", async () => {
  const answers = ['always'];
  const { calls, dialogs, offers, home, afresh, parts } = await startJarvis({
    files: { ...servers({ ref: node(REFERENCE) }), 'note.txt': 'Add it all up.' },
    answer: () => answers.shift() ?? false,
  });
  const sum = async (a) => (await calls(inner('ref__get-sum', { a, b: 1 })))[0].status;

  await calls(call('find_tools', { query: 'sum of two numbers' }));
  expect([await sum(1), await sum(2), dialogs.length]).toEqual(['ok', 'ok', 1]);
  expect(offers[0]).toEqual([
    expect.stringContaining('for an hour'),
    expect.stringContaining('until I revoke it'),
  ]);
  expect(parts().approvals.inForce()).toMatchObject([
    { kind: 'tool', summary: expect.stringContaining('get-sum') },
  ]);
  expect(await calls(inner('ref__echo', { message: 'Hello' }))).toMatchObject([
    { status: 'denied' },
  ]);

  await calls(call('read_file', { path: '~/note.txt' }));
  expect(await sum(3)).toBe('denied');
  expect(dialogs.at(-1)[0].reason).toContain('You approved this earlier');
  afresh();
  expect(await sum(4)).toBe('ok');
  home.write(MCP, servers({ ref: node(REFERENCE, 'stdio') })[MCP]);
  expect(await sum(5)).toBe('denied');
});

test("a tool's picture reaches a model that can see", async () => {
  const { calls, claude } = await startJarvis({ files: servers({ ref: node(REFERENCE) }) });
  await calls(inner('ref__get-tiny-image'));
  expect(picturesIn(claude.requests.at(-1))).toHaveLength(1);
});

test('servers that speak only the 2026 protocol work, on stdio and over HTTP, and so does one with only the oldest transport', async () => {
  const free = await serve();
  free.close();
  start(process.execPath, [REFERENCE, 'sse'], { env: { PORT: new URL(free.url).port } });
  await expect.poll(() => fetch(free.url)).toBeDefined();
  const { calls, parts } = await startJarvis({
    files: {
      ...servers({
        near: { ...node(CURRENT), envFile: '~/guest.env' },
        far: { url: (await serveMcp()).url, disabledTools: ['a_b', 'grow'] },
        old: { url: `${free.url}/sse` },
      }),
      'guest.env': 'GUEST=Sam',
    },
  });
  const results = await calls(
    inner('near__greet'),
    inner('far__greet'),
    inner('old__echo', { message: 'hi' }),
    inner('near__grow'),
  );
  expect(results.map(({ text }) => text)).toEqual([
    'Hello, Sam.',
    'Hello, you.',
    'Echo: hi',
    'Growing.',
  ]);

  const all = () => parts().toolbox.extensions.all(new AbortController().signal);
  const names = async () => (await all()).tools.map(({ name }) => name);
  await expect.poll(names).toContain('near__grown');
  expect(await names()).not.toContain('far__grow');
  expect((await all()).problems).toEqual([
    'The MCP server near: its tool a_b is left out, since another is also called near__a_b.',
  ]);
});

test("a server's key is fetched from a locked keyring when that server is used, and no sooner", async () => {
  const bus = await startBus();
  const keepass = await startKeePassXc(bus, { entries: { GUEST_KEY: 'Kim' } });
  const { calls } = await startJarvis({
    env: bus.env,
    files: {
      ...servers({
        open: node(CURRENT),
        keyed: { ...node(CURRENT), env: { GUEST: '$GUEST_KEY' } },
      }),
      '.config/jarvis/keys.json': '{"GUEST_KEY": null}',
    },
  });
  const greet = async (name) => [
    (await calls(inner(`${name}__greet`)))[0].text,
    ...keepass.dialogs,
  ];
  expect(await greet('open')).toEqual(['Hello, you.']);
  expect(await greet('keyed')).toEqual(['Hello, Kim.', 'unlock']);
});

test("a server's error is printed without the keys that it quotes", async () => {
  const remote = await serve(({ headers }, response) =>
    response.writeHead(500).end(`No use for ${headers.authorization}`),
  );
  const script = 'echo "No use for $DB_PASSWORD, $0 or $FILE_TOKEN" >&2; exit 3';
  const home = makeHome({
    'keys.env': 'FILE_TOKEN=planted-three',
    ...servers({
      far: { url: remote.url, headers: { Authorization: 'Bearer planted-four' } },
      near: {
        command: 'sh',
        args: ['-c', script, '--token=planted-two'],
        env: { DB_PASSWORD: 'planted-one' },
        envFile: '~/keys.env',
      },
    }),
  });
  const { stderr } = await home.jarvis('tools');
  expect(stderr.match(/No use for/g)).toHaveLength(2);
  expect(stderr).not.toContain('planted');
});
