import { expect, test } from 'vitest';
import { launch, MICROPHONE_FAULT, RITUAL_OVER } from '../e2e/support/app.ts';
import { MAX_STREAMS } from '../src/apps/shell/audio-use.ts';
import { useDesktop } from '../test/support/desktop.ts';
import { CONFIG, makeHome } from '../test/support/home.ts';
import { utter } from '../test/support/speech.ts';
import { connect } from './support/client.ts';
import { LONG } from './support/size.ts';
import { expectFlat, usageOf } from './support/usage.ts';

const ROUNDS = LONG ? 16 : 1;

const desktop = useDesktop();
const recorders = async () =>
  (await desktop.tool('pactl', 'list', 'source-outputs')).match(/binary = "electron"/g)?.length ??
  0;

test.each([false, true])(
  'a worn audio page is replaced, and the new one hears (wake word: %s)',
  async (wake) => {
    const config = `follow_up: false\nwake_word: ${wake}`;
    const app = await launch(desktop, makeHome({ ...RITUAL_OVER, [CONFIG]: config }));
    const [client, samples] = [await connect(desktop), []];

    for (let round = 0; round < ROUNDS; round++) {
      const worn = await app.page('audio');
      for (let time = 0; time < MAX_STREAMS; time++) {
        await client.call('Listen');
        if (LONG) await expect.poll(recorders).toBe(2);
        else await desktop.bus.reaches('listening');
        await client.call('Stop');
      }
      await expect.poll(() => worn.isClosed()).toBe(true);
      await expect.poll(recorders).toBe(wake ? 1 : 0);
      samples.push(await usageOf(app.pid));
    }

    expect(await app.hudText()).not.toMatch(MICROPHONE_FAULT);
    const signals = await desktop.bus.monitor();
    if (wake) await desktop.speak(await utter('Jarvis, what time is it?'));
    else await app.talk('What time is it?');
    await expect.poll(() => signals().join()).toMatch(/TurnFinished.*It's \d/);
    await desktop.bus.reaches('idle');
    if (LONG) expectFlat(samples);
  },
);
