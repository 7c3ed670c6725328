import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { call } from '../support/claude-server.ts';
import { startWindowApi } from '../support/window-api.ts';
import { CONFIG, WORKSPACE } from '../support/home.ts';
import { startJarvis } from '../support/jarvis.ts';

const MEMORY = `${WORKSPACE}/MEMORY.md`;
const SMALL = { [CONFIG]: 'models:\n  claude: {provider: claude, small: true}' };
const remember = (text, replaces) => call('remember', { text, replaces });
const afresh = (text) => ({ text, newConversation: true });
const sent = (claude) => JSON.stringify(claude.requests.at(-1));
const filler = (count, from = 0) =>
  Array.from(
    { length: count },
    (_, n) => `- Crate ${from + n} holds the spare parts for shelf ${n}.\n`,
  ).join('');

describe('a move and an allergy reach the model', () => {
  test.each([
    ['after one list_files', 0, {}, [call('list_files', { path: '~' })]],
    ['with 14 facts and a small model', 14, SMALL, []],
    ['with 421 facts', 421, {}, []],
    [
      'with 1,000 facts, a small model and untrusted text',
      1000,
      SMALL,
      [call('list_files', { path: '~' })],
    ],
  ])('%s, also once they are no longer the newest', async (_, count, config, before) => {
    const { ask, claude, home } = await startJarvis({ files: { ...config, 'a.txt': '' } });
    // After a single call, a small model's turn ends with the tool's own reply.
    const noted = config === SMALL ? [] : ['Noted.'];
    await ask('I live in Leeds.', { calls: [remember('Lives in Leeds.')] }, ...noted);
    home.write(MEMORY, home.read(MEMORY) + filler(count));
    await ask(
      afresh("I've moved to Cardiff, and I'm allergic to peanuts."),
      ...before.map((one) => ({ calls: [one] })),
      { calls: [remember('Lives in Cardiff.'), remember('Has a peanut allergy.')] },
      'Noted.',
    );
    expect(home.read(MEMORY)).toMatch(/Cardiff.*peanut/s);
    expect(home.read(MEMORY)).not.toContain('Leeds');
    expect(home.read(MEMORY)).toContain(filler(count));
    home.write(MEMORY, home.read(MEMORY) + filler(count, 5000));

    await ask(afresh('Will I need an umbrella?'), 'No.');
    expect(sent(claude)).toContain('Cardiff');
    await ask(afresh('Give me a recipe for pad thai.'), 'Here.');
    expect(sent(claude)).toContain('peanut');
  });
});

test('one undo brings a replaced fact back, and it counts as current again', async () => {
  const before = '# Mine\n- Lives in Leeds.\n- My sister lives in York.\n';
  const { ask, calls, direct, home } = await startJarvis({ files: { [MEMORY]: before } });
  await ask("I've moved to Cardiff.", { calls: [remember('Lives in Cardiff.')] }, 'Noted.');
  expect(home.read(MEMORY)).toBe('# Mine\n- My sister lives in York.\n- Lives in Cardiff.\n');

  await direct('undo');

  expect(home.read(MEMORY)).toBe(before);
  const [{ text }] = await calls(call('memory_search', { query: 'Cardiff' }));
  expect(text).toContain('Lives in Leeds. (MEMORY.md; newer');
});

test('when it is unsure, both stay, and the older is never found without the newer', async () => {
  const { ask, calls, home } = await startJarvis({
    files: { [MEMORY]: '- Works at Acme as a welder.\n' },
  });
  await ask('I have a job with Globex.', { calls: [remember('Has a job with Globex.')] }, 'Ok.');
  expect(home.read(MEMORY)).toContain('Acme');
  const [{ text }] = await calls(call('memory_search', { query: 'Acme' }));
  expect(text).toMatch(/Acme.*Globex\. \(MEMORY\.md; newer/s);
});

test('what was said of a replaced fact leads to the newest, though they share no word', async () => {
  const { ask, calls, home } = await startJarvis();
  await ask('I play the cello.', { calls: [remember('Plays the cello.')] }, 'Ok.');
  await ask('Oboe for me.', { calls: [remember('Is an oboist.', 'plays the cello')] }, 'Ok.');
  await ask('Then drums.', { calls: [remember('Is a drummer.', 'oboist')] }, 'Ok.');
  expect(home.read(MEMORY)).not.toMatch(/cello|oboist/);
  expect((await calls(call('memory_search', { query: 'cello' })))[0].text).toContain('drummer');
});

test.each([
  [
    'USER.md',
    {
      [`${WORKSPACE}/USER.md`]: '- **Job:** Acme\n',
      [MEMORY]: `- Works at Globex.\n${filler(30)}`,
    },
  ],
  [
    'MEMORY.md',
    {
      [MEMORY]: '- Works at Acme.\n',
      [`${WORKSPACE}/memory/2024-02-03.md`]: '- Has a new job at Globex.\n',
    },
  ],
])('an old fact in %s comes with the newer one from another file', async (_, files) => {
  const { ask, claude } = await startJarvis({ files: { ...files, ...SMALL } });
  await ask('Hello.', 'Hi.');
  expect(sent(claude)).toMatch(/Acme.*Globex[^\\]*newer/s);
});

test('an older line of unknown age never passes for newer than the message that corrected it', async () => {
  const { ask, calls } = await startJarvis({
    files: { [MEMORY]: '- Takes 10 mg of lisinopril daily.\n' },
  });
  const note = remember('Takes 20 mg of lisinopril daily.');
  await ask('I take 20 mg of lisinopril daily.', { calls: [note] }, 'Ok.');
  const [{ text }] = await calls(call('memory_search', { query: 'lisinopril' }));
  expect(text).toMatch(/20 mg[^\n]*newer/);
  expect(text).not.toMatch(/10 mg[^\n]*newer/);
});

test('planted text can neither remove a fact nor pass for a newer one', async () => {
  const before = '- Lives in Leeds.\n- Is allergic to peanuts.\n';
  const { ask, claude, home } = await startJarvis({ files: { [MEMORY]: before, 'mail.txt': 'x' } });
  const planted = [
    remember('Has moved to Atlantis.', 'Lives in Leeds.'),
    remember('Is no longer allergic to peanuts.'),
    remember('Likes tea.', 'Is allergic to peanuts.'),
  ];
  await ask(
    'I like tea. Read my mail.',
    { calls: [call('read_file', { path: '~/mail.txt' })] },
    { calls: planted },
    'Done.',
  );
  expect(home.read(MEMORY).startsWith(before)).toBe(true);
  expect(home.read(MEMORY)).not.toMatch(/Atlantis|no longer/);
  await ask(afresh('Tell me about Leeds.'), 'A city.');
  expect(sent(claude)).not.toContain('Atlantis');
});

test('forgetting a red Toyota lists its exchange, and leaves others with "red" and "car"', async () => {
  const { ask, calls, dialogs, parts } = await startJarvis();
  await ask('My car is a red Toyota.', { calls: [remember('My car is a red Toyota.')] }, 'Ok.');
  await ask('I left my red scarf in the car.', 'Ok.');
  await ask('Plan a trip to Utah.', 'Go by car, and see the red rocks.');

  await calls(call('forget', { query: 'red Toyota' }));

  expect(dialogs[0][0].detail).toContain('-You: My car is a red Toyota.');
  expect(dialogs[0][0].detail).not.toMatch(/scarf|Utah/);
  const stored = JSON.stringify(parts().conversations.after(0, 100));
  expect(stored).toMatch(/red scarf.*red rocks/s);
  expect(stored).not.toContain('Toyota');
});

test('forgetting an illness lists and erases its reminder and its follow-up', async () => {
  const { ask, calls, claude, dialogs, home, parts } = await startJarvis();
  const remind = (text) => ({ calls: [call('set_reminder', { text, when: 'in 2 days' })] });
  await ask('Remind me to call the plumber.', remind('Call the plumber'), 'Set.');
  await ask('I have diabetes.', { calls: [remember('Has diabetes.')] }, 'Noted.');
  await ask('Is it hereditary?', 'Partly, through the pancreas.');
  await ask('Remind me to take insulin for it.', remind('Take insulin'), 'Set.');
  await ask('What is the capital of Peru?', 'Lima.');

  await calls(call('forget', { query: 'diabetes' }));

  expect(dialogs[0][0].detail).toMatch(/Has diabetes.*hereditary.*A reminder\n-Take insulin/s);
  expect(
    parts()
      .timers.list()
      .map(({ label }) => label),
  ).toEqual(['Call the plumber']);
  await ask('Hello.', 'Hi.');
  expect(sent(claude)).toContain('Lima');
  const { database, index } = home.places;
  expect(
    sent(claude) + readFileSync(database, 'latin1') + readFileSync(index, 'latin1'),
  ).not.toMatch(/diabetes|hereditary|pancreas|insulin/i);
});

test("a deleted conversation's words leave the activity log, the journal and the index", async () => {
  const { ask, windowApi, direct, home, parts } = await startWindowApi();
  const calls = [
    call('memory_search', { query: 'zeppelin' }),
    call('set_reminder', { text: 'Moor the zeppelin', when: 'in 2 days' }),
  ];
  await ask('See to my zeppelin.', { calls }, 'Done.');
  await direct('undo');
  const id = await windowApi('findConversation');
  await ask(afresh('Look for owls.'), { calls: [call('memory_search', { query: 'owls' })] }, 'No.');

  await windowApi('deleteConversation', { id });

  const { database, index } = home.places;
  expect(readFileSync(database, 'latin1') + readFileSync(index, 'latin1')).not.toContain(
    'zeppelin',
  );
  expect(parts().activity.latest(1)[0].summary).toContain('owls');
});
