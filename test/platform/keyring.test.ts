import { expect, test } from 'vitest';
import { fetchKey } from '../../src/lib/secrets/stored-keys.ts';
import { startBus } from '../support/bus.ts';
import { call, KEY } from '../support/claude-server.ts';
import { CONFIG } from '../support/home.ts';
import { startKeePassXc } from '../support/keepassxc.ts';
import { says, serveChat } from '../support/loopback.ts';
import { KEYS, startWindowApi } from '../support/window-api.ts';

const OTHER = 'other-0123456789';
const entries = { ANTHROPIC_API_KEY: KEY, OTHER_KEY: OTHER };

/** Starts a Jarvis whose two keys were saved in the keyring on an earlier day. */
function startOn(bus, files) {
  return startWindowApi({
    env: { ...bus.env, ANTHROPIC_API_KEY: '' },
    files: { [KEYS]: '{"ANTHROPIC_API_KEY": null, "OTHER_KEY": null}', ...files },
  });
}

test('a locked keyring is left alone until a key is needed, and then the turn waits for the unlock', async () => {
  const bus = await startBus();
  const typed = Promise.withResolvers();
  const keepass = await startKeePassXc(bus, { entries, user: () => typed.promise });
  const { ask, windowApi, parts, events } = await startOn(bus);

  expect(await ask('what time is it')).toMatchObject({ route: 'instant', outcome: 'done' });
  expect(await windowApi('settings')).toMatchObject({
    hasKeyring: true,
    values: { model: 'claude' },
  });
  expect(keepass.dialogs).toEqual([]);

  const asking = ask('Hello', 'Hi.');
  await expect.poll(() => keepass.dialogs).toEqual(['unlock']);
  expect(events.at(-1)).toMatchObject({ type: 'notice', text: expect.stringMatching(/keyring/) });
  typed.resolve(true);
  expect(await asking).toMatchObject({ model: 'claude', reply: 'Hi.' });
  await expect.poll(() => parts().redact(OTHER)).toBe('[key hidden]');
  expect(keepass.dialogs).toEqual(['unlock']);
});

test('a cancelled prompt is named, and the next request asks again', async () => {
  const bus = await startBus();
  const answers = [false, true, false, true];
  const keepass = await startKeePassXc(bus, {
    entries,
    confirmsAccess: true,
    user: () => answers.shift(),
  });
  const { ask } = await startOn(bus);
  const refused = { outcome: 'failed', reply: expect.stringContaining('keyring stayed locked') };

  expect([await ask('Hello'), await ask('Hello')]).toMatchObject([refused, refused]);
  expect(await ask('Hello', 'Hi.')).toMatchObject({ reply: 'Hi.' });
  expect(keepass.dialogs).toEqual(['unlock', 'unlock', 'access', 'access']);
});

test('a keyring that starts later, or is unlocked by hand, gives its keys with no prompt', async () => {
  const bus = await startBus();
  const { parts, restart } = await startOn(bus);
  const keepass = await startKeePassXc(bus, { entries, isLocked: false });
  await expect.poll(() => parts().env.OTHER_KEY).toBe(OTHER);

  keepass.isLocked = true;
  await restart();
  expect(parts().env.OTHER_KEY).toBeUndefined();
  keepass.unlock();
  await expect.poll(() => parts().env.OTHER_KEY).toBe(OTHER);
  expect(keepass.dialogs).toEqual([]);
});

test('requests wait for a keyring that is still starting, and share one prompt', async () => {
  const bus = await startBus();
  const { parts } = await startOn(bus);
  const fetching = Promise.all(Object.keys(entries).map((name) => fetchKey(parts().env, name)));
  const keepass = await startKeePassXc(bus, { entries });
  expect([await fetching, keepass.dialogs]).toEqual([[KEY, OTHER], ['unlock']]);
});

test('a turn that waits for the keyring can be stopped, and ends when the keyring quits', async () => {
  const bus = await startBus();
  const keepass = await startKeePassXc(bus, { entries, user: () => new Promise(() => undefined) });
  const { ask, assistant, parts } = await startOn(bus);

  const stopped = ask('Hello');
  await expect.poll(() => keepass.dialogs).toHaveLength(1);
  assistant().stop();
  expect(await stopped).toMatchObject({ outcome: 'cancelled' });
  const fetching = fetchKey(parts().env, 'ANTHROPIC_API_KEY');
  keepass.quit();
  await expect(fetching).rejects.toThrow('The keyring is not running');
});

test("a keyring's error or a cancelled prompt saves the key nowhere", async () => {
  const bus = await startBus();
  const keepass = await startKeePassXc(bus, { user: () => false });
  const { windowApi, home, parts } = await startWindowApi({ env: bus.env });
  const save = () => windowApi('setKey', { name: 'OTHER_KEY', value: OTHER });

  await expect(save()).rejects.toThrow('Nothing was saved. The keyring stayed locked');
  keepass.user = () => true;
  for (keepass.failing of ['ReadAlias', 'OpenSession', 'CreateItem'])
    await expect(save()).rejects.toThrow(/Nothing was saved.*could not be saved/);
  expect([home.has(KEYS), parts().env.OTHER_KEY]).toEqual([false, undefined]);

  keepass.failing = undefined;
  expect(await save()).toBe('keyring');
  expect([keepass.entries.get('OTHER_KEY'), JSON.parse(home.read(KEYS))]).toEqual([
    OTHER,
    { OTHER_KEY: null },
  ]);
});

test("someone who has a keyring gets no key in a file while it can't be reached", async () => {
  const { windowApi, home, ask } = await startOn({});
  await expect(windowApi('setKey', { name: 'NEW_KEY', value: OTHER })).rejects.toThrow(
    /Nothing was saved.*delete \S+keys.json/,
  );
  expect(home.read(KEYS)).not.toContain(OTHER);
  expect((await ask('Hello')).reply).toContain('I need ANTHROPIC_API_KEY from your keyring');
});

test("a server and a tool of the user's each fetch only their own key", async () => {
  const bus = await startBus();
  const server = await serveChat([says('From the server.')]);
  const keepass = await startKeePassXc(bus, { entries, isLocked: false, confirmsAccess: true });
  const { ask, calls, restart, home } = await startOn(bus, {
    [CONFIG]: `models: {far: {provider: vllm, url: "${server.url}", key_env: OTHER_KEY}}`,
    '.config/jarvis/tools/a.yaml':
      'name: show\ndescription: Shows.\ncommand: echo $OTHER_KEY\nkeys: [OTHER_KEY]',
  });

  expect(await calls(call('call_tool', { name: 'show', input: {} }))).toMatchObject([
    { text: expect.stringContaining('[key hidden]') },
  ]);
  expect(keepass.dialogs).toEqual(['access', 'access']);

  keepass.isLocked = true;
  await restart();
  expect(await home.jarvis('tools')).toMatchObject({ code: 0 });
  expect(keepass.dialogs).toHaveLength(2);
  expect((await ask({ text: 'Hello', model: 'far' })).reply).toBe('From the server.');
  expect(server.requests.at(-1).headers.authorization).toBe(`Bearer ${OTHER}`);
});
