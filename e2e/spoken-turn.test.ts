import { expect, test } from 'vitest';
import { call, hold, startClaude } from '../test/support/claude-server.ts';
import { CONFIG, makeHome, WORKSPACE } from '../test/support/home.ts';
import { expectSaid, expectSaidOnly } from '../test/support/transcripts.ts';
import { click, HOTKEY, launch, RITUAL_OVER, transcribe } from './support/app.ts';
import { useDesktop } from '../test/support/desktop.ts';

const desktop = useDesktop();
const DRAFT = 'Desktop/old draft.txt';
const TRASH = '.local/share/Trash';
const LONG_STORY =
  'The ship sailed on through the night. '.repeat(40) + 'And that was the end of the voyage.';

async function askToDelete(reply) {
  const claude = await startClaude(
    { calls: [call('list_files', { path: '~/Desktop' })] },
    { calls: [call('delete_file', { path: `~/${DRAFT}` })] },
    reply,
  );
  const home = makeHome({ ...RITUAL_OVER, [DRAFT]: 'Dear all' }, claude.env);
  const app = await launch(desktop, home);
  const stopRecording = await desktop.record();
  await app.talk('Delete the old draft on my desktop.');
  const dialog = await app.dialog();
  const heardAloud = async () => {
    await desktop.bus.reaches('idle');
    return transcribe(home, await stopRecording());
  };
  return { claude, home, app, dialog, heardAloud };
}

test('a spoken request is shown, confirmed by a click, carried out and answered aloud', async () => {
  const { claude, home, app, dialog, heardAloud } = await askToDelete(
    'I moved the **old draft** to the trash. 🎉',
  );

  expect(await app.hudText()).toMatch(/delete the old draft on my desktop/i);
  expect(claude.requests[0].messages[0].content.at(-1).text).toMatch(
    /delete the old draft on my desktop/i,
  );
  expect(await dialog.innerText('main')).toBe('Move ~/Desktop/old draft.txt to the trash');
  expect(await desktop.bus.state()).toBe('confirming');
  expect(home.has(DRAFT)).toBe(true);
  const hudBottom = await (await app.page('hud')).evaluate('screenY + outerHeight');
  expect(await dialog.evaluate('screenY')).toBeGreaterThanOrEqual(hudBottom);

  await click(desktop, dialog, 'Allow');

  const said = await heardAloud();
  expectSaid(said, 'I moved the old draft to the trash.');
  expect(said).not.toMatch(/asterisk|party/i);
  expect(home.has(DRAFT)).toBe(false);
  expect(home.read(`${TRASH}/files/old draft.txt`)).toBe('Dear all');
  expect(home.read(`${TRASH}/info/old draft.txt.trashinfo`)).toContain(
    `Path=${home.dir}/Desktop/old%20draft.txt\n`,
  );
});

test('Enter answers the dialog with Cancel, and the file stays', async () => {
  const { claude, home, heardAloud } = await askToDelete(
    'All right, I left the file where it was.',
  );

  await expect.poll(desktop.focusedWindow).toBe('Jarvis: confirm');
  await desktop.press('Return');

  expectSaid(await heardAloud(), 'All right, I left the file where it was.');
  expect(claude.results().at(-1)).toMatchObject({
    is_error: true,
    content: expect.stringContaining('said no'),
  });
  expect(home.read(DRAFT)).toBe('Dear all');
  expect(home.list(`${TRASH}/files`)).toEqual([]);
});

test('the first talk goes on across a restart, and never comes back', async () => {
  const claude = await startClaude('Hello again.');
  const home = makeHome({ [CONFIG]: 'follow_up: false' }, claude.env);
  const takeTurn = async (app, text, reply) => {
    await app.talk(text);
    await app.hudShows(reply);
    await app.quit();
  };

  let app = await launch(desktop, home, { ready: null });
  await app.page('main');
  await takeTurn(app, 'My name is Sam.', 'Nice to meet you, Sam');
  const bootstrap = home.read(`${WORKSPACE}/BOOTSTRAP.md`);

  app = await launch(desktop, home, { ready: /Hello again, Sam/ });
  await takeTurn(app, 'Call yourself Friday.', "That's all I wanted to know");
  expect(claude.requests).toEqual([]);

  home.write(`${WORKSPACE}/BOOTSTRAP.md`, bootstrap);
  app = await launch(desktop, home);
  await home.ask('--new', 'hello');
  expect(await app.hudText()).not.toContain('Hello again, Sam');
  expect(claude.requests.at(-1).system[0].text).toMatch(/Name:\*\* Friday[^]*Name:\*\* Sam/);
  expect(claude.requests.at(-1).system[0].text).not.toContain('# First meeting');
});

test('the hotkey, the HUD and the command line each stop speech and work', async () => {
  const claude = await startClaude();
  const home = makeHome(RITUAL_OVER, claude.env);
  const app = await launch(desktop, home);
  const signals = await desktop.bus.monitor();
  const ways = [
    () => desktop.press(HOTKEY),
    async () => click(desktop, await app.page('hud'), 'Stop'),
    () => home.jarvis('stop'),
  ];

  for (const [index, stop] of ways.entries()) {
    claude.add({ text: [LONG_STORY, hold()] });
    await app.talk('Tell me a long story.');
    await desktop.bus.reaches('speaking');
    await stop();
    await desktop.bus.reaches('idle');
    await expect
      .poll(() => signals().filter((s) => /^TurnFinished.*'cancelled'/.test(s)))
      .toHaveLength(index + 1);

    // Had any of the story been left in the speaker's queue, it would come before these words.
    await app.hudShows('Stopped.');
    const stopRecording = await desktop.record();
    await home.jarvis('say', 'Nothing else is playing.');
    await desktop.bus.reaches('idle');
    expectSaidOnly(await transcribe(home, await stopRecording()), 'Nothing else is playing.');
  }
});

test(
  'with no key, the embedded model answers a spoken turn and its tool call runs',
  { timeout: 300_000 },
  async () => {
    const home = makeHome({
      ...RITUAL_OVER,
      [CONFIG]: 'follow_up: false\nmodels:\n  embedded: {model: smollm2-360m}',
      [DRAFT]: 'Dear all',
    });
    const app = await launch(desktop, home);
    const signals = await desktop.bus.monitor();
    const stopRecording = await desktop.record();

    await app.talk('Which files are in my Desktop folder?');

    await expect.poll(() => signals().join('\n'), { timeout: 240_000 }).toMatch(/^TurnFinished/m);
    expect(signals().join('\n')).toMatch(
      /ToolFinished.*'list_files', 'ok'.*TurnFinished \('[^']*', 'done'/s,
    );
    expect(await app.hudText()).toMatch(/old draft\.txt.*embedded/s);
    expect(await transcribe(home, await stopRecording())).toMatch(/\w+ \w+/);
  },
);
