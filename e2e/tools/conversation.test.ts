import { expect } from 'vitest';
import { call } from '../../test/support/claude-server.ts';
import { CONFIG } from '../../test/support/home.ts';
import { startProduct } from '../support/product.ts';
import { noteActivity, toolTest } from '../support/tool-test.ts';

toolTest(
  ['repeat_reply', 'start_new_conversation'],
  'the last reply is repeated until a new conversation starts',
  async () => {
    const { jarvis, claude, home } = await startProduct();
    claude.add('A heron.');
    await jarvis('ask', 'Name a bird');
    expect(await jarvis('ask', 'Say that again')).toContain('A heron.');
    await jarvis('ask', 'New conversation');
    expect(await jarvis('ask', 'Say that again')).toContain("I haven't said anything");
    await noteActivity(home);
  },
);

toolTest(['set_speech_speed'], 'a slower speed is saved in the settings', async () => {
  const { jarvis, claude, home } = await startProduct();
  const input = { name: 'set_speech_speed', input: { speed: 'slower' } };
  claude.add({ calls: [call('call_tool', input)] }, 'Done.');
  await jarvis('ask', 'Go ahead.');
  expect(home.read(CONFIG)).toContain('speed: 0.85');
  await noteActivity(home);
});

toolTest(['list_abilities'], '"what can you do" is answered with no model', async () => {
  const { jarvis, claude, home } = await startProduct();
  expect(await jarvis('ask', 'What can you do?')).toContain('You can say things like');
  expect(claude.requests).toEqual([]);
  await noteActivity(home);
});
