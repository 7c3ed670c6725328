import { expect, onTestFinished, test } from 'vitest';
import { normalise, wordErrors } from '../bench/word-errors.ts';
import { call, hold, startClaude } from '../test/support/claude-server.ts';
import { useDesktop } from '../test/support/desktop.ts';
import { CONFIG, makeHome } from '../test/support/home.ts';
import { start } from '../test/support/processes.ts';
import { sox, utter } from '../test/support/speech.ts';
import { expectSaid } from '../test/support/transcripts.ts';
import { launch, RITUAL_OVER, transcribe } from './support/app.ts';
import { hostTray } from './support/tray.ts';

const desktop = useDesktop();
const STORY = 'Once upon a time a pelican lived by the sea. '.repeat(12);
/** "Cancel the" would sound like "cancelled the", which is talk about Jarvis and is rightly ignored. */
const COMMAND = 'Jarvis, cancel my timer.';
const recorders = () => desktop.tool('pactl', 'list', 'source-outputs');
const say = async (text) => desktop.speak(await utter(text));

async function setUp(config, replies = [], files = {}) {
  const claude = await startClaude(...replies);
  const home = makeHome({ ...RITUAL_OVER, [CONFIG]: config, ...files }, claude.env);
  const app = await launch(desktop, home);
  const signals = await desktop.bus.monitor();
  const finished = () => signals().filter((signal) => signal.startsWith('TurnFinished'));
  /** Waits for the turn of that number to end, and gives its signal. */
  const turn = async (number) => {
    await expect.poll(() => finished().length).toBeGreaterThanOrEqual(number);
    return finished()[number - 1];
  };
  return { claude, home, app, signals, turn };
}

test('the wake word is opted into from the tray, and works after a bare name, an error, a mute, replugged devices and a suspend', async () => {
  const tray = await hostTray(desktop);
  const { home, app, claude, turn } = await setUp('# mine\nfollow_up: false\n', [
    { status: 400, type: 'x', message: 'Bad.' },
  ]);
  const ready = async () => {
    await desktop.bus.reaches('idle');
    await expect.poll(recorders).toContain('electron');
    // The last reply's echo must have died away.
    await desktop.speak(await sox('-n -r 16000 -b 16', 'trim 0 1'));
  };
  expect(await recorders()).not.toContain('electron');
  await tray.choose('Wake word');
  await expect.poll(tray.tooltip).toContain('listening for its name');
  expect(home.read(CONFIG)).toBe('# mine\nfollow_up: false\nwake_word: true\n');
  await ready();

  await say('Set a timer for one hour.');
  await say(COMMAND);
  expect(await turn(1)).toContain('No timer is set');
  await ready();
  await say('Hey Jarvis.');
  await desktop.bus.reaches('listening');
  await say('Tell me a joke.');
  expect(await turn(2)).toContain('failed');
  expect(claude.lastText()).toMatch(/\ntell me a joke\W*$/i);

  await home.jarvis('mute');
  await expect.poll(recorders).not.toContain('electron');
  await home.jarvis('mute', 'off');
  await ready();
  onTestFinished(desktop.plugIn);
  await desktop.unplug();
  await app.hudShows("I can't find a microphone.");
  await desktop.plugIn();
  await app.hudShows('The microphone is back.');

  // A speaker comes, is used and goes. Then the sound server sleeps and wakes, as in a suspend.
  const dock = await desktop.tool('pactl', 'load-module', 'module-null-sink', 'sink_name=dock');
  await desktop.tool('pactl', 'set-default-sink', 'dock');
  await desktop.bus.call('Say', 'Docked.');
  await desktop.bus.reaches('speaking');
  await desktop.tool('pactl', 'unload-module', dock);
  await desktop.tool('pactl', 'set-default-sink', 'speaker');
  for (const asleep of ['1', '0'])
    for (const sink of ['mic', 'speaker'])
      await desktop.tool('pactl', 'suspend-sink', sink, asleep);
  await app.electron.evaluate(({ powerMonitor }) => powerMonitor.emit('resume'));
  await ready();
  const stopRecording = await desktop.record();
  await say(COMMAND);
  expect(await turn(3)).toContain('No timer is set');
  expectSaid(await transcribe(home, await stopRecording()), 'No timer is set.');
});

test('speaking over Jarvis stops it, the model is told how far it got, and a follow-up needs no name', async () => {
  const { app, claude, turn } = await setUp('', [STORY, 'A heron.', 'Grey.']);
  await app.talk('Tell me a long story.');
  await desktop.bus.reaches('speaking');
  await desktop.speak(await sox('-n -r 16000 -b 16', 'trim 0 2'));
  await say('Please pick a different bird instead.');

  expect(await turn(2)).toContain('A heron.');
  const [, heard] = /heard only this much[^"]*"(Once.*?)"\./.exec(claude.lastText());
  expect(heard.length).toBeLessThan(STORY.length / 2);
  await desktop.bus.reaches('listening');
  await say('What colour is that bird?');
  expect(await turn(3)).toContain('Grey.');
  await desktop.bus.reaches('idle');
  await expect.poll(recorders).not.toContain('electron');
});

test('a long request is heard whole, and its answer can be paused and resumed by voice', async () => {
  const { claude, app, turn } = await setUp('follow_up: false');
  claude.always(() => STORY);
  const request =
    'tell me a long story about a bird that lived by the sea and wanted to see the mountains in the north before the winter came';
  await app.talk(request);
  await desktop.bus.reaches('speaking');
  expect(
    wordErrors(normalise(request), normalise(claude.lastText().split('\n').at(-1))),
  ).toBeLessThanOrEqual(2);

  // The echo guard takes this long to learn that there is no echo.
  await desktop.speak(await sox('-n -r 16000 -b 16', 'trim 0 2'));
  await say('Hold on.');
  await turn(2);
  await desktop.bus.reaches('idle');
  await app.hudShows('Paused.');

  await app.talk('Keep reading.');
  await desktop.bus.reaches('speaking');
  await desktop.bus.call('Stop');
  expect(await turn(3)).toContain('a pelican lived by the sea');
  expect(claude.lastText()).not.toMatch(/hold on|keep reading/i);
});

test('its own voice at -12 dB neither wakes nor interrupts it, and a real voice over it does', async () => {
  const loop = await desktop.tool(
    'pactl',
    'load-module',
    'module-loopback',
    'source=speaker.monitor',
    'sink=mic',
    'latency_msec=120',
    'sink_input_properties=media.name=room',
  );
  onTestFinished(() => desktop.tool('pactl', 'unload-module', loop));
  const id = /#(\d+)(?:(?!Sink Input)[^])*"room"/.exec(
    await desktop.tool('pactl', 'list', 'sink-inputs'),
  )[1];
  await desktop.tool('pactl', 'set-sink-input-volume', id, '0.25');
  const { app, signals, turn } = await setUp('wake_word: true\nfollow_up: false', [
    'Jarvis here, your timer is set. Jarvis, stop. Yes, that is all.',
    { text: [STORY, hold()] },
    'Stopped.',
  ]);

  await app.talk('Please introduce yourself.');
  expect(await turn(1)).toContain("'done'");
  await desktop.bus.reaches('idle');
  expect(signals().filter((signal) => signal.startsWith('TurnStarted'))).toHaveLength(1);

  await app.talk('Tell me a long story.');
  await desktop.bus.reaches('speaking');
  await desktop.speak(await sox('-n -r 16000 -b 16', 'trim 0 2'));
  // A word or two can be lost in the echo.
  const words = await utter('Please stop talking now and let me ask you something else.');
  await desktop.speak(await sox(words, 'norm -1'));
  await expect.poll(() => signals().join()).toContain("'cancelled'");
  await desktop.bus.reaches('idle');
  expect(
    signals()
      .filter((signal) => signal.startsWith('Heard'))
      .join(),
  ).not.toMatch(/pelican|timer/i);
});

test('a slow tool is announced, and dictation types into the focused window', async () => {
  const { app, home, claude, turn } = await setUp('follow_up: false', [
    { calls: [call('run_readonly', { command: 'sleep 4' })] },
    'Done.',
  ]);
  const stopRecording = await desktop.record();
  await app.talk('Check my disk.');
  await turn(1);
  expectSaid(await transcribe(home, await stopRecording()), 'One moment while I run a command.');

  start('xterm', ['-T', 'Notes', '-e', 'sh', '-c', 'stty -icanon; cat > typed'], {
    env: home.env,
    cwd: home.dir,
  });
  await expect.poll(desktop.focusedWindow).toBe('Notes');
  await desktop.press('ctrl+alt+shift+space');
  await app.hudShows('Dictating');
  await say('What time is it?');
  await expect.poll(() => home.read('typed')).toMatch(/^what time is it\??$/i);
  await home.jarvis('dictate');
  await desktop.bus.reaches('idle');
  expect(claude.requests).toHaveLength(2);
});
