import { expect, test } from 'vitest';
import { talkAnswerIn } from '../../../src/assistant/first-talk/answers.ts';

function read(text, asking, lastNamed) {
  const answer = talkAnswerIn(text, { asking, lastNamed, assistant: 'Jarvis' });
  return answer?.kind === 'name' ? `${answer.who} ${answer.name}` : answer?.kind;
}

test.each([
  ['Sam', 'user Sam'],
  ['sam', 'user Sam'],
  ['Sam.', 'user Sam'],
  ["I'm Sam.", 'user Sam'],
  ['call me sam please', 'user Sam'],
  ['Um, you can just call me Sam, thanks.', 'user Sam'],
  ["Hi Jarvis, I'm Sam. Nice to meet you!", 'user Sam'],
  ['My name is Mary-Jane O’Brien.', "user Mary-Jane O'Brien"],
  ["It's Zoë", 'user Zoë'],
  ['Sam is fine', 'user Sam'],
  ['Dr. Okafor', 'user Dr. Okafor'],
  ['Will', 'user Will'],
  ['S-A-M', 'user Sam'],
  ['明子', 'user 明子'],
  ['Call yourself Friday', 'assistant Friday'],
  ['skip', 'skip'],
  ["I'd rather not say.", 'skip'],
  ['No thanks.', 'skip'],
  ['Hello Jarvis', 'ask again'],
  ['what time is it', undefined],
  ['List my Documents', undefined],
  ['List Documents', undefined],
  ['Who are you?', undefined],
  ["I'm not sure what you can do", undefined],
  ['call me a taxi', undefined],
  ['Weather', undefined],
  ['Hello', undefined],
  ['Stop', undefined],
  ['Wie spät ist es', undefined],
  ['12345', undefined],
  ['', undefined],
  ['a'.repeat(50_000), undefined],
])('asked for their name, the user says %#', (text, meaning) => {
  expect(read(text, 'user'), text.slice(0, 80)).toBe(meaning);
});

test.each([
  ['Friday', 'assistant Friday'],
  ['How about Friday?', 'assistant Friday'],
  ["Yes, I'll call you friday", 'assistant Friday'],
  ['Your name is Friday from now on.', 'assistant Friday'],
  ['Alexa is fine', 'assistant Alexa'],
  ['Jarvis is fine.', 'skip'],
  ['is fine.', 'skip'],
  ['Jarvis', 'skip'],
  ['Stay Jarvis.', 'skip'],
  ['No, keep it.', 'skip'],
  ["No, that's fine", 'skip'],
  ['I like Jarvis', 'skip'],
  ['No', 'skip'],
  ['Yes please', 'ask again'],
  ["No, it's Pam.", 'user Pam'],
  ["No, I'm Pam", 'user Pam'],
  ['I said Pam, not Sam', 'user Pam'],
  ["It's spelled P A M", 'user Pam'],
  ['Actually, call me Pam', 'user Pam'],
  ["That's not my name", 'ask again'],
  ['What is the weather on Friday?', undefined],
])("asked for the assistant's name, the user says %j", (text, meaning) => {
  expect(read(text, 'assistant', 'user')).toBe(meaning);
});

test('once the questions are over, only a correction is an answer', () => {
  expect(read('No, I said Frieda', undefined, 'assistant')).toBe('assistant Frieda');
  expect(read('Frieda', undefined, 'assistant')).toBeUndefined();
  expect(read('No, I said Frieda')).toBeUndefined();
});
