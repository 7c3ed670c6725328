import { chmodSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { call, KEY, startClaude } from '../test/support/claude-server.ts';
import { freePort, PASSWORD, startDovecot } from '../test/support/dovecot.ts';
import { CONFIG, makeHome, NO_SEARCH, ROOT } from '../test/support/home.ts';
import { says, sendJson, serve, serveChat } from '../test/support/loopback.ts';
import { mailConfig, selfSigned } from '../test/support/mail.ts';
import { startSmtp } from '../test/support/smtp-server.ts';
import { inTerminal } from './support/terminal.ts';

const NO_SOUND = { PULSE_SERVER: 'unix:/nowhere' };
const LAMP = { calls: [call('switch_on_lamp', { room: 'kitchen' })] };
const like = (...patterns) => patterns.map((pattern) => expect.stringMatching(pattern));

async function findingsOf(home, checks, ...options) {
  return JSON.parse((await home.jarvis('doctor', '--json', ...options)).stdout)
    .filter(({ check }) => checks.test(check))
    .map((finding) => Object.values(finding).join(' '));
}

test('the doctor gives a mend for each thing that is wrong', async () => {
  const { code, stdout } = await makeHome(
    { [CONFIG]: `${NO_SEARCH}model: claude` },
    NO_SOUND,
  ).jarvis('doctor', '--json');
  const findings = JSON.parse(stdout);
  expect([code, findings.map(({ check, status }) => `${check} ${status}`).join()]).toEqual([
    1,
    'settings ok,audio failed,models ok,provider failed,bus failed,hotkeys ok,tray warning,portals ok,lock warning,ocr ok,sandbox ok,search failed',
  ]);
  expect(findings.filter(({ status, mend }) => (status === 'ok') === Boolean(mend))).toEqual([]);
});

test('the doctor tries the mail, the calendar and the music that are set up', async () => {
  const certificate = await selfSigned();
  const [imap, smtp] = [await startDovecot([], { certificate }), await startSmtp()];
  const home = makeHome(
    {},
    { PULSE_SERVER: 'unix:/nowhere', IMAP_PASSWORD: PASSWORD, WRONG_PASSWORD: 'not-this-one' },
  );
  const rows = async (config) => {
    home.write(CONFIG, `${NO_SEARCH}model: claude\n${config}`);
    return findingsOf(home, /imap|smtp|caldav|music/);
  };

  expect(await rows(`${mailConfig(imap, smtp)}music: { player: mpv }`)).toEqual(
    like(/^imap ok/, /^smtp ok/, /^music ok/),
  );
  const broken = mailConfig(imap, smtp, {
    security: 'starttls',
    smtp: { password_env: 'WRONG_PASSWORD' },
  });
  const caldav = `caldav: { url: "http://127.0.0.1:${await freePort()}" }`;
  expect(await rows(`${broken}${caldav}\nmusic: { player: Nonesuch }`)).toEqual(
    like(
      `^imap failed .*self-signed.*${certificate.fingerprint}`,
      /^smtp failed .*refused the login/,
      /^caldav failed/,
      /^music warning .*not installed/,
    ),
  );
  expect(smtp.received).toEqual([]);
  // No resolver is asked for a name with an empty label.
  expect(await rows('residency_floor: machine\nmail: { host: imap..example, user: sam }')).toEqual(
    like(/^imap warning Not checked.*Local only/),
  );
});

test('a model that costs money is tried only after a yes, or with the flag', async () => {
  const claude = await startClaude(LAMP, 'Done.', 'I see no lamp.');
  const home = makeHome({ [CONFIG]: NO_SEARCH }, { ...NO_SOUND, ...claude.env });
  const answering = async (keys) => {
    const terminal = inTerminal(home, 'doctor');
    await terminal.type('That may cost a little money. [y/N]', keys);
    return (await terminal.done).stdout;
  };

  expect(await findingsOf(home, /tool-call/)).toEqual(like(/warning Not tried.*--allow-paid$/));
  expect(await answering('\r')).toMatch(/tool-call +warning +Not tried/);
  expect(claude.requests).toEqual([]);
  expect(await answering('y\r')).toMatch(/tool-call +ok/);
  expect(claude.results()).toHaveLength(1);
  expect(await findingsOf(home, /tool-call/, '--allow-paid')).toEqual(like(/failed .*didn't call/));
});

test('the doctor tries the model, voice, search, subscriptions and MCP servers, within Local only', async () => {
  const lamp = { name: 'switch_on_lamp', arguments: '{"room":"kitchen"}' };
  const calls = {
    deltas: [{ tool_calls: [{ index: 0, id: 'a', function: lamp }] }],
    finish: 'tool_calls',
  };
  const refuses = { status: 400, error: { message: 'no results are taken here' } };
  const chat = await serveChat([calls, says('Done.'), calls, refuses]);
  const site = await serve(({ url }, response) => {
    if (url.startsWith('/search'))
      return sendJson(response, { results: [{ url: 'https://a.example' }] });
    if (url === '/a.ics')
      return response.end('BEGIN:VCALENDAR\r\nVERSION:2.0\r\nEND:VCALENDAR\r\n');
    return response.writeHead(404).end();
  });
  const config = `model: box
models: { box: { provider: vllm, url: "${chat.url}" } }
text_to_speech: { provider: openai, url: "${site.url}" }
web: { searxng: "${site.url}" }
calendars: ["${site.url}/a.ics", "${site.url}/gone.ics"]
`;
  const mcpServers = {
    good: { command: process.execPath, args: [join(ROOT, 'test/support/flaky-mcp.js')] },
    lost: { command: 'no-such-program' },
    wrong: {},
  };
  const home = makeHome(
    { [CONFIG]: config, '.config/jarvis/mcp.json': JSON.stringify({ mcpServers }) },
    NO_SOUND,
  );
  const searches = () => site.requests.filter(({ url }) => url.startsWith('/search')).length;

  expect(await findingsOf(home, /tool-call|voice|search|calendar|mcp|extensions/)).toEqual(
    like(
      /^tool-call ok/,
      /^voice failed .*text_to_speech/,
      /^search ok SearXNG/,
      /^calendar ok Calendar 1/,
      /^calendar failed Calendar 2.*404/,
      /^mcp ok good connects, and has 1 tool/,
      /^mcp failed .*no-such-program/,
      /^extensions warning .*wrong/,
    ),
  );
  expect(home.read('seen')).not.toContain('tools/call');

  home.write(CONFIG, `${config}residency_floor: machine`);
  expect(await findingsOf(home, /tool-call|search/)).toEqual(
    like(
      /^tool-call failed .*no results are taken here/,
      /^search warning Not checked.*Local only/,
    ),
  );
  expect(searches()).toBe(1);
});

test('while the settings have a mistake, nothing is sent anywhere', async () => {
  const proxy = await serve((_, response) => response.writeHead(502).end());
  const home = makeHome(
    { [CONFIG]: 'residency_floor: machine\nnonesuch: 1' },
    { ...NO_SOUND, ANTHROPIC_BASE_URL: proxy.url, ANTHROPIC_API_KEY: KEY, HTTPS_PROXY: proxy.url },
  );
  expect(await findingsOf(home, /settings|provider|tool-call|search/, '--allow-paid')).toEqual(
    like(/^settings failed/, /^provider warning .*aren't tried/),
  );
  expect(proxy.requests).toEqual([]);
});

test('the report has what a bug needs and no key, and tells of a sandbox that is blocked', async () => {
  const claude = await startClaude();
  const home = makeHome(
    { [CONFIG]: `${NO_SEARCH}wake_word: true`, 'bin/bwrap': '#!/bin/sh\nexit 1\n' },
    { ...NO_SOUND, ...claude.env },
  );
  chmodSync(home.path('bin/bwrap'), 0o755);
  home.env.PATH = `${home.path('bin')}:${home.env.PATH}`;
  home.write('.local/state/jarvis/assistant.log', `{"msg":"${KEY} failed at ${home.dir}/a.txt"}\n`);

  const { stdout } = await home.jarvis('doctor', '--report');
  expect(stdout).toMatch(
    /Electron +\d+\..*sandbox +warning .*Every command asks.*wake_word: true.*failed at/s,
  );
  for (const text of [KEY, home.dir, 'programming error']) expect(stdout).not.toContain(text);
});
