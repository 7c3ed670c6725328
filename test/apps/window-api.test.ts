import { readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { needsWelcome } from '../../src/apps/daemon/window-api/welcome.ts';
import { eraseData } from '../../src/apps/daemon/window-api/erase.ts';
import { openLog } from '../../src/lib/log.ts';
import { call } from '../support/claude-server.ts';
import { KEYS, startWindowApi } from '../support/window-api.ts';
import { CONFIG, JARVIS, makeHome, WORKSPACE } from '../support/home.ts';
import { run } from '../support/processes.ts';

test('with no keyring, a key goes to a file that only the user can read', async () => {
  const { windowApi, home, restart, parts } = await startWindowApi();
  expect(await windowApi('setKey', { name: 'BRAVE_API_KEY', value: 'brave-0123456789' })).toBe(
    'file',
  );
  await expect(windowApi('setKey', { name: 'PATH', value: 'x' })).rejects.toThrow('must end in');
  await restart();
  expect([statSync(home.path(KEYS)).mode & 0o777, parts().env.BRAVE_API_KEY]).toEqual([
    0o600,
    'brave-0123456789',
  ]);
  expect(JSON.stringify(await windowApi('settings'))).not.toContain('0123456789');
});

test('a setting applies at once and keeps the comments, and a wrong one changes nothing', async () => {
  const { windowApi, home, parts } = await startWindowApi({
    files: { [CONFIG]: '# Mine\ncues: true # nice\nweather:\n  # place: Oslo\n' },
  });
  await Promise.all([
    windowApi('setSetting', { path: ['cues'], value: false }),
    windowApi('setSetting', { path: ['weather', 'units'], value: 'metric' }),
  ]);
  await expect(
    windowApi('setSetting', { path: ['text_to_speech', 'speed'], value: 9 }),
  ).rejects.toThrow('Enter a number up to 2.');
  expect(parts().settings.current).toMatchObject({ cues: false, weather: { units: 'metric' } });
  expect(home.read(CONFIG)).toMatch(
    /^# Mine\ncues: false # nice\n(?=[^]*# place: Oslo)(?=[^]*units: metric)(?![^]*speed)/,
  );
});

test('the editor keeps line ends, merges a stale save, and reaches no other file', async () => {
  const { windowApi, home } = await startWindowApi({
    files: { [`${WORKSPACE}/USER.md`]: 'Sam\r\n' },
  });
  await windowApi('saveFile', { name: 'USER.md', was: 'Sam\n', text: 'Sam\nTea\n' });
  await windowApi('saveFile', { name: 'USER.md', was: 'Sam\n', text: 'Hi\nSam\n' });
  await expect(windowApi('readFile', { name: '../assistant.holder' })).rejects.toThrow(
    'not in the workspace',
  );
  expect(home.read(`${WORKSPACE}/USER.md`)).toBe('Hi\r\nSam\r\nTea\r\n');
});

test('a conversation is found by its words, and once deleted is in no file and no prompt', async () => {
  const { windowApi, ask, home, claude, parts } = await startWindowApi();
  expect(await needsWelcome(parts())).toBe(true);
  await ask('Tell me of herons.', 'Grey.');
  await ask({ text: 'Tell me of zeppelins.', newConversation: true }, 'Large.');
  const { rows: found } = await windowApi('conversations', { query: 'Zeppelins', count: 9 });
  expect([found.map(({ title }) => title), await needsWelcome(parts())]).toEqual([
    ['Tell me of zeppelins.'],
    false,
  ]);
  await windowApi('deleteConversation', found[0]);
  await ask('Hello', 'Hi.');
  expect(
    [
      JSON.stringify(claude.requests.at(-1)),
      readFileSync(home.places.database, 'latin1'),
      readFileSync(home.places.index, 'latin1'),
    ].join(),
  ).not.toContain('zeppelin');
  expect((await windowApi('conversations', { query: '', count: 9 })).rows).toHaveLength(2);
});

test("an export has all but the keys, and erasing leaves only another program's files", async () => {
  const { windowApi, calls, home, restart } = await startWindowApi({
    files: {
      '.config/jarvis/theirs.json': '',
      '.local/share/jarvis/theirs.db': '',
      [CONFIG]: 'cues: false',
    },
  });
  await windowApi('setKey', { name: 'BRAVE_API_KEY', value: 'brave-0123456789' });
  await windowApi('setAutostart', { on: true });
  expect(home.read('.config/autostart/org.jarvis.Assistant.desktop')).toContain(`Exec=${JARVIS}\n`);
  await calls(call('write_file', { path: 'MEMORY.md', content: 'Plums.' }));
  const folder = await windowApi('exportData');
  expect(home.list(folder)).toEqual([
    'README.md',
    'assistant.sqlite3',
    'config.yaml',
    'conversations',
    'undo-copies',
    'workspace',
  ]);
  expect(
    home.read(join(folder, 'conversations', home.list(join(folder, 'conversations'))[0])),
  ).toMatch(
    /^# go\n\n\*\*You\*\*, .*\n\ngo\n\n\*\*Jarvis\*\*\n\n> Replaced \S*MEMORY.md \(done\)\n\nDone.\n$/,
  );
  await restart(async () => {
    await eraseData(home.places);
    expect(
      ['.config/jarvis', '.config/autostart', '.local/share/jarvis', '.local/state/jarvis'].flatMap(
        home.list,
      ),
    ).toEqual(['theirs.json', 'assistant.holder', 'assistant.lock', 'theirs.db']);
  });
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
