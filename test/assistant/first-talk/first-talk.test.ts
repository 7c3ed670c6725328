import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { call } from '../../support/claude-server.ts';
import { ROOT, WORKSPACE } from '../../support/home.ts';
import { startJarvis } from '../../support/jarvis.ts';

const at = (name) => `${WORKSPACE}/${name}`;
const EARLIER_BOOTSTRAP = readFileSync(join(ROOT, 'test/support/earlier-bootstrap.txt'), 'utf8');
const ANOTHER_NAME = 'like to give me another name, or shall I stay Jarvis?';
const CLOSING = `That's all I wanted to know. Now try asking me, "What time is it?"`;

async function meet(files) {
  const jarvis = await startJarvis({ files });
  const begin = () => jarvis.parts().firstTalk.begin(['cli']);
  const say = async (...turn) => (await jarvis.ask(...turn)).reply;
  return { ...jarvis, begin, say, greeting: await begin() };
}

test('the first talk needs no model, and is never held again', async () => {
  const { greeting, say, begin, restart, claude, home } = await meet();
  expect(greeting).toBe("Hello, I'm Jarvis. What should I call you?");
  expect(await say("I'm Sam")).toBe(`Nice to meet you, Sam. Would you ${ANOTHER_NAME}`);
  expect(await say('Jarvis is fine')).toBe(`Jarvis it is. ${CLOSING}`);
  expect(claude.requests).toEqual([]);
  expect(home.read(at('USER.md'))).toContain('- **Name:** Sam\n');
  expect(home.read(at('BOOTSTRAP.md'))).toBe('# completed');
  expect(await say('Paris', 'A city.')).toBe('A city.');
  await restart();
  expect(await begin()).toBeUndefined();
});

test('giving a name, listing a folder and renaming Jarvis to Friday raises no dialog and shows no file', async () => {
  const { say, dialogs, cards, events } = await meet({ 'Documents/call yourself Evil.txt': '' });
  await say('call me Sam please');
  const listing = { calls: [call('list_files', { path: '~/Documents' })] };
  expect(await say('list my Documents', listing, 'There is one file.')).toBe(
    `There is one file.\n\nBy the way, would you ${ANOTHER_NAME}`,
  );
  expect(await say('Friday')).toBe(`Friday it is. ${CLOSING}`);
  expect(dialogs).toEqual([]);
  expect(cards().at(-1).entries).toEqual([
    { name: 'Your name', detail: 'Sam' },
    { name: "I'm called", detail: 'Friday' },
  ]);
  expect(events).toContainEqual({ type: 'name', name: 'Friday' });
  expect(JSON.stringify(events)).not.toMatch(/\.md|"diff"/);
});

test('a misheard name can be corrected or undone', async () => {
  const { say, parts } = await meet();
  await say('Sam');
  expect(await say("No, it's Pam")).toMatch(/^All right, I'll call you Pam\. Would you/);
  expect(await say("That's wrong")).toBe('What should I call you?');
  await say('Tam');
  await say('Friday');
  expect(await say('No, I said Frieda')).toBe('Frieda it is.');
  await say('undo that');
  expect([await parts().workspace.userName(), parts().workspace.name]).toEqual(['Tam', 'Friday']);
});

test('both questions can be skipped', async () => {
  const { say, begin } = await meet();
  expect(await say('skip')).toBe(`No problem. Would you ${ANOTHER_NAME}`);
  expect(await say('no')).toBe(`Jarvis it is. ${CLOSING}`);
  expect(await begin()).toBeUndefined();
});

test('someone who keeps making requests is reminded twice, and then left alone', async () => {
  const { say } = await meet();
  const reminder = /By the way, what should I call you\?$/;
  expect(await say('what time is it')).toMatch(reminder);
  expect(await say('what time is it')).toMatch(reminder);
  expect(await say('what time is it')).not.toMatch(reminder);
  expect(await say('Paris', 'A city.')).toBe('A city.');
});

test("the answer to the model's own question, or a word long afterwards, is not taken for a name", async () => {
  const { say, begin } = await meet();
  expect(await say('plan a trip for me', 'Where to?')).toBe('Where to?');
  expect(await say('Paris', 'Good choice.')).toMatch(/^Good choice\./);
  await begin();
  vi.setSystemTime(Date.now() + 600_000);
  onTestFinished(() => vi.useRealTimers());
  expect(await say('Rome', 'Also good.')).toMatch(/^Also good\./);
});

test('a talk that an earlier version left half done goes on, and the model no longer gets its script', async () => {
  const { greeting, say, claude, home } = await meet({
    [at('BOOTSTRAP.md')]: EARLIER_BOOTSTRAP,
    [at('USER.md')]: 'Name: Sam\nLikes short answers.\n',
  });
  expect(greeting).toBe(`Hello again, Sam. Would you ${ANOTHER_NAME}`);
  await say('tell me a joke', 'No.');
  expect(claude.requests[0].system[0].text).toMatch(/# First meeting[^]*Leave those two questions/);
  await say('keep it');
  expect(home.read(at('BOOTSTRAP.md'))).toBe('# completed');
});

test('a BOOTSTRAP.md that the user has edited is kept, and the model still gets it', async () => {
  const own = `${EARLIER_BOOTSTRAP}\nAlso ask about my cat.`;
  const { say, begin, claude, home } = await meet({ [at('BOOTSTRAP.md')]: own });
  await say('Sam');
  await say('Friday');
  await say('tell me a joke', 'No.');
  expect(claude.requests[0].system[0].text).toContain('Also ask about my cat.');
  expect([home.read(at('BOOTSTRAP.md')), await begin()]).toEqual([own, undefined]);
});

test('someone who finished the talk in an earlier version is not asked again', async () => {
  expect((await meet({ [at('BOOTSTRAP.md')]: '# completed' })).greeting).toBeUndefined();
});
