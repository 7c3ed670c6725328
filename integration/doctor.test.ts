import { join } from 'node:path';
import { expect, test } from 'vitest';
import { AUDIO_CHECKS } from '../src/apps/doctor/audio.ts';
import { runSideBySide } from '../src/apps/doctor/runner.ts';
import { Programs } from '../src/lib/processes/programs.ts';
import { useDesktop } from '../test/support/desktop.ts';
import { scratch } from '../test/support/home.ts';
import { run, start } from '../test/support/processes.ts';

const desktop = useDesktop();

test('the doctor tells a microphone with sound from a silent, a muted and a missing one', async () => {
  const env = { ...desktop.env, HOME: scratch(), PATH: process.env.PATH };
  const parts = { desktop: { programs: new Programs(env) } };
  const statuses = async () =>
    (await runSideBySide(Object.entries(AUDIO_CHECKS), parts)).map(
      ({ check, status }) => `${check} ${status}`,
    );

  expect(await statuses()).toEqual(['audio ok', 'microphone warning']);

  const noise = join(scratch(), 'noise.wav');
  await run('sox', [
    '-n',
    '-r',
    '8000',
    '-b',
    '16',
    noise,
    'synth',
    '60',
    'pinknoise',
    'vol',
    '0.002',
  ]);
  start('paplay', ['-d', 'mic', '--latency-msec=100', noise], { env });
  await expect.poll(() => desktop.tool('pactl', 'list', 'sink-inputs')).toContain('paplay');
  expect(await statuses()).toEqual(['audio ok', 'microphone ok']);
  await expect.poll(() => desktop.tool('pactl', 'list', 'source-outputs')).not.toContain('16000Hz');

  await desktop.tool('pactl', 'set-source-mute', '@DEFAULT_SOURCE@', '1');
  expect(await statuses()).toEqual(['audio failed']);
  await desktop.unplug();
  expect(await statuses()).toEqual(['audio failed']);
});
