import { readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { needsWelcome, openDesk } from '../src/daemon/desk.ts';
import { eraseData } from '../src/desk/user-data.ts';
import { openLog } from '../src/system/log.ts';
import { startBus } from './support/bus.ts';
import { call, KEY } from './support/claude-server.ts';
import { CONFIG, JARVIS, makeHome, WORKSPACE } from './support/home.ts';
import { startJarvis } from './support/jarvis.ts';
import { run, start } from './support/processes.ts';

const KEYS = '.config/jarvis/keys.json';

async function startDesk(options) {
  const jarvis = await startJarvis(options);
  const desk = async (method, params = {}) => {
    const { answer, error } = await openDesk(jarvis.parts())({ id: '', method, params });
    if (error) throw new Error(error);
    return answer;
  };
  return { ...jarvis, desk };
}

test('a key goes to the real keyring, works at once and after a restart, and is in no file', async () => {
  const bus = await startBus();
  const { desk, ask, home, restart, parts } = await startDesk({
    env: { ...bus.env, ANTHROPIC_API_KEY: '' },
  });
  start('gnome-keyring-daemon', ['--foreground', '--unlock', '--components=secrets'], {
    env: { ...home.env, XDG_RUNTIME_DIR: home.dir },
    input: 'password',
  });
  await expect.poll(async () => (await desk('settings')).hasKeyring).toBe(true);
  expect(await desk('setKey', { name: 'ANTHROPIC_API_KEY', value: ` ${KEY}\n` })).toBe('keyring');
  expect(await ask('Hello', `It is ${KEY}.`)).toMatchObject({
    model: 'claude',
    reply: 'It is [key hidden].',
  });
  await restart();
  expect([(await ask('Hello', 'Hi.')).model, home.read(KEYS).includes(KEY)]).toEqual([
    'claude',
    false,
  ]);
  await parts().keys.clear();
  expect(await parts().desktop.keyring.read('ANTHROPIC_API_KEY')).toBeUndefined();
});

test('with no keyring, a key goes to a file that only the user can read', async () => {
  const { desk, home, restart, parts } = await startDesk();
  expect(await desk('setKey', { name: 'BRAVE_API_KEY', value: 'brave-0123456789' })).toBe('file');
  await expect(desk('setKey', { name: 'PATH', value: 'x' })).rejects.toThrow('must end in');
  await restart();
  expect([statSync(home.path(KEYS)).mode & 0o777, parts().env.BRAVE_API_KEY]).toEqual([
    0o600,
    'brave-0123456789',
  ]);
  expect(JSON.stringify(await desk('settings'))).not.toContain('0123456789');
});

test('a setting applies at once and keeps the comments, and a wrong one changes nothing', async () => {
  const { desk, home, parts } = await startDesk({
    files: { [CONFIG]: '# Mine\ncues: true # nice\nweather:\n  # place: Oslo\n' },
  });
  await Promise.all([
    desk('setSetting', { path: ['cues'], value: false }),
    desk('setSetting', { path: ['weather', 'units'], value: 'metric' }),
  ]);
  await expect(desk('setSetting', { path: ['text_to_speech', 'speed'], value: 9 })).rejects.toThrow(
    'speed',
  );
  expect(parts().settings.current).toMatchObject({ cues: false, weather: { units: 'metric' } });
  expect(home.read(CONFIG)).toMatch(
    /^# Mine\ncues: false # nice\n(?=[^]*# place: Oslo)(?=[^]*units: metric)(?![^]*speed)/,
  );
});

test('the editor keeps line ends, refuses a stale save, and reaches no other file', async () => {
  const { desk, home } = await startDesk({ files: { [`${WORKSPACE}/USER.md`]: 'Sam\r\n' } });
  await desk('saveFile', { name: 'USER.md', was: 'Sam\n', text: 'Sam\nTea\n' });
  await expect(desk('saveFile', { name: 'USER.md', was: 'Sam\n', text: '' })).rejects.toThrow(
    'has changed',
  );
  await expect(desk('readFile', { name: '../assistant.holder' })).rejects.toThrow(
    'not in the workspace',
  );
  expect(home.read(`${WORKSPACE}/USER.md`)).toBe('Sam\r\nTea\r\n');
});

test('a conversation is found by its words, and once deleted is in no file and no prompt', async () => {
  const { desk, ask, home, claude, parts } = await startDesk();
  expect(await needsWelcome(parts())).toBe(true);
  await ask('Tell me of herons.', 'Grey.');
  await ask({ text: 'Tell me of zeppelins.', newConversation: true }, 'Large.');
  const found = await desk('conversations', { query: 'Zeppelins' });
  expect([found.map(({ title }) => title), await needsWelcome(parts())]).toEqual([
    ['Tell me of zeppelins.'],
    false,
  ]);
  await desk('deleteConversation', found[0]);
  await ask('Hello', 'Hi.');
  expect(
    [
      JSON.stringify(claude.requests.at(-1)),
      readFileSync(home.places.database, 'latin1'),
      readFileSync(home.places.index, 'latin1'),
    ].join(),
  ).not.toContain('zeppelin');
  expect(await desk('conversations', { query: '' })).toHaveLength(2);
});

test("an export has all but the keys, and erasing leaves only another program's files", async () => {
  const { desk, calls, home, restart } = await startDesk({
    files: {
      '.config/jarvis/theirs.json': '',
      '.local/share/jarvis/theirs.db': '',
      [CONFIG]: 'cues: false',
    },
  });
  await desk('setKey', { name: 'BRAVE_API_KEY', value: 'brave-0123456789' });
  await desk('setAutostart', { on: true });
  expect(home.read('.config/autostart/org.jarvis.Assistant.desktop')).toContain(`Exec=${JARVIS}\n`);
  await calls(call('write_file', { path: 'MEMORY.md', content: 'Plums.' }));
  const folder = await desk('exportData');
  expect(home.list(folder)).toEqual([
    'assistant.sqlite3',
    'config.yaml',
    'conversations',
    'undo-copies',
    'workspace',
  ]);
  expect(
    home.read(join(folder, 'conversations', home.list(join(folder, 'conversations'))[0])),
  ).toBe('**You:** go\n\nCalled write_file\n\n**Jarvis:** Done.\n');
  await restart(async () => {
    await eraseData(home.places);
    expect(
      ['.config/jarvis', '.config/autostart', '.local/share/jarvis', '.local/state/jarvis'].flatMap(
        home.list,
      ),
    ).toEqual(['theirs.json', 'assistant.holder', 'assistant.lock', 'theirs.db']);
  });
});

test("GNOME's shortcuts gain Jarvis's, once, and keep the user's own", async () => {
  const { desk, home } = await startDesk({ env: { GSETTINGS_BACKEND: 'keyfile' } });
  const schema = 'org.gnome.settings-daemon.plugins.media-keys';
  const gsettings = (...args) => run('gsettings', args, home.env);
  await gsettings('set', schema, 'custom-keybindings', "['/mine/']");
  for (let time = 0; time < 2; time++) await desk('bindGnomeKeys');
  const paths = (await gsettings('get', schema, 'custom-keybindings')).match(/\/[^']+/g);
  expect([
    paths.length,
    paths[0],
    await gsettings('get', `${schema}.custom-keybinding:${paths[1]}`, 'binding'),
  ]).toEqual([4, '/mine/', "'<Ctrl><Alt>space'"]);
  expect(
    (await desk('hotkey')).lines.map(({ text }) => text.split('\n')[0].replace(JARVIS, 'jarvis')),
  ).toEqual([
    'bindsym Ctrl+Mod1+space exec --no-startup-id jarvis listen --toggle',
    'bindsym --no-repeat Ctrl+Mod1+space exec jarvis listen --toggle',
    'bind = CTRL ALT, space, exec, jarvis listen --toggle',
  ]);
});

test('the doctor gives a mend for each thing that is wrong', async () => {
  const { code, stdout } = await makeHome(
    { [CONFIG]: 'model: claude' },
    { PULSE_SERVER: 'unix:/nowhere' },
  ).jarvis('doctor', '--json');
  const findings = JSON.parse(stdout);
  expect([code, findings.map(({ check, status }) => `${check} ${status}`).join()]).toEqual([
    1,
    'settings ok,audio failed,models ok,provider failed,bus failed,tray warning,portals ok,lock warning,sandbox ok',
  ]);
  expect(findings.filter(({ status, mend }) => (status === 'ok') === Boolean(mend))).toEqual([]);
});

test('bash completes commands, subcommands and options', async () => {
  const complete = (...words) =>
    `COMP_WORDS=(jarvis ${words.join(' ')}); COMP_CWORD=${words.length}; _jarvis jarvis ${words.at(-1)}; echo "\${COMPREPLY[*]}"`;
  const script = [
    `eval "$(${JARVIS} completion bash)"`,
    complete('ro'),
    complete('map', 'ex'),
    complete('map', 'explain', '--p'),
  ].join('\n');
  expect(await run('bash', ['-c', script])).toBe('routines\nexplain\n--path');
});

test('the log rotates, and keeps three old files', () => {
  const home = makeHome();
  const log = openLog(home.dir, (text) => text);
  for (let line = 0; line < 60; line++) log.info('x'.repeat(100_000));
  log.info('last');
  expect([home.list('.'), home.read('assistant.log').endsWith('"last"}\n')]).toEqual([
    ['assistant.log', 'assistant.log.1', 'assistant.log.2', 'assistant.log.3'],
    true,
  ]);
});
