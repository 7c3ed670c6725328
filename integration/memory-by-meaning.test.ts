import { expect, test } from 'vitest';
import { today } from '../src/services/memory/memory-files.ts';
import { call } from '../test/support/claude-server.ts';
import { WORKSPACE } from '../test/support/home.ts';
import { startJarvis } from '../test/support/jarvis.ts';

const at = (name) => `${WORKSPACE}/${name}`;
const OLD = at('memory/2024-02-03.md');
const RITUAL = '# First meeting';
const search = (query) => call('memory_search', { query });
const afresh = (text) => ({ text, newConversation: true });
const system = (claude) => claude.requests.at(-1).system[0].text;

test('search finds by meaning and by word, follows edits by hand, and rebuilds a ruined index', async () => {
  const { calls, home, restart } = await startJarvis({
    files: { [OLD]: '- My dentist is Dr Okafor.\n- Order code ZX-4471.\n' },
  });
  const best = async (query) => (await calls(search(query)))[0].text.split('\n')[0];
  expect(await best('who looks after my teeth')).toBe(
    '- My dentist is Dr Okafor. (memory/2024-02-03.md)',
  );
  expect(await best('"4471" OR (')).toContain('ZX-4471');

  home.write(OLD, '- My dentist is Dr Lindqvist.\n');
  expect((await calls(search('dentist')))[0].text).not.toContain('Okafor');

  await restart(() => home.write(home.places.index, 'ruined '.repeat(100)));
  expect(await best('who looks after my teeth')).toContain('Lindqvist');
});

test('what was said in another conversation is found, and recalled without a call', async () => {
  const { ask, calls, claude } = await startJarvis({
    files: { [OLD]: '- The boiler was serviced in October.\n' },
  });
  await ask('The dentist told me to come back in March.', 'Noted.');

  await ask(afresh('Write a note to the dentist.'), 'March.');

  expect(claude.lastText()).toContain(`come back in March. (the user said this on ${today()})`);
  expect(claude.lastText()).not.toContain('boiler');
  expect((await calls(search('dental appointment')))[0].text).toContain('come back in March');
});

test('a workspace from OpenClaw works as it is: no ritual, its files inlined, its notes found', async () => {
  const files = {
    [at('SOUL.md')]: 'Be a crab.',
    [at('IDENTITY.md')]: '- **Name:** Molty',
    [at('USER.md')]: '- name: Sam',
    [at('memory/2025-03-01-garden.md')]: '# Notes\n\nThe roses need pruning\nin late winter.\n',
  };
  const { calls, claude, home } = await startJarvis({ files });

  const [found] = await calls(call('memory_search', { query: 'cutting back the flowers' }));

  expect(found.text).toContain(
    'The roses need pruning in late winter. (memory/2025-03-01-garden.md)',
  );
  expect(system(claude)).toMatch(/Be a crab.*Molty.*Sam/s);
  expect(system(claude)).not.toContain(RITUAL);
  for (const [name, text] of Object.entries(files)) expect(home.read(name)).toBe(text);
});

test('a correction in wholly other words comes along wherever the old fact does', async () => {
  const { ask, calls, claude, home } = await startJarvis();
  const tell = (text) => ask(afresh(text), { calls: [call('remember', { text })] }, 'Noted.');
  await tell('Our broadband is with Virgin.');
  await tell('Our internet provider is Zen.');
  await tell('My sister has a Virgin Atlantic loyalty card.');
  expect(home.read(at('MEMORY.md'))).toMatch(/Virgin.*Zen.*sister/s);

  await ask(afresh('How do I complain to Virgin about the broadband?'), 'By phone.');

  const travels = /broadband is with Virgin.*provider is Zen\. \([^)]*newer/s;
  expect(claude.lastText()).toMatch(travels);
  expect((await calls(search('Virgin')))[0].text).toMatch(travels);
});
test('a word in a script that the embedder hardly knows is found first, and recalled, among many such notes', async () => {
  const others = Array.from({ length: 30 }, (_, n) => [
    `- 第${n}个会议安排在星期三下午。`,
    `- ประชุมครั้งที่ ${n} วันพุธ`,
  ]).flat();
  const notes = ['- 我对花生过敏，出门要带药。', '- แมวของฉันชื่อส้มโอ (Som-O, born 2019)', ...others];
  const { ask, calls, claude } = await startJarvis({ files: { [OLD]: notes.join('\n') } });
  const best = async (query) => (await calls(search(query)))[0].text.split('\n')[0];
  expect(await best('花生')).toContain('过敏');
  expect(await best('药')).toContain('过敏');
  expect(await best('แมว')).toContain('ส้มโอ');

  await ask(afresh('今天下午想做一道有花生的菜，你有什么建议？'), '不建议。');
  expect(claude.lastText()).toContain('我对花生过敏');
  await ask(afresh('แมวของฉันชื่ออะไร'), 'ส้มโอ');
  expect(claude.lastText()).toContain('ส้มโอ');
});
