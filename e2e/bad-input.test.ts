import { expect, onTestFinished, test } from 'vitest';
import { startClaude } from '../test/support/claude-server.ts';
import { CONFIG, makeHome } from '../test/support/home.ts';
import { sox } from '../test/support/speech.ts';
import { expectSaid } from '../test/support/transcripts.ts';
import { HOTKEY, launch, RITUAL_OVER, transcribe } from './support/app.ts';
import { useDesktop } from '../test/support/desktop.ts';

const desktop = useDesktop();

async function saidAloud(act) {
  const stopRecording = await desktop.record();
  await act();
  await desktop.bus.reaches('idle');
  return transcribe(makeHome(), await stopRecording());
}

test('noise starts no turn, and a microphone that gives only zeros is named', async () => {
  const claude = await startClaude();
  const home = makeHome(RITUAL_OVER, claude.env);
  const app = await launch(desktop, home);
  const signals = await desktop.bus.monitor();

  await home.jarvis('listen');
  await app.hudShows('Listening');
  await desktop.speak(await sox('-n -r 16000 -b 16', 'synth 4 pinknoise vol 0.2'));
  await app.hudShows("I didn't hear anything.");

  await desktop.press(HOTKEY);
  await app.hudShows('The microphone "Headset" is silent.');

  expect(signals().filter((signal) => signal.startsWith('TurnStarted'))).toEqual([]);
  expect(claude.requests).toEqual([]);
});

test('with no microphone Jarvis says so aloud, and hears again once there is one', async () => {
  const claude = await startClaude('I can hear you now.');
  const home = makeHome(RITUAL_OVER, claude.env);
  onTestFinished(desktop.plugIn);
  await desktop.unplug();
  const app = await launch(desktop, home);

  const said = await saidAloud(async () => {
    await desktop.press(HOTKEY);
    await app.hudShows("I can't find a microphone.");
  });
  expectSaid(said, "I can't find a microphone.");

  await desktop.plugIn();
  await app.talk('Can you hear me?');
  await app.hudShows('I can hear you now.');
});

test('a failure in a spoken turn is spoken, and the next turn works', async () => {
  const overloaded = { status: 529, type: 'overloaded_error' };
  const claude = await startClaude(overloaded, overloaded, overloaded, 'Back again.');
  const home = makeHome(
    { ...RITUAL_OVER, [CONFIG]: 'hotkey: Ctrl+Alt+Space\npermissions: lax\n' },
    claude.env,
  );
  const app = await launch(desktop, home);
  await app.hudShows('config.yaml, line 2');

  const ask = (shown) => async () => {
    await app.talk('Tell me a joke.');
    await app.hudShows(shown);
  };
  expectSaid(
    await saidAloud(ask(/joke.*line 2/is)),
    'Permissions: invalid option: expected one of',
  );
  home.write(CONFIG, '');
  expectSaid(await saidAloud(ask('overloaded')), 'Claude is overloaded right now.');
  await ask('Back again.')();
});
