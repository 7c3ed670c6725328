import { expect, test } from 'vitest';
import { startClaude } from '../test/support/claude-server.ts';
import { useDesktop } from '../test/support/desktop.ts';
import { makeHome } from '../test/support/home.ts';
import { utter } from '../test/support/speech.ts';
import { launch, RITUAL_OVER } from './support/app.ts';
import { untilListening } from './support/dictation.ts';
import { closeMain, openMain } from './support/main-window.ts';

const desktop = useDesktop();

async function listenInThread(app, home) {
  const main = await openMain(app, home, 'conversations');
  await expect.poll(desktop.focusedWindow).toBe('Jarvis');
  await app.closes('hud');
  await main.press('Talk');
  await main.shows('Listening…');
  return main;
}

test("the thread's microphone button takes a request there, and the HUD shows the microphone once the window is closed", async () => {
  const claude = await startClaude('Once upon a time.');
  const home = makeHome(RITUAL_OVER, claude.env);
  const app = await launch(desktop, home);
  const speech = await utter('Tell me a long story.');
  const main = await listenInThread(app, home);
  await untilListening(desktop);
  await desktop.speak(speech);
  await main.shows(/story[^]*Once upon a time\./);
  // The HUD doesn't come to cover the thread, unless it has to tell that the virtual microphone gives only zeros.
  expect(await app.hudText()).toMatch(/^$|is silent/);
  await desktop.bus.reaches('idle');

  await main.press('Talk');
  await main.shows('Listening…');
  await closeMain(app);
  await app.hudShows('Listening');
});

test('Jarvis quits while it listens in the thread, although the HUD opens as that window closes', async () => {
  const home = makeHome(RITUAL_OVER);
  const app = await launch(desktop, home);
  const shell = app.electron.process();
  await listenInThread(app, home);
  await app.electron.evaluate(({ app: own }) => void setImmediate(() => own.quit()));
  await expect.poll(() => shell.exitCode).toBe(0);
  await desktop.bus.reaches('off');
});
