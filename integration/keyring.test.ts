import { expect, test } from 'vitest';
import { startBus } from '../test/support/bus.ts';
import { KEY } from '../test/support/claude-server.ts';
import { mockPrompter, startGnomeKeyring } from '../test/support/gnome-keyring.ts';
import { CONFIG, makeHome } from '../test/support/home.ts';
import { startKeePassXc } from '../test/support/keepassxc.ts';
import { serve } from '../test/support/loopback.ts';
import { run } from '../test/support/processes.ts';
import { KEYS, startWindowApi } from '../test/support/window-api.ts';

const CLAUDE_KEY = { name: 'ANTHROPIC_API_KEY', value: KEY };

async function startWithoutKey() {
  const bus = await startBus();
  return { bus, ...(await startWindowApi({ env: { ...bus.env, ANTHROPIC_API_KEY: '' } })) };
}

test('GNOME Keyring with no default collection gets one, and a cancelled prompt saves nothing', async () => {
  const { bus, windowApi, home, parts } = await startWithoutKey();
  const prompter = await mockPrompter(bus, () => undefined);
  await startGnomeKeyring(home);

  await expect(windowApi('setKey', CLAUDE_KEY)).rejects.toThrow('Nothing was saved');
  expect(home.has(KEYS)).toBe(false);

  prompter.user = () => 'a new password';
  expect(await windowApi('setKey', CLAUDE_KEY)).toBe('keyring');
  expect(await parts().desktop.keyring.read(CLAUDE_KEY.name)).toBe(KEY);
  await expect(run('grep', ['-r', KEY, home.dir])).rejects.toThrow('exited with 1');
});

test('GNOME Keyring that starts after Jarvis, and locked, is asked only when the key is needed, and again after a cancel', async () => {
  const { bus, windowApi, home, ask, restart, claude } = await startWithoutKey();
  const prompter = await mockPrompter(bus, () => undefined);
  const first = await startGnomeKeyring(home, 'password');
  await windowApi('setKey', CLAUDE_KEY);
  await first.stop();
  await restart();
  const locked = await startGnomeKeyring(home);

  expect(await ask('what time is it')).toMatchObject({ outcome: 'done' });
  expect(prompter.shown).toBe(0);
  expect((await ask('Hello')).reply).toContain('The keyring stayed locked');
  prompter.user = () => 'password';
  expect(await ask('Hello', 'Hi.')).toMatchObject({ model: 'claude', reply: 'Hi.' });
  expect(prompter.shown).toBe(2);

  await locked.stop();
  await startGnomeKeyring(home);
  await restart(async () => {
    expect(await home.ask('what time is it')).toMatchObject({ route: 'instant', code: 0 });
    expect(prompter.shown).toBe(2);
    claude.add('Hi again.');
    expect(await home.ask('Hello')).toMatchObject({ reply: 'Hi again.', code: 0 });
  });
});

test('a command that needs a password has the keyring unlocked, uses it, and ends', async () => {
  const bus = await startBus();
  const keepass = await startKeePassXc(bus, { entries: { CALDAV_PASSWORD: 'hunter2' } });
  const server = await serve((_, response) => response.writeHead(401).end());
  const home = makeHome(
    {
      [KEYS]: '{"CALDAV_PASSWORD": null}',
      [CONFIG]: `caldav: {url: "${server.url}", user: sam}\nweb: {allow_hosts: [127.0.0.1]}`,
    },
    bus.env,
  );

  expect((await home.jarvis('calendar')).stderr).toMatch(
    /answer your keyring[^]*refused the login/,
  );
  expect([keepass.dialogs, server.requests[0].headers.authorization]).toEqual([
    ['unlock'],
    `Basic ${btoa('sam:hunter2')}`,
  ]);
});
