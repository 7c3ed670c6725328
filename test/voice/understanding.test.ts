import { expect, test } from 'vitest';
import { talkAnswerIn } from '../../src/assistant/first-talk/answers.ts';
import { understand } from '../../src/voice/input/understanding.ts';

function hear(transcript, asking) {
  const route = async (text) =>
    talkAnswerIn(text, { asking, assistant: 'Jarvis' }) ? { to: 'first talk' } : { to: 'model' };
  const parts = { route, isAnswer: () => false, name: () => 'Jarvis' };
  return understand(transcript, { mode: 'request', woken: false }, parts);
}

test.each(['Jarvis.', 'Jarvis is fine.'])(
  'in the first talk, %j is an answer that keeps the name in it',
  async (text) => {
    expect(await hear(text, 'assistant')).toMatchObject({ text, route: { to: 'first talk' } });
  },
);

test('at any other time, the name alone is no request', async () => {
  expect((await hear('Jarvis.')).text).toBe('');
});
