import { expect, test } from 'vitest';
import { RecentSpeech } from '../../src/master/tts/recent-speech.ts';

function voiceWith(samples = 100) {
  const recent = new RecentSpeech();
  const made = [];
  const say = async (text, voice = 'a', fails = false) => {
    const sounds = [];
    await recent.speak(
      text,
      voice,
      (sound) => sounds.push(sound),
      async (onSound) => {
        made.push(text);
        onSound({ samples: new Float32Array(samples) });
        if (fails) throw new Error('Stopped.');
        onSound({ samples: new Float32Array(1) });
      },
    );
    return sounds;
  };
  return { say, made };
}

test('a short sentence is made once for each voice, and a long one every time', async () => {
  const { say, made } = voiceWith();
  const long = 'A long sentence. '.repeat(5);
  expect(await say('Paused.')).toEqual(await say('Paused.'));
  for (const request of [['Paused.', 'b'], [long], [long]]) await say(...request);
  expect(made).toEqual(['Paused.', 'Paused.', long, long]);
});

test('a sentence that was cut off is not kept', async () => {
  const { say } = voiceWith();
  await expect(say('Paused.', 'a', true)).rejects.toThrow('Stopped.');
  expect(await say('Paused.')).toHaveLength(2);
});

test('the sentence that was said longest ago makes room', async () => {
  const { say, made } = voiceWith(300_000);
  for (const text of ['One.', 'Two.', 'One.', 'Three.', 'One.', 'Two.']) await say(text);
  expect(made).toEqual(['One.', 'Two.', 'Three.', 'Two.']);
});
