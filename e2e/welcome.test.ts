import { expect, test } from 'vitest';
import { KEY, startClaude } from '../test/support/claude-server.ts';
import { useDesktop } from '../test/support/desktop.ts';
import { makeHome } from '../test/support/home.ts';
import { utter } from '../test/support/speech.ts';
import { expectSaid } from '../test/support/transcripts.ts';
import { HOTKEY, launch, transcribe } from './support/app.ts';
import { inspectLooks } from './support/looks.ts';
import { driverOf } from './support/main-window.ts';

const desktop = useDesktop();

test('from an empty home folder, the welcome leads to a spoken answer', async () => {
  const claude = await startClaude('It is nice to have you here.');
  const home = makeHome({}, { ANTHROPIC_BASE_URL: claude.url });
  const app = await launch(desktop, home, { ready: null });
  const page = await app.page('main');
  const { press, shows } = driverOf(page);
  const step = async (name, text, next = 'Next') => {
    await shows(text);
    await inspectLooks(app, page, `welcome-${name}`);
    await press(next);
  };

  await page.getByLabel('Claude').check();
  await page.getByPlaceholder('console.anthropic.com').fill('sk-ant-mistyped-000');
  await step('1-model', /go to Anthropic[^]*No keyring is running/);
  await shows('Claude rejected the API key');
  await press('Back');
  await page.getByPlaceholder('Already set').fill(KEY);
  await press('Next');
  await step('2-downloads', 'Everything is ready.');
  await expect.poll(() => desktop.tool('pactl', 'list', 'source-outputs')).toContain('electron');
  await desktop.speak(await utter('Testing.'));
  await step('3-microphone', 'I can hear you.');
  await shows('Ctrl+Alt+Space');
  await desktop.press(HOTKEY);
  await page.getByText('Lines for sway').click();
  await step('4-hotkey', /That works[^]*bindsym/);
  await page.getByLabel('Start at login').click();
  await expect.poll(() => home.list('.config/autostart')).toHaveLength(1);
  await desktop.bus.reaches('idle');
  const [stopRecording, name] = [await desktop.record(), await utter('My name is Sam.')];
  await step('5-habits', 'Nearly there', 'Start talking');

  await desktop.bus.reaches('speaking');
  await desktop.bus.reaches('listening');
  await app.hudShows('Listening');
  await desktop.speak(name);
  await app.hudShows('nice to have you here');
  await desktop.bus.reaches('speaking');
  await desktop.bus.reaches('listening');
  const said = await transcribe(home, await stopRecording());
  expectSaid(said, 'What should I call you?', 'It is nice to have you here.');
  expect([claude.requests.length, claude.lastText()]).toEqual([
    1,
    expect.stringMatching(/my name is sam/i),
  ]);
});
