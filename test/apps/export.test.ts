import { chmodSync, readdirSync, readFileSync, statSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import Database from 'better-sqlite3';
import { expect, onTestFinished, test } from 'vitest';
import { parse } from 'yaml';
import { settingsSchema } from '../../src/settings/schema.ts';
import { skills } from '../support/skills.ts';
import { Conversations } from '../../src/store/conversations.ts';
import { Journal } from '../../src/store/journal.ts';
import { call, KEY } from '../support/claude-server.ts';
import { startWindowApi } from '../support/window-api.ts';
import { CONFIG, WORKSPACE } from '../support/home.ts';

// Every secret here has "zqzq" or "_zq0" in it, and most have no shape that would give them away.
const GITHUB = ['ghp', 'zq0123456789abcdefghijABCDEFGHIJ0123'].join('_');
const MCP = '.config/jarvis/mcp.json';

async function exported({ windowApi }) {
  const folder = await windowApi('exportData');
  const files = readdirSync(folder, { recursive: true }).filter((name) =>
    statSync(join(folder, name), { throwIfNoEntry: false })?.isFile(),
  );
  const read = (name, encoding = 'utf8') => readFileSync(join(folder, name), encoding);
  const leaks = files.flatMap((name) =>
    (
      read(name, 'latin1')
        .replaceAll('\0', '')
        .match(/.{0,30}(zqzq|_zq0|sk-ant-).{0,20}/g) ?? []
    ).map((found) => `${name}: ${found}`),
  );
  const open = () => {
    const db = new Database(join(folder, 'assistant.sqlite3'));
    onTestFinished(() => db.close());
    return db;
  };
  return { folder, files, read, leaks, open };
}

test('mcp.json with comments is exported without them, since one may hold a key', async () => {
  const text = '{"a": {"command": "a",},\n// "b": {"env": {"B_TOKEN": "zqzq-0123456789"}}\n}';
  const { read, leaks } = await exported(await startWindowApi({ files: { [MCP]: text } }));
  expect([JSON.parse(read('mcp.json')), leaks]).toEqual([{ a: { command: 'a' } }, []]);
});

test('mcp.json keeps its servers and loses their keys, also where a note repeats one', async () => {
  const servers = (secret) => ({
    local: {
      command: 'npx',
      args: [
        '-y',
        '@modelcontextprotocol/server-postgres@2025.4.25',
        `postgres://me:${secret('zqzq1')}@db/app`,
        '--api-key',
        secret('zqzq2'),
        `--token=${secret('zqzq3')}`,
        '-e',
        `DB_PASS=${secret('zqzq4')}`,
        '--header',
        `X-Team: ${secret('zqzq5')}`,
        secret('zqzq-4f9a-77c1-0b3e'),
        '--port',
        '8080',
      ],
      env: {
        NOTES_TOKEN: secret('zqzq-repeated'),
        WORKSPACE: secret('zqzq81c2d7e6f5a4b3'),
        OTHER_KEY: '${OTHER_KEY}',
        FALLBACK_KEY: `\${FALLBACK_KEY:-${secret('zqzq6')}}`,
        LOGIN: secret('zqzq2zqzq'),
        APP_CREDENTIALS: '/etc/app.json',
        KEY_FILE: '/etc/notes',
        AWS_REGION: 'us-east-1',
      },
    },
    remote: {
      disabled: true,
      url: `https://mcp.example/s/${secret('zqzq0a1b2c3d4e5f6a7b')}/sse?key=${secret('zqzq7')}&v=2`,
      headers: {
        Authorization: `Bearer ${secret('zqzq8')}`,
        'X-Other': 'Bearer ${WIKI_TOKEN}',
        Accept: 'application/json',
      },
    },
  });
  const { read, leaks } = await exported(
    await startWindowApi({
      files: {
        [MCP]: JSON.stringify({ mcpServers: servers((value) => value) }),
        [`${WORKSPACE}/note.md`]: 'I used zqzq-repeated there.',
      },
    }),
  );
  expect(leaks).toEqual([]);
  expect(JSON.parse(read('mcp.json'))).toEqual({ mcpServers: servers(() => '[key hidden]') });
  expect(read('workspace/note.md')).toBe('I used [key hidden] there.');
  expect(read('README.md')).toMatch(/## Masked\n\n- `workspace\/note.md`\n- `mcp.json`/);
});

test('the settings and the tools stay valid, with their comments, and lose their secrets', async () => {
  const { read, leaks } = await exported(
    await startWindowApi({
      files: {
        [CONFIG]: `# Mine.
calendars: [~/home.ics, https://cal.example/dav/zqzq?export, 'webcal://me:zqzq9@cal.example/a']
#  - https://old.example/zqzq-old
models:
  box: { provider: vllm, url: 'http://me:zqzq1@box:8000/v1', key_env: BOX_KEY }
`,
        [MCP]: '{ "broken": { "env": { "A": "zqzq" } }',
        '.config/jarvis/tools/a.yaml': `name: a
description: Lights.
command: [lights, --token, zqzq2, --room, hall]
keys: [HUE_TOKEN]`,
        '.config/jarvis/tools/b.json': JSON.stringify({
          name: 'b',
          command: `curl -u me:zqzq3 -H "X-Api-Key: zqzq4" -H "X-B: $B_KEY" 'https://hue/api/zqzq12345678abcdef/on'`,
        }),
      },
    }),
  );
  expect(leaks).toEqual([]);
  expect(read('config.yaml')).toContain('# Mine.');
  expect(
    settingsSchema(skills.map(({ settings = {} }) => settings)).parse(parse(read('config.yaml'))),
  ).toMatchObject({
    calendars: ['~/home.ics', 'https://cal.example/KEY_HIDDEN', expect.any(String)],
    models: { box: { url: 'http://me:KEY_HIDDEN@box:8000/v1', key_env: 'BOX_KEY' } },
  });
  expect(parse(read('tools/a.yaml'))).toMatchObject({
    command: ['lights', '--token', 'KEY_HIDDEN', '--room', 'hall'],
    keys: ['HUE_TOKEN'],
  });
  expect(JSON.parse(read('tools/b.json')).command).toContain('"X-B: $B_KEY"');
  expect(read('README.md')).toContain("`mcp.json`: it isn't valid JSON");
});

test('workspace files are whole unless they hold a key, and all are private', async () => {
  const whole = {
    'plain.md': 'Café\r\nhttps://example.org/2026/12/a-story-from-1999-2001?page=2\r\n',
    'old.txt': Buffer.from('caf\xe9', 'latin1'),
    'picture.png': Buffer.from([0x89, 0, 1, 2, 255]),
    'data.json': '{"a":   1}',
    'run.sh': '#!/bin/sh\n',
  };
  const others = {
    'keys.md': `Mine is ${KEY}, and ${GITHUB}. See https://a.example/?token=zqzq5678`,
    'wide.txt': Buffer.from(`\ufeffkey ${GITHUB}`, 'utf16le'),
    'app.json': '{"password": "zqzq", "port": 80}',
    'store.bin': `\0\0${GITHUB}\0`,
    'app/.env': 'A=zqzq',
    '.git/config': 'zqzq',
  };
  const inWorkspace = Object.entries({ ...whole, ...others }).map(([name, content]) => [
    `${WORKSPACE}/${name}`,
    content,
  ]);
  const jarvis = await startWindowApi({
    files: { ...Object.fromEntries(inWorkspace), '.ssh/mine': 'zqzq' },
  });
  const at = (name) => jarvis.home.path(`${WORKSPACE}/${name}`);
  chmodSync(at('run.sh'), 0o755);
  symlinkSync(jarvis.home.path('.ssh/mine'), at('innocent'));
  symlinkSync(at('keys.md'), at('shortcut.md'));

  const { folder, files, read, leaks } = await exported(jarvis);

  expect(leaks).toEqual([]);
  for (const [name, content] of Object.entries(whole))
    expect(read(`workspace/${name}`, null)).toEqual(Buffer.from(content));
  expect(read('workspace/shortcut.md')).toMatch(/^Mine is \[key hidden\], and/);
  expect(JSON.parse(read('workspace/app.json'))).toEqual({ password: '[key hidden]', port: 80 });
  expect(
    read('README.md')
      .split('## Left out')[1]
      .match(/(?<=`workspace\/)[^`]+/g),
  ).toEqual(['.git', 'app/.env', 'innocent', 'store.bin']);
  const modeOf = (name) => statSync(join(folder, name)).mode & 0o777;
  expect(['.', ...files].filter((name) => modeOf(name) & 0o077)).toEqual([]);
  expect(modeOf('workspace/run.sh')).toBe(0o700);
});

test("an undo copy of a secret is left out, and can't be restored over the real value", async () => {
  const jarvis = await startWindowApi({
    files: { 'app/.env': 'A=zqzq1', 'a.md': 'Earlier.', 'b.md': GITHUB },
  });
  const { changes } = jarvis.parts();
  for (const name of ['app/.env', 'a.md', 'b.md'])
    await changes.write('turn', jarvis.home.path(name), 'New.');

  const { files, read, leaks, open } = await exported(jarvis);

  expect(leaks).toEqual([]);
  const copies = files.filter((name) => name.startsWith('undo-copies/'));
  expect(copies.map((name) => read(name)).sort()).toEqual(['Earlier.', '[key hidden]']);
  expect(new Journal(open()).open('turn')).toMatchObject([
    { change: { path: jarvis.home.path('a.md') } },
  ]);
  expect(new Journal(jarvis.parts().database.db).open('turn')).toHaveLength(3);
});

test('what an earlier version stored is masked in every table, and in free pages', async () => {
  const jarvis = await startWindowApi();
  await jarvis.ask('Plums are ripe.', 'Good.');
  const { conversations, facts, approvals, database } = jarvis.parts();
  const id = facts.get('conversation');
  const calling = (name, input) => ({ ...call(name, input), type: 'tool_call', id: name });
  const result = (callId, text, rest) => ({ role: 'tool', callId, status: 'ok', text, rest });
  for (const message of [
    { role: 'user', content: [{ type: 'text', text: `Use ${GITHUB}` }] },
    {
      role: 'assistant',
      final: false,
      content: [
        calling('read_file', { path: '~/app/.env' }),
        calling('write_file', { path: '~/.netrc', content: 'zqzq1' }),
        calling('login', { user: 'me', password: 'zqzq2' }),
      ],
    },
    result('read_file', 'zqzq3'),
    result('login', `a ${GITHUB.slice(0, 20)}…\n[Cut: 20 more characters.]`, GITHUB.slice(20)),
  ])
    conversations.append(id, 'old', { ...message, untrusted: false });
  approvals.grant({ kind: 'command', subject: 'hash', summary: `Run: gh ${GITHUB}` });
  const { db } = database;
  new Journal(db).record('old', { kind: 'irreversible', summary: GITHUB });
  db.exec(`INSERT INTO activity VALUES (1, '', '', '', '', '', '', '${GITHUB}', '', NULL, '');
    PRAGMA secure_delete = OFF;
    INSERT INTO facts VALUES ('gone', '${'zqzq '.repeat(9000)}');
    DELETE FROM facts WHERE name = 'gone';`);

  const { files, read, leaks, open } = await exported(jarvis);

  expect(leaks).toEqual([]);
  const copy = open();
  expect(copy.pragma('integrity_check', { simple: true })).toBe('ok');
  expect(copy.pragma('user_version')).toEqual(db.pragma('user_version'));
  const messages = new Conversations(copy).load(id).messages;
  expect(messages).toHaveLength(6);
  expect(messages.slice(0, 2)).toEqual(conversations.load(id).messages.slice(0, 2));
  expect(read(files.find((name) => name.startsWith('conversations/')))).toMatch(
    /Plums are ripe\..*Use \[key hidden\]/s,
  );
  expect(read('README.md')).toContain('in: activity, approvals, changes, messages');
  expect(jarvis.home.list(jarvis.home.places.data).join()).not.toContain('export');
});
