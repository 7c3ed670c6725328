import { expect, test } from 'vitest';
import declaration from '../../skills/conversation/declaration.ts';
import { LastReply } from '../../src/assistant/last-reply.ts';
import { call } from '../support/claude-server.ts';
import { CONFIG } from '../support/home.ts';
import { startJarvis } from '../support/jarvis.ts';

test('"say that again" repeats the last reply, also after a restart', async () => {
  const { ask, restart, claude } = await startJarvis();
  expect((await ask('Say that again')).reply).toMatch(/haven't said anything/);
  await ask('Name a bird', 'A heron.');
  await restart();
  expect(await ask('Say that again')).toMatchObject({ route: 'instant', reply: 'A heron.' });
  expect(claude.requests).toHaveLength(1);
});

test('a repeated reply stays untrusted', async () => {
  const { ask, parts } = await startJarvis();
  await ask({ text: 'Sum this up', attachment: 'A letter.' }, 'It is a letter.');
  const { turn, reply } = await ask('Say that again');
  expect([reply, parts().conversations.wasTrusted(turn)]).toEqual(['It is a letter.', false]);
});

test("a job's announcement is the last reply until there is a newer answer", () => {
  let answer = { text: 'Started.' };
  const lastReply = new LastReply({ lastAnswer: () => answer });
  const announcement = { text: 'Your job is done.', untrusted: true, private: false };
  lastReply.announced(announcement);
  expect(lastReply.get()).toBe(announcement);
  answer = { text: 'It is noon.' };
  expect(lastReply.get()).toBe(answer);
});

test('the speed of speech lasts, keeps within its limits, and can be undone', async () => {
  const files = { [CONFIG]: '# Mine\ntext_to_speech:\n  speed: 0.6\n' };
  const { direct, ask, restart, parts, home } = await startJarvis({ files });
  const speed = () => parts().settings.current.text_to_speech.speed;
  expect(await direct('set_speech_speed', { speed: 'slower' })).toBe("I'll speak more slowly.");
  expect(await direct('set_speech_speed', { speed: 'slower' })).toBe(
    'This is as slow as I can speak.',
  );
  expect(home.read(CONFIG)).toBe('# Mine\ntext_to_speech:\n  speed: 0.5\n');
  await direct('set_speech_speed', { speed: 'normal' });
  await restart();
  await ask('Undo that');
  expect(speed()).toBe(0.5);
});

test('a voice that has no speed says so', async () => {
  const files = { [CONFIG]: 'text_to_speech: {provider: wyoming, url: "tcp://127.0.0.1:1"}' };
  const { direct } = await startJarvis({ files });
  expect(await direct('set_speech_speed', { speed: 'faster' })).toMatch(
    /speed can only be changed there/,
  );
});

test.each([
  ['the command', ['New conversation']],
  [
    'the model',
    [
      'Wipe the slate',
      { calls: [call('call_tool', { name: 'start_new_conversation', input: {} })] },
      'Wiped.',
    ],
  ],
])('a new conversation that %s starts holds nothing of the old one', async (_, request) => {
  const { ask, claude } = await startJarvis();
  await ask('Name a bird', 'A heron.');
  expect((await ask(...request)).tools).toMatchObject([{ status: 'ok' }]);
  await ask('Hello', 'Hi.');
  const { messages } = claude.requests.at(-1);
  expect(messages).toHaveLength(1);
  expect(JSON.stringify(messages)).not.toMatch(/heron|new conversation|wipe/i);
});

test('"new conversation" lets the turn that is running finish', async () => {
  const { ask, assistant, claude, events } = await startJarvis();
  claude.add('A heron.');
  const turn = assistant().ask({ text: 'Name a bird' }, 'cli');
  await ask('New conversation');
  expect(events).toContainEqual(
    expect.objectContaining({ type: 'turn_finished', turn, outcome: 'done' }),
  );
  await ask('Hello', 'Hi.');
  expect(claude.requests.at(-1).messages).toHaveLength(1);
});

test('"what can you do" says a few examples and shows them all', async () => {
  const { ask, cards } = await startJarvis();
  const { reply } = await ask('What can you do?');
  expect(reply.match(/"[^"]+"/g)).toHaveLength(3);
  expect(cards().at(-1).entries).toContainEqual({
    name: 'Weather',
    detail: '"Will it rain tomorrow?"',
  });
});

test('a greeting with "again" in it doesn’t ask for the last reply', () => {
  const { read } = declaration.intents['speech.repeat'].learned;
  for (const words of ['again you', 'hello again you', 'good morning again'])
    expect(read({ words })).toBeUndefined();
  for (const words of ['come again', 'again please']) expect(read({ words })).toEqual({});
});
