import { readFileSync } from 'node:fs';
import { afterAll, beforeAll, beforeEach, expect, onTestFinished, test } from 'vitest';
import { call, serveClaude } from '../test/support/claude-server.ts';
import { useDesktop } from '../test/support/desktop.ts';
import { CONFIG, makeHome } from '../test/support/home.ts';
import { start } from '../test/support/processes.ts';
import { sox, utter } from '../test/support/speech.ts';
import { expectSaid } from '../test/support/transcripts.ts';
import { launch, RITUAL_OVER, transcribe } from './support/app.ts';

const DRAFT = 'Desktop/old draft.txt';
const REMOVE = { calls: [call('delete_file', { path: `~/${DRAFT}` })] };
/** Of a recording: 20 ms. */
const BLOCK_BYTES = 640;

const desktop = useDesktop();
const cleanUps = [];
const cleanUp = (step) => cleanUps.unshift(step);
let app, claude, home;

beforeAll(async () => {
  claude = await serveClaude(cleanUp);
  home = makeHome({ ...RITUAL_OVER, [CONFIG]: 'follow_up: true' }, claude.env, cleanUp);
  // An equaliser, as EasyEffects makes one.
  await pactl('load-module', 'module-null-sink', 'sink_name=effects');
  await pactl('load-module', 'module-loopback', 'source=effects.monitor', 'sink=speaker');
});
afterAll(async () => {
  for (const step of cleanUps) await step();
});
beforeEach(async () => {
  app ??= await launch(desktop, home, { cleanUp });
  await desktop.bus.call('Stop');
  await desktop.bus.reaches('idle');
  home.write(DRAFT, 'Dear all');
});

const pactl = (...args) => desktop.tool('pactl', ...args);
const word = async (text) => sox(await utter(text), 'silence 1 0.01 1%');
const say = async (text) => desktop.speak(await word(text));
const expectStillAsking = async () =>
  expect([await desktop.bus.state(), home.has(DRAFT)]).toEqual(['confirming', true]);

/** From now on, the speaker's sound reaches the microphone this much later. */
async function enterRoom(delayMs) {
  const room = ['source=speaker.monitor', 'sink=mic', `latency_msec=${delayMs}`, 'adjust_time=0'];
  const id = await pactl('load-module', 'module-loopback', ...room);
  onTestFinished(() => pactl('unload-module', id));
}

/** Records the speaker. */
async function listen() {
  const stop = await desktop.record();
  const loudBlocks = () => {
    const bytes = readFileSync(stop.file);
    return Array.from({ length: Math.floor(bytes.length / BLOCK_BYTES) }, (_, block) => {
      const samples = new Int16Array(
        new Uint8Array(bytes.subarray(block * BLOCK_BYTES, (block + 1) * BLOCK_BYTES)).buffer,
      );
      return samples.some((sample) => Math.abs(sample) > 300);
    });
  };
  let from = 0;
  return {
    /** Waits for this many more seconds of sound, and then of quiet. */
    async until({ sound, quiet }) {
      const isOver = () => {
        const blocks = loudBlocks().slice(from);
        const quietBlocks = blocks.length - 1 - blocks.lastIndexOf(true);
        return blocks.filter(Boolean).length >= 50 * sound && quietBlocks >= 50 * quiet;
      };
      await expect.poll(isOver).toBe(true);
      from = loudBlocks().length;
    },
    words: async () => transcribe(home, await stop()),
  };
}

test('Jarvis asks aloud, and a prompt yes approves although a silent stream is open', async () => {
  start('pacat', ['/dev/zero'], { env: home.env });
  claude.add({ text: 'Okay.', ...REMOVE }, 'It is gone.');
  const [speaker, yes] = [await listen(), await word('Yes.')];

  await app.talk('Delete my old draft.');
  await speaker.until({ sound: 2, quiet: 0.4 });
  await desktop.speak(yes);

  await app.hudShows('It is gone.');
  expect(home.has(DRAFT)).toBe(false);
  expectSaid(await speaker.words(), 'Would you like me to move old draft', 'to the trash?');
});

test("another program's word, played through a virtual sink and heard late, approves nothing", async () => {
  claude.add(REMOVE, 'I left it.');
  const [speaker, okay] = [await listen(), await word('Okay.')];
  await app.talk('Delete my old draft.');
  await speaker.until({ sound: 1.5, quiet: 0.5 });
  await enterRoom(1000);

  await desktop.tool('paplay', '-d', 'effects', okay);

  await speaker.until({ sound: 2.5, quiet: 3 });
  await expectStillAsking();
  await say('No.');
  await app.hudShows('I left it.');
  expectSaid(await speaker.words(), "I can't take that while other sound plays.");
});

test('with an echo two seconds late, its own words approve and start nothing, and the user is still heard', async () => {
  await enterRoom(2000);
  claude.add({ text: 'Okay.', ...REMOVE }, 'Done.');
  const [speaker, asked] = [await listen(), claude.requests.length];

  await app.talk('Delete my old draft.');
  await speaker.until({ sound: 2.5, quiet: 4 });
  await expectStillAsking();
  await say('Yes.');
  await app.hudShows('Done.');
  await desktop.bus.reaches('idle');

  expect([home.has(DRAFT), claude.requests.length - asked]).toEqual([false, 2]);
});

test('the user may answer with a word out of the question', async () => {
  claude.add('Tea or coffee?', 'Here it comes.');
  const [speaker, coffee] = [await listen(), await word('Coffee.')];
  await app.talk('Make me a drink.');
  await speaker.until({ sound: 0.7, quiet: 0.4 });
  await desktop.speak(coffee);

  await app.hudShows('Here it comes.');
  expect(claude.lastText()).toMatch(/coffee\W*$/i);
});

test('sound is turned down once, where it starts, and never on its way into the microphone', async () => {
  for (const sink of ['effects', 'mic'])
    start('pacat', ['-d', sink, `--stream-name=to ${sink}`, '/dev/zero'], { env: home.env });
  const volumes = async () =>
    Array.from(
      (await pactl('list', 'sink-inputs')).matchAll(/(\d+)%.*?media\.name = "(.*?)"/gs),
      ([, percent, name]) => `${name}: ${percent}`,
    );
  await expect.poll(volumes).toEqual(expect.arrayContaining(['to effects: 100', 'to mic: 100']));

  await desktop.bus.call('Listen');

  await expect.poll(volumes).toContain('to effects: 45');
  expect((await volumes()).filter((line) => !line.endsWith(': 100'))).toEqual(['to effects: 45']);
});
