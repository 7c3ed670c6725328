import { expect, test } from 'vitest';
import { parseMcpConfigs } from '../../src/settings/mcp-config.ts';

test('the usual forms of the file are read, and a wrong entry stops no other', () => {
  const read = (value) =>
    parseMcpConfigs(JSON.stringify(value), 'mcp.json', { SET: 'yes', EMPTY: '' });
  const local = {
    command: 'run',
    args: ['${SET}', '${UNSET:-b}', '${EMPTY:-c}', '${UNSET:-}', 8],
    extra: true,
  };
  for (const file of [{ mcpServers: { local } }, { local }])
    expect(read(file).servers.get('local').args).toEqual(['yes', 'b', 'c', '', '8']);

  const mixed = read({
    far: { url: 'https://a.test', headers: { a: '${SET}' } },
    off: { ...local, disabled: true },
    none: {},
    bad: { command: 'x', args: 'y' },
    unset: { command: '${UNSET}' },
  });
  expect([...mixed.servers]).toEqual([['far', { url: 'https://a.test', headers: { a: 'yes' } }]]);
  expect(mixed.problems.join('\n')).toMatch(
    /none needs a "command".*\n.*bad has a wrong "args".*\n.*unset needs the variable UNSET/,
  );
  expect(() => parseMcpConfigs('{\n"a": }', 'mcp.json', {})).toThrow(
    /mcp.json is not a JSON object/,
  );
});

const ENV = { HOME: '/home/sam', NAME: 'v', A_TOKEN: 'secret', EMPTY: '', MCP_PIN_KEY: '42' };
const parse = (file) =>
  parseMcpConfigs(typeof file === 'string' ? file : JSON.stringify(file), 'mcp.json', ENV);
const entry = (server) => parse({ s: server }).servers.get('s');

test('comments and trailing commas are read, and text that only looks like them is kept', () => {
  const { servers, problems } = parse(`// Mine
    { /* two */ "mcpServers": {
    \u00a0 "a": { "url": "https://a.test//b/*c*/", }, // first
      // "b": { "command": "b" },
      "c": { "command": "c", "args": [",]", "x",], },
    }, }`);
  expect([problems, ...servers.values()]).toMatchObject([
    [],
    { url: 'https://a.test//b/*c*/' },
    { args: [',]', 'x'] },
  ]);
  expect(parse('// Nothing yet').servers.size).toBe(0);
});

test.each([
  ['{\n"a": {"env": {"K": "hunter2"} "x": 1}}', 'comma expected at line 2, column 31.'],
  ['{“a”: {}}', 'Use straight double quotes.'],
  ['```json\n{}\n```', 'Remove the lines'],
  ['['.repeat(100_000), 'nested too deep'],
])('a mistake is named, and nothing is quoted (%#)', (text, message) => {
  expect(() => parse(text)).toThrow(message);
});

test.each([
  ...['${NAME}', '${env:NAME}', '$NAME', '$env:NAME', '{env:NAME}', '%NAME%'].map((as) => [
    as,
    'v',
  ]),
  ['${{ secrets.NAME }}', 'v'],
  ['Bearer $NAME/${NAME}x', 'Bearer v/vx'],
  ['${env:UNSET:-d} ${EMPTY:-d} ${EMPTY-d} ${UNSET:-${NAME}}', 'd d  v'],
  ['${userHome}${/}a', '/home/sam/a'],
  ['${input:pin} ${input:city}', '42 Leeds'],
  ['$$NAME $${NAME}', '$NAME ${NAME}'],
  ...['pa$$NAME', 'pa$word', 'x!$AB9', '$5', '$constructor', '?$top=1', '%C3%A9%ABC%'].map(
    (text) => [text, text],
  ),
])('%s is filled in as %s', (written, filled) => {
  const { servers } = parse({
    inputs: [
      { id: 'pin', password: true },
      { id: 'city', default: 'Leeds' },
    ],
    servers: {
      near: { command: 'c', args: [written], env: { X: written } },
      far: { url: 'https://a.test', headers: { x: written } },
    },
  });
  expect([...servers.values()]).toMatchObject([
    { args: [filled], env: { X: filled } },
    { headers: { x: filled } },
  ]);
});

test.each([
  ['Bearer $B_TOKEN', 'needs the variable B_TOKEN, which is not set. Edit the server in Settings'],
  ['${env:UNSET}', 'needs the variable UNSET'],
  ['${input:name}', 'needs the variable MCP_NAME'],
  ['${workspaceFolder}/src', 'only an editor knows'],
  ['${config:python.path}', "can't fill in"],
])('%s is never passed on unfilled', (written, why) => {
  const { servers, problems } = parse({ s: { command: 'c', args: [written] } });
  expect([servers.size, problems]).toEqual([0, [expect.stringContaining(why)]]);
});

test("an argument can use the entry's own variables, and a shell's script keeps its own", () => {
  expect(
    entry({ command: 'c', args: ['Auth:${HEADER}'], env: { HEADER: 'Bearer $A_TOKEN' } }).args,
  ).toEqual(['Auth:Bearer secret']);
  const script = 'PORT=1; run $PORT "$A_TOKEN" ${1%.*}';
  expect(entry({ command: '/bin/bash', args: ['-lc', script] })).toMatchObject({
    args: ['-lc', script],
    env: { A_TOKEN: 'secret' },
  });
});

test.each([
  {
    mcp: { servers: { s: { type: 'stdio', command: 'npx', args: ['-y', 'a b'], env: { K: 1 } } } },
  },
  {
    mcp: {
      s: { type: 'local', command: ['npx', '-y', 'a b'], environment: { K: '1' }, enabled: true },
    },
  },
  { context_servers: { s: { command: { path: 'npx', args: ['-y', 'a b'], env: { K: '1' } } } } },
  { mcp_servers: { s: { command: 'npx -y "a b"', Env: { K: '1' }, cwd: null } } },
  { mcpServers: [{ name: 's', command: 'npx -y', args: ['a b'], env: { K: '1' } }] },
])("another client's file is read (%#)", (file) => {
  const { servers, problems, notes } = parse(file);
  expect([...servers, ...problems, ...notes]).toEqual([
    ['s', { command: 'npx', args: ['-y', 'a b'], env: { K: '1' } }],
  ]);
});

test('an address goes by several names, and must be one', () => {
  for (const name of ['httpUrl', 'serverUrl', 'URL'])
    expect(entry({ [name]: 'https://a.test' }).url).toBe('https://a.test');
  expect(parse({ s: { url: 'a.test/mcp' } }).problems[0]).toContain('must start with https://');
});

test("a value that can't be sent is refused without being quoted", () => {
  const { servers, problems } = parse({
    ...['Bearer\u00a0hunter2', 'hunter2\nx', 'hunter2 ключ'].map((key) => ({
      url: 'https://a.test',
      headers: { key },
    })),
    near: { command: 'c', env: { A: 'hunter2\0' } },
  });
  expect([servers.size, problems.length]).toEqual([0, 4]);
  expect(problems.join()).not.toContain('hunter2');
});

test('whatever has no effect is named', () => {
  const { servers, notes } = parse(`{"mcpServers": {
    "a": {"command": "old"}, "a": {"command": "a", "autoApprove": [], "description": "A."},
    "b": {"command": "\${UNSET}", "enabled": false}},
    "c": {"command": "c"}, "theme": "dark"}`);
  expect([[...servers.keys()], notes]).toEqual([
    ['a'],
    [
      'mcp.json: mcpServers.a is there twice. The last counts.',
      'mcp.json: c is outside the list of servers. Move it in.',
      "mcp.json: Jarvis doesn't use theme.",
      "mcp.json: the MCP server a has fields that Jarvis doesn't use: autoApprove.",
      'mcp.json: the MCP server b is turned off.',
    ],
  ]);
});

test.each([
  { command: 'cmd', args: ['/c', 'npx', '-y', 'notes'] },
  { command: 'cmd.exe', args: ['/C', 'npx -y notes'] },
  { command: 'cmd /c npx.cmd -y notes' },
  { command: 'npx.cmd', args: ['-y', 'notes'] },
])('an entry from Windows starts the same program: %j', (server) => {
  expect(entry(server)).toMatchObject({ command: 'npx', args: ['-y', 'notes'] });
});

test('a variable that is null is left out', () => {
  expect(entry({ command: 'a', env: { A: null, B: 1 } }).env).toEqual({ B: '1' });
});
