import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { useDesktop } from '../test/support/desktop.ts';
import { CONFIG, makeHome } from '../test/support/home.ts';
import { serve } from '../test/support/loopback.ts';
import { launch, RITUAL_OVER } from './support/app.ts';
import { inspectLooks } from './support/looks.ts';
import { openMain } from './support/main-window.ts';

const desktop = useDesktop();
const WAV_HEADER = 44;

const isSilent = (file) =>
  readFileSync(file)
    .subarray(WAV_HEADER)
    .every((byte) => byte === 0);

/** Names the sources that Jarvis records from. */
async function sourcesInUse() {
  const list = async (kind) =>
    JSON.parse(await desktop.tool('pactl', '--format=json', 'list', kind));
  const own = (await list('source-outputs')).filter(
    ({ properties }) => properties['application.process.binary'] === 'electron',
  );
  return (await list('sources'))
    .filter(({ index }) => own.some(({ source }) => source === index))
    .map(({ name }) => name);
}

test('sound goes through the chosen speaker and microphone, and through the default ones once they are unplugged', async () => {
  // The second microphone hears the second speaker, so it shows that both are in use.
  const load = (...module) => desktop.tool('pactl', 'load-module', ...module);
  const modules = [
    await load('module-null-sink', 'sink_name=desk', 'sink_properties=device.description=Soundbar'),
    await load(
      'module-remap-source',
      'master=desk.monitor',
      'source_name=webcam',
      'source_properties=device.description=Webcam',
    ),
  ];
  await desktop.plugIn();
  await desktop.tool('pactl', 'set-default-sink', 'speaker');
  // The voice in the file can't be downloaded, so the one on disk must go on speaking.
  const hub = await serve((_, response) => response.writeHead(404).end());
  const config = `model_source: ${hub.url}\ntext_to_speech: { voice: en_GB-cori-high }\n`;
  const home = makeHome({ ...RITUAL_OVER, [CONFIG]: config });
  const app = await launch(desktop, home, { ready: /to talk|downloaded/ });
  const { page, press, field, shows } = await openMain(app, home, 'voice');
  const recordSample = async () => {
    const stop = await desktop.record();
    await press('Play a sample');
    await shows('Playing…');
    await shows('Play a sample');
    return stop();
  };

  await field('Speaker').selectOption('Soundbar');
  await field('Microphone').selectOption('Webcam');
  await expect.poll(() => home.read(CONFIG)).toMatch('speaker: Soundbar\nmicrophone: Webcam');
  await press('Start the test');
  await expect.poll(sourcesInUse).toEqual(['webcam']);
  expect(isSilent(await recordSample())).toBe(true);
  await shows('I can hear you.');
  await inspectLooks(app, page, 'voice-devices');

  for (const module of modules.reverse()) await desktop.tool('pactl', 'unload-module', module);
  await app.hudShows('The speaker "Soundbar" isn\'t plugged in');
  await shows("It isn't plugged in, so the default one is used for now.");
  expect(isSilent(await recordSample())).toBe(false);
  await expect.poll(sourcesInUse).toEqual(['headset']);
});
