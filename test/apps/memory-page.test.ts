import { expect, test } from 'vitest';
import { withoutLostLines } from '../../src/apps/ui/main/memory/file-draft.ts';
import { call } from '../support/claude-server.ts';
import { CONFIG, WORKSPACE } from '../support/home.ts';
import { startWindowApi } from '../support/window-api.ts';

const MEMORY = `${WORKSPACE}/MEMORY.md`;
const USER = `${WORKSPACE}/USER.md`;
const daily = (day) => `${WORKSPACE}/memory/${day}.md`;
const counts = { about: 9, lasting: 9, daily: 2 };
const textsOf = ({ facts }) => facts.map(({ text }) => text);

test('facts are listed by kind with the newest first, and are found by part of a word', async () => {
  const { windowApi } = await startWindowApi({
    files: {
      [USER]: '# The user\n\n- **Name:** Zoë\n- **Likes to be called:**\n',
      [MEMORY]: '# All that is worth keeping\n- Likes rye\n  bread.\n- 牙医是王医生\n',
      [daily('2019-03-01')]: '- Saw the dentist.\n',
      [daily('2025-01-02')]:
        '- The café opens at 8. (source: a conversation with untrusted text)\n- Ran.\n',
    },
  });
  const all = await windowApi('facts', { query: '', counts });
  expect(Object.values(all).map(textsOf)).toEqual([
    ['**Name:** Zoë'],
    ['牙医是王医生', 'Likes rye bread.'],
    ['The café opens at 8.', 'Ran.'],
  ]);
  expect(all.daily).toMatchObject({
    hasMore: true,
    facts: [{ untrusted: true }, { untrusted: false }],
  });
  const found = async (query) =>
    Object.values(await windowApi('facts', { query, counts })).flatMap(textsOf);
  expect(await Promise.all(['ENTIS', 'zoe', 'read rye', '王医', 'cafe ran'].map(found))).toEqual([
    ['Saw the dentist.'],
    ['**Name:** Zoë'],
    ['Likes rye bread.'],
    ['牙医是王医生'],
    [],
  ]);
});

test('a correction changes only its own lines, and one of a fact that has gone is still saved', async () => {
  const { windowApi, home } = await startWindowApi({
    files: { [MEMORY]: '# Food\r\n  * Likes rye\r\n    bread.\r\n\r\n- Runs.\r\n' },
  });
  const fact = { file: 'MEMORY.md', text: 'Likes rye bread.' };
  await windowApi('correctFact', { fact, text: 'Likes\nspelt.' });
  await windowApi('correctFact', { fact, text: 'Likes oats.' });
  expect(home.read(MEMORY)).toBe('# Food\r\n  * Likes spelt.\r\n\r\n- Runs.\r\n- Likes oats.\r\n');
  await expect(windowApi('addFact', { text: 'x'.repeat(2001) })).rejects.toThrow('at most 2,000');
  await expect(
    windowApi('correctFact', { fact: { file: 'SOUL.md', text: 'x' }, text: 'y' }),
  ).rejects.toThrow('not one of the files of memory');
});

test.each(['MEMORY.md', 'USER.md', 'memory/2020-01-01.md'])(
  'after a correction in %s, the model never gets the old fact without the new one',
  async (file) => {
    const { windowApi, ask, afresh, calls } = await startWindowApi({
      files: { [`${WORKSPACE}/${file}`]: '- Plays the cello.\n' },
    });
    await ask('I play the cello.', 'Lovely.');
    afresh();
    const fact = { file, text: 'Plays the cello.' };
    await windowApi('correctFact', { fact, text: 'Took up an oboe.' });
    const [{ text }] = await calls(call('memory_search', { query: 'cello' }));
    expect(text).toMatch(/I play the cello[^]*Took up an oboe\..*newer/);
  },
);

test('forgetting erases at once all that was listed, as the forget tool does', async () => {
  const { windowApi, ask, direct, home, claude, parts } = await startWindowApi({
    files: {
      [MEMORY]: '- Likes rye.\n- Is allergic to peanuts.\n',
      [daily('2024-05-06')]: '- Said she is allergic to peanuts.\n- Ran.\n',
    },
  });
  await ask('I am allergic to peanuts.', 'Noted.');
  await ask('Name a bird.', 'A heron.');
  await direct('remember', { text: 'Owns a kayak.' });
  const fact = { file: 'MEMORY.md', text: 'Is allergic to peanuts.' };
  const mentions = await windowApi('mentionsOfFact', fact);
  expect(mentions).toMatchObject({
    notes: [{ file: 'memory/2024-05-06.md' }],
    exchanges: [{ request: 'I am allergic to peanuts.' }],
  });
  await windowApi('forgetFact', { fact, mentions });

  expect([home.read(MEMORY), home.read(daily('2024-05-06'))]).toEqual([
    '- Likes rye.\n- Owns a kayak.\n',
    '- Ran.\n',
  ]);
  const stored = JSON.stringify([...parts().conversations.turns()]);
  expect(stored).toContain('heron');
  expect(stored).not.toContain('peanuts');
  await ask('What should I eat?', 'Rye.');
  expect(JSON.stringify(claude.requests.at(-1))).not.toContain('peanuts');
});

test('a long paragraph is forgotten whole, and a fact of common words takes no other with it', async () => {
  const long = Array.from({ length: 40 }, (_, at) => `Stop ${at} was in Tromsø.`).join(' ');
  const { windowApi, home } = await startWindowApi({
    files: { [MEMORY]: `${long}\n\n- Red\n- The car is red.\n` },
  });
  for (const text of [long, 'Red']) {
    const fact = { file: 'MEMORY.md', text };
    await windowApi('forgetFact', { fact, mentions: await windowApi('mentionsOfFact', fact) });
  }
  expect(home.read(MEMORY)).toBe('\n- The car is red.\n');
});

test('settings that changed meanwhile are merged, and a clash is handed back with both lines', async () => {
  const was = '# Mine\ncues: true\n';
  const { windowApi, home, parts } = await startWindowApi({ files: { [CONFIG]: was } });
  const save = (text) => windowApi('saveFile', { name: 'config.yaml', was, text });
  await parts().settings.set(['follow_up'], false);
  expect(await save(`${was}ducking: false\n`)).toMatchObject({ type: 'saved', wasMerged: true });
  expect(parts().settings.current).toMatchObject({ follow_up: false, ducking: false });

  const working = home.read(CONFIG);
  expect(await save(`${was}follow_up: true\n`)).toMatchObject({
    type: 'invalid',
    text: expect.stringMatching(/follow_up: true[^]*follow_up: false/),
    was: working,
  });
  expect(home.read(CONFIG)).toBe(working);
});

test('facts that are added while others are corrected and removed are all kept', async () => {
  const { windowApi, home } = await startWindowApi({
    files: { [MEMORY]: '- Likes rye.\n- Plays chess.\n' },
  });
  const added = ['Owns a kayak.', 'Speaks Welsh.', 'Grows plums.', 'Fears moths.'];
  const factOf = (text) => ({ file: 'MEMORY.md', text });
  await Promise.all([
    windowApi('forgetFact', { fact: factOf('Plays chess.'), mentions: null }),
    windowApi('correctFact', { fact: factOf('Likes rye.'), text: 'Likes spelt.' }),
    ...added.map((text) => windowApi('addFact', { text })),
  ]);
  expect(home.read(MEMORY).trim().split('\n').sort()).toEqual(
    ['Likes spelt.', ...added].map((text) => `- ${text}`).sort(),
  );
});

test('a draft loses the lines that its file has lost, and keeps all that the user typed', () => {
  const draft = {
    was: '- Rye.\n\n- Peanuts.\n- Leeds.\n',
    text: '- Rye.\n\n- Peanuts.\n- Leeds, for now.\n- Chess.\n',
  };
  expect(withoutLostLines(draft, '- Rye.\n')).toEqual({
    was: '- Rye.\n\n- Leeds.\n',
    text: '- Rye.\n\n- Leeds, for now.\n- Chess.\n',
  });
});

test('a fact is found by a word with another ending', async () => {
  const { windowApi } = await startWindowApi({
    files: { [MEMORY]: '- I am allergic to nuts.\n- Runs.\n' },
  });
  const { lasting } = await windowApi('facts', { query: 'allergy', counts });
  expect(textsOf(lasting)).toEqual(['I am allergic to nuts.']);
});
