import { join } from 'node:path';
import { expect, test } from 'vitest';
import { readEntries, writeEntry } from '../../src/settings/mcp-file.ts';
import { configOf } from '../../src/settings/mcp-form.ts';
import { formsIn } from '../../src/settings/mcp-paste.ts';
import { call } from '../support/claude-server.ts';
import { CONFIG, makeHome, ROOT } from '../support/home.ts';
import { serveMcp, serveOAuth } from '../support/remote-mcp.ts';
import { KEYS, startWindowApi } from '../support/window-api.ts';

const MCP = '.config/jarvis/mcp.json';
const NOTES = '{"command": "npx", "args": ["-y", "@acme/server-notes@1"]}';
const LOCAL = { command: process.execPath, args: [join(ROOT, 'test/support/current-mcp.js')] };
const storedIn = (home) => Object.values(JSON.parse(home.read(KEYS)));
const pasted = (servers) => formsIn(JSON.stringify(servers))[0];

test.each([
  `{"mcpServers": {"notes": ${NOTES}}}`,
  `{ // Mine\n"servers": {"notes": ${NOTES},},}`,
  `{"mcp": {"servers": {"notes": ${NOTES}}}}`,
  `{"notes": ${NOTES}}`,
  `"notes": ${NOTES},`,
  NOTES,
  `Add this:\n\`\`\`json\n{"mcpServers": {"notes": ${NOTES}}}\n\`\`\`\nThen restart.`,
])('pasted JSON is understood: %s', (text) => {
  expect(formsIn(text)).toMatchObject([{ name: 'notes', command: 'npx -y @acme/server-notes@1' }]);
});

test.each([
  ['', /^Paste the JSON/],
  ['{}', /no server/],
  ['{"a": {"command": }}', /line 1, column 19/],
  ['{"a": {"args": []}}', /The server a needs a "command"/],
  ['['.repeat(5000), /nested too deep/],
])('pasted text that is wrong is refused with the reason', (text, words) => {
  expect(() => formsIn(text)).toThrow(words);
});

test('the command that is shown is exactly the one that runs', () => {
  const args = [
    'a b',
    "it's",
    '',
    '$HOME',
    '${HOME}/x',
    '*?',
    '#;|&',
    'x\ny',
    'a\\\nb',
    '"',
    '\\',
    '~/z',
    '--k=v',
  ];
  const form = pasted({ a: { command: '/opt/my server', args } });
  expect(configOf(form)).toMatchObject({ command: '/opt/my server', args });
  expect(() => configOf({ ...form, command: 'a\u202eb' })).toThrow('invisible');
  expect(() => configOf({ ...form, command: 'a | b' })).toThrow('needs a shell');
});

test('a placeholder or an input in pasted JSON becomes a key to enter', () => {
  const env = { API_KEY: '<YOUR_KEY>', B: '${input:token}', REGION: 'north' };
  expect(pasted({ a: { command: 'a', env } })).toMatchObject({
    keys: { API_KEY: '', MCP_TOKEN: '' },
    values: [{ value: '${API_KEY}' }, { value: '${MCP_TOKEN}' }, { value: 'north' }],
  });
});

test.each([
  '{\n  // Top\n  "mcpServers": {\n    // First\n    "a": { "command": "a" }, // Beside\n    // Second\n    "b": { "command": "b" } // Last\n  }\n}',
  '{ // Top\n"a": {"command": "a"}, /* Beside */ "b": {"command": "b"}, // Last\n}',
  '{"servers": [ // Top\n{"name": "a", "command": "a"}, // Beside\n{"name": "b", "command": "b"}]}',
])('adding and removing servers keeps every comment of mcp.json', async (text) => {
  for (const gone of ['a', 'b']) {
    const home = makeHome({ [MCP]: text });
    await writeEntry(home.path(MCP), gone, undefined);
    await writeEntry(home.path(MCP), 'c', { command: 'c' });
    const { entries } = await readEntries(home.path(MCP));
    expect(entries.map(({ name }) => name)).toEqual([gone === 'a' ? 'b' : 'a', 'c']);
    for (const comment of text.match(/\/[/*] \w+/g)) expect(home.read(MCP)).toContain(comment);
  }
});

test('a pasted server is tested, keeps its key out of mcp.json, works at once, and leaves nothing behind', async () => {
  const { windowApi, home, calls } = await startWindowApi();
  const secret = 'sk7f3k29dk38fj47';
  const form = pasted({ notes: { ...LOCAL, env: { GUEST: secret, REGION: 'north' } } });
  expect((await windowApi('testServer', form)).result).toEqual([
    { failed: false, text: expect.stringContaining('4 tools: greet') },
  ]);
  expect([home.has(MCP), home.has(KEYS)]).toEqual([false, false]);

  await windowApi('saveServer', form);
  expect(JSON.parse(home.read(MCP)).mcpServers.notes.env).toEqual({
    GUEST: expect.stringMatching(/^\$\{MCP_NOTES_GUEST_\w+\}$/),
    REGION: 'north',
  });
  expect(storedIn(home)).toEqual([secret]);
  const [{ text }] = await calls(call('call_tool', { name: 'notes__greet', input: {} }));
  expect(text).toBe('Hello, [key hidden].');
  expect((await windowApi('saveServer', form)).field).toBe('name');

  const state = async () => (await windowApi('servers')).servers.map((one) => one.state);
  expect(await state()).toEqual(['running']);
  await windowApi('switchServer', { name: 'notes', on: false });
  expect(await state()).toEqual(['off']);
  await windowApi('switchServer', { name: 'notes', on: true });
  expect(await state()).toEqual(['waiting']);
  await windowApi('setSetting', { path: ['mcp', 'notes', 'levels', 'greet'], value: 'read_only' });
  await windowApi('removeServer', { name: 'notes' });
  expect([await state(), storedIn(home), home.read(CONFIG)]).toEqual([
    [],
    [],
    expect.not.stringContaining('greet'),
  ]);
});

test('a key that is written out in mcp.json never reaches the page, and moves to the store when the entry is saved', async () => {
  const server = await serveMcp();
  const { windowApi, home } = await startWindowApi({
    files: {
      [MCP]: `{"wiki": {\n// Ask Ann\n"serverUrl": "${server.url}", "trust": true, "headers": {"Authorization": "Bearer plum-tree-77"}},\n"b": {"command": "b", "args": ["--token", "fig-tree-88"]}}`,
    },
  });
  const { servers } = await windowApi('servers');
  expect(JSON.stringify(servers)).not.toContain('-tree');
  await windowApi('saveServer', servers[0].form);
  expect(home.read(MCP)).toMatch(/^(?![^]*plum)(?=[^]*Ask Ann)(?=[^]*"trust")(?=[^]*fig-tree-88)/);
  expect(storedIn(home)).toEqual(['plum-tree-77']);
  await windowApi('serverTools', { name: 'wiki' });
  expect(server.requests.at(-1).headers.authorization).toBe('Bearer plum-tree-77');

  const { form } = (await windowApi('servers')).servers[0];
  const [key] = Object.keys(form.keys);
  await windowApi('saveServer', { ...form, keys: { [key]: 'oak-tree-99' } });
  expect(storedIn(home)).toEqual(['oak-tree-99']);
});

test('no stored key goes to a server that it was not entered for', async () => {
  const other = await serveMcp();
  const { windowApi } = await startWindowApi({
    files: {
      [MCP]: '{"wiki": {"url": "https://a..example", "headers": {"X-Key": "${WIKI_KEY}"}}}',
      [KEYS]: '{"WIKI_KEY": "plum-tree-77"}',
    },
  });
  const { form } = (await windowApi('servers')).servers[0];
  const spellings = [
    '${WIKI_KEY}',
    '${env:WIKI_KEY}',
    'a$WIKI_KEY.',
    '%WIKI_KEY%',
    '${NONE:-${WIKI_KEY}}',
  ];
  const forms = spellings.map((value) => pasted({ a: { url: other.url, headers: { A: value } } }));
  for (const one of [{ ...form, url: other.url }, ...forms])
    expect((await windowApi('testServer', one)).field).toBe('keys.WIKI_KEY');
  expect(other.requests).toEqual([]);
});

test('a test tells of a missing program, a missing key, a sign-in and Local only', async () => {
  const wiki = await serveMcp(await serveOAuth());
  const { windowApi, home } = await startWindowApi({
    files: { [MCP]: '{"b": {"command": "b", "env": {"A": "${B_KEY}"}}, "c": {}}' },
  });
  const tried = async (entry) => (await windowApi('testServer', pasted({ a: entry }))).result[0];
  expect(await tried({ command: 'nonesuch' })).toEqual({
    failed: true,
    text: expect.stringContaining('needs nonesuch'),
  });
  expect(await tried({ url: wiki.url })).toEqual({
    failed: false,
    text: expect.stringContaining('Sign in'),
  });
  expect(await windowApi('servers')).toMatchObject({
    problems: [],
    servers: [
      { state: 'broken', problem: expect.stringMatching(/^The MCP server b needs/), savedKeys: [] },
      { state: 'broken', form: undefined },
    ],
  });
  await windowApi('setSetting', { path: ['residency_floor'], value: 'machine' });
  expect((await tried({ url: 'https://a..example' })).text).toContain('Local only is on');
  home.write(MCP, '{"half');
  await expect(windowApi('saveServer', pasted({ a: LOCAL }))).rejects.toThrow('not a JSON object');
  expect(home.read(MCP)).toBe('{"half');
});
