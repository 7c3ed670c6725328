import { expect, test } from 'vitest';
import { useDesktop } from '../test/support/desktop.ts';
import { makeHome } from '../test/support/home.ts';
import { utter } from '../test/support/speech.ts';
import { expectSaid } from '../test/support/transcripts.ts';
import { launch, transcribe } from './support/app.ts';
import { driverOf } from './support/main-window.ts';
import { LARGE_MODEL, withSlowHub } from './support/slow-hub.ts';

const desktop = useDesktop();

test('with no key and no language model, the welcome leads to a spoken talk and a spoken answer', async () => {
  const [testing, name, keep, request] = await Promise.all(
    ['Testing.', 'My name is Sam.', 'Jarvis is fine.', 'What time is it?'].map((text) =>
      utter(text),
    ),
  );
  const home = makeHome(await withSlowHub());
  const app = await launch(desktop, home, { ready: null });
  const page = await app.page('main');
  const { press, shows, field } = driverOf(page);
  const answer = async (speech, reply) => {
    await desktop.bus.reaches('speaking');
    await desktop.bus.reaches('listening');
    await page.getByRole('button', { name: 'Stop listening' }).waitFor();
    await desktop.speak(speech);
    await shows(reply);
  };

  await field('Model').selectOption(LARGE_MODEL);
  await press('Next');
  await expect.poll(() => desktop.tool('pactl', 'list', 'source-outputs')).toContain('electron');
  await desktop.speak(testing);
  await shows('I can hear you.');
  const stopRecording = await desktop.record();
  await press('Next');

  await answer(name, /Your name\s+Sam/);
  await answer(keep, /Try three things[^]*Jarvis it is/);
  await answer(request, /What time is it\?”\s+Done/);
  // The HUD doesn't come to cover the talk, unless it has to tell that the virtual microphone gives only zeros.
  expect(await app.hudText()).toMatch(/^$|is silent/);
  const said = await transcribe(home, await stopRecording());
  expectSaid(said, 'What should I call you?', 'Nice to meet you, Sam.', 'Now try asking me');
});
