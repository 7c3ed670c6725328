import { expect, test } from 'vitest';
import { expectsAnswer } from '../../../src/assistant/routing/answers.ts';
import { choiceIn } from '../../../src/assistant/routing/choices.ts';
import { call } from '../../support/claude-server.ts';
import { WORKSPACE } from '../../support/home.ts';
import { startJarvis } from '../../support/jarvis.ts';

const LABELS = [
  'alarm for tomorrow at 7:00 AM',
  'alarm for tomorrow at 7:30 PM',
  'reminder "pay the gas bill" for today at 1:00 PM',
  'reminder "pay the water bill" for Friday 5 March at 9:00 AM',
  'milk chocolate',
];

test.each([
  ['the water one', 3],
  ['Water', 3],
  ['the gas bill', 2],
  ['cancel the gas bill one', 2],
  ["the 7 o'clock one", 0],
  ['7 a.m', 0],
  ['seven in the morning', 0],
  ['the seven thirty one', 1],
  ['the one at half past seven', 1],
  ['one pm', 2],
  ['the one on Friday', 3],
  ['the second one', 1],
  ['number three', 2],
  ['the last one', 4],
  ['both', 'all'],
  ['all of them', 'all'],
  ['cancel them all', 'all'],
  ['the bill', 'unclear'],
  ['yes', 'unclear'],
  ['the blue one', 'unclear'],
  ['chocolate milk', undefined],
  ['not the gas bill', undefined],
  ['all but the gas bill', undefined],
  ['what alarms do I have', undefined],
])('the answer "%s" chooses %s', (answer, chosen) => {
  const choices = LABELS.map((label, at) => ({ label, input: { at } }));
  choices.push({ label: 'all', input: { at: 'all' }, isAll: true });
  const choice = choiceIn(answer, { request: 'Cancel it', choices });
  expect(choice?.input?.at ?? choice).toBe(chosen);
});

test.each([
  ['Which room?', true],
  ['Shall I delete it, or do something else?', true],
  ['Done. Anything else?', false],
  ['Is there anything else I can help you with?', false],
  ['Hello! How can I help?', false],
])('that "%s" expects an answer is %s', (reply, expected) => {
  expect(expectsAnswer(reply)).toBe(expected);
});

test("a tool's question is no failure, and its answer finishes the command with no model, also after a restart", async () => {
  const { ask, direct, restart, claude } = await startJarvis();
  for (const text of ['pay the gas bill', 'pay the water bill'])
    await direct('set_reminder', { text, when: 'tomorrow at noon' });
  const cancel = { text: 'cancel it', call: { name: 'cancel_reminder', input: { name: 'bill' } } };
  expect(await ask(cancel)).toMatchObject({
    outcome: 'done',
    reply: expect.stringMatching(/^Which one/),
  });
  await restart();
  expect((await ask('the bill')).reply).toMatch(/^Please choose just one\. Which one/);
  expect((await ask('the water one')).reply).toMatch(/^Cancelled the reminder "pay the water/);
  expect(await direct('move_reminder', { name: 'rent', to: '3 pm' })).toMatch(/Do you mean .*gas/);
  expect((await ask('yes')).reply).toMatch(/^Moved .*gas.* 3:00 PM/);

  for (const name of ['pasta', 'rice']) await direct('start_timer', { name, duration: '1 hour' });
  await ask('pause the timer');
  expect((await ask('the pasta one')).reply).toMatch(/^Paused/);
  await ask('cancel the timer');
  expect((await ask('both')).reply).toBe('Cancelled 2 timers.');
  expect(claude.requests).toEqual([]);
});

test('a list asks which item is meant, and a model gets the same question as an error', async () => {
  const files = { [`${WORKSPACE}/lists/shopping.md`]: '- oat milk\n- milk chocolate\n- jam\n' };
  const { ask, direct, calls } = await startJarvis({ files });
  const question = 'Which one: oat milk or milk chocolate?';
  expect(await calls(call('remove_from_list', { items: 'milk' }))).toEqual([
    { status: 'error', text: expect.stringContaining(question) },
  ]);
  expect(await direct('remove_from_list', { items: ['milk', 'jam'] })).toBe(question);
  expect((await ask('oat milk')).reply).toBe('Took oat milk and jam off your shopping list.');
});

test('a question that was waved off is closed for the model too', async () => {
  const { ask, direct, claude } = await startJarvis();
  for (const name of ['pasta', 'rice']) await direct('start_timer', { name, duration: '1 hour' });
  await ask('cancel the timer');
  await ask('never mind');
  await ask('the pasta one', 'Which dish?');
  expect(JSON.stringify(claude.requests.at(-1).messages)).toMatch(/Which one.*never mind.*dropped/);
});

test('on a locked screen, a question names no reminder', async () => {
  const { direct, parts } = await startJarvis();
  for (const text of ['gas', 'water']) await direct('set_reminder', { text, when: 'in an hour' });
  parts().desktop.lock.state = async () => 'locked';
  expect(await direct('cancel_reminder')).toBe('The screen is locked. Unlock it first.');
});
