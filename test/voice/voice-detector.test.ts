import { expect, test } from 'vitest';
import { VoiceDetector } from '../../src/voice/input/voice-detector.ts';

test('an idle detector asks the model nothing in steady noise, and does once a sound rises above it', async () => {
  const asked = [];
  const detector = new VoiceDetector({
    detectVoice: async (sound) => (asked.push(sound.length), Array(sound.length / 512).fill(0.01)),
  });
  const hear = async (level, frames, mayDoze = true) => {
    asked.length = 0;
    for (let at = 0; at < frames; at++)
      await detector.chancesOf([new Float32Array(512).fill(level)], mayDoze);
    return asked.length;
  };
  await hear(0.02, 30);
  expect([await hear(0.02, 30), await hear(0.02, 3, false), await hear(0.05, 3)]).toEqual([
    0, 3, 3,
  ]);
});

test('voice detection starts afresh within a second of speech, so that it hears the next speaker', async () => {
  const restarts = [];
  let frame = 0;
  const detector = new VoiceDetector({
    async detectVoice(_, fresh) {
      if (fresh) restarts.push(frame);
      return [frame < 20 ? 0.9 : 0];
    },
  });
  for (; frame < 150; frame++) await detector.chancesOf([new Float32Array(512)]);
  expect(restarts).toEqual([0, 49]);
});
