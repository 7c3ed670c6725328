import { expect, test } from 'vitest';
import { readAudioFile } from '../src/lib/audio/audio-file.ts';
import { concatenate } from '../src/lib/audio/samples.ts';
import { Parakeet } from '../src/master/stt/parakeet/parakeet.ts';
import { modelFolder } from '../test/support/models.ts';
import { HUMAN } from '../test/support/speech.ts';

test('the partial words that were read along the way leave no trace in the final ones', async () => {
  const parakeet = await Parakeet.load(modelFolder('parakeet-tdt-0.6b-v3'));
  const read = (sound, isPartial) =>
    parakeet.transcribeAll([sound], { language: 'en', isPartial }, new AbortController().signal);
  const { samples } = await readAudioFile(HUMAN.novel, process.env);
  const sound = concatenate([samples, samples, samples]);
  const atOnce = await read(sound);
  await read(samples.subarray(1000));
  for (const seconds of [4.5, 7]) await read(sound.subarray(0, seconds * 16_000), true);
  expect(atOnce[0].text.match(/young man/g)).toHaveLength(3);
  expect(await read(sound)).toEqual(atOnce);
});
