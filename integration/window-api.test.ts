import { expect, test } from 'vitest';
import { startBus } from '../test/support/bus.ts';
import { KEY } from '../test/support/claude-server.ts';
import { KEYS, startWindowApi } from '../test/support/window-api.ts';
import { JARVIS } from '../test/support/home.ts';
import { run, start } from '../test/support/processes.ts';

test('a key goes to the real keyring, works at once and after a restart, and is in no file', async () => {
  const bus = await startBus();
  const { windowApi, ask, home, restart, parts } = await startWindowApi({
    env: { ...bus.env, ANTHROPIC_API_KEY: '' },
  });
  start('gnome-keyring-daemon', ['--foreground', '--unlock', '--components=secrets'], {
    env: { ...home.env, XDG_RUNTIME_DIR: home.dir },
    input: 'password',
  });
  await expect.poll(async () => (await windowApi('settings')).hasKeyring).toBe(true);
  expect(await windowApi('setKey', { name: 'ANTHROPIC_API_KEY', value: ` ${KEY}\n` })).toBe(
    'keyring',
  );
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

test("GNOME's shortcuts gain Jarvis's, once, and keep the user's own", async () => {
  const { windowApi, home } = await startWindowApi({ env: { GSETTINGS_BACKEND: 'keyfile' } });
  const schema = 'org.gnome.settings-daemon.plugins.media-keys';
  const gsettings = (...args) => run('gsettings', args, home.env);
  await gsettings('set', schema, 'custom-keybindings', "['/mine/']");
  for (let time = 0; time < 2; time++) await windowApi('bindGnomeKeys');
  const paths = (await gsettings('get', schema, 'custom-keybindings')).match(/\/[^']+/g);
  expect([
    paths.length,
    paths[0],
    await gsettings('get', `${schema}.custom-keybinding:${paths[1]}`, 'binding'),
  ]).toEqual([4, '/mine/', "'<Ctrl><Alt>space'"]);
  expect(
    (await windowApi('hotkey')).lines.map(({ text }) =>
      text.split('\n')[0].replace(JARVIS, 'jarvis'),
    ),
  ).toEqual([
    'bindsym Ctrl+Mod1+space exec --no-startup-id jarvis listen --toggle',
    'bindsym --no-repeat Ctrl+Mod1+space exec jarvis listen --press',
    'hl.bind("CTRL + ALT + space", hl.dsp.global("org.jarvis.Assistant:listen"))',
    'bind = CTRL ALT, space, global, org.jarvis.Assistant:listen',
  ]);
});
