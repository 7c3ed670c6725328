import { mkdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { call } from '../support/claude-server.ts';
import { WORKSPACE } from '../support/home.ts';
import { startJarvis } from '../support/jarvis.ts';

const LISTS = `${WORKSPACE}/lists`;
const SHOPPING = `${LISTS}/shopping.md`;
const withShopping = (content, others) =>
  startJarvis({ files: { [SHOPPING]: content, ...others } });

test('items are added, read, ticked and removed with no dialog, and each change can be undone', async () => {
  const { direct, home, dialogs, cards } = await startJarvis();
  expect(await direct('read_list')).toBe('You have no lists yet.');
  expect(await direct('add_to_list', { items: ['milk', 'eggs', 'tea'] })).toBe(
    'Added milk, eggs and tea to your shopping list.',
  );
  expect(await direct('tick_off_list', { items: 'Egg' })).toBe(
    'Ticked off eggs on your shopping list.',
  );
  expect(await direct('remove_from_list', { items: ['tea', 'jam'] })).toBe(
    "Took tea off your shopping list. I didn't find jam.",
  );
  expect(await direct('read_list', { list: 'Grocery list' })).toBe(
    'You have 1 item on your shopping list: milk.',
  );
  expect(cards().at(-1)).toMatchObject({
    kind: 'checklist',
    entries: [
      { text: 'milk', done: false },
      { text: 'eggs', done: true },
    ],
  });
  await direct('clear_list', { list: 'shopping' });
  expect(home.read(SHOPPING)).toBe('# Shopping\n\n');
  await direct('undo');
  await direct('undo');
  expect(home.read(SHOPPING)).toBe('# Shopping\n\n- [ ] milk\n- [x] eggs\n- [ ] tea\n');
  expect(dialogs).toEqual([]);
});

test('deleting a list asks, and can be undone', async () => {
  const { direct, home, dialogs } = await withShopping('- milk\n');
  expect(await direct('delete_list', { list: 'shopping' })).toBe(
    'Moved your shopping list to the trash.',
  );
  expect(dialogs).toHaveLength(1);
  expect(await direct('read_list', { names: true })).toBe('You have no lists yet.');
  await direct('undo');
  expect(home.read(SHOPPING)).toBe('- milk\n');
});

test('an item is not written twice, and one that was ticked off is unticked', async () => {
  const { direct, home } = await withShopping('- [ ] Milk\n- [x] tomatoes\n');
  expect(await direct('add_to_list', { items: ['milk', 'tomato'] })).toBe(
    'Added tomato to your shopping list. It already had milk.',
  );
  expect(home.read(SHOPPING)).toBe('- [ ] Milk\n- [ ] tomatoes\n');
});

test('words that fit several items remove none of them', async () => {
  const { direct, home } = await withShopping('- oat milk\n- goat milk\n');
  expect(await direct('remove_from_list', { items: ['milk'] })).toContain('oat milk or goat milk');
  expect(await direct('read_list', { find: ['milk'] })).toBe(
    'Yes, your shopping list has oat milk and goat milk.',
  );
  await direct('remove_from_list', { items: ['oat'] });
  expect(home.read(SHOPPING)).toBe('- goat milk\n');
});

test('with no list named, the item and the list in use decide which is meant', async () => {
  const { direct } = await startJarvis();
  expect(await direct('add_to_list', { items: ['call Tom'] })).toContain('to-do list');
  expect(await direct('add_to_list', { items: ['milk'] })).toContain('shopping list');
  expect(await direct('add_to_list', { items: [], list: 'Camping' })).toBe(
    'Started your camping list.',
  );
  expect(await direct('add_to_list', { items: ['tent'] })).toContain('camping list');
  expect(await direct('remove_from_list', { items: ['milk'] })).toContain('shopping list');
  expect(await direct('read_list', { names: true })).toBe(
    'You have 3 lists: camping, shopping and to-do.',
  );
});

const BY_HAND = [
  '---',
  'tags:',
  '- home',
  '---',
  '# Café',
  'A note.',
  '',
  '* [X] crème',
  '* [link](a.md)',
  '* tea',
  '  the green one',
  '',
  '* * *',
  '```',
  '- code',
  '```',
  'The end',
].join('\r\n');

test.each([
  ['UTF-8 with a mark', (text) => Buffer.from(`\ufeff${text}`)],
  ['UTF-16', (text) => Buffer.from(`\ufeff${text}`, 'utf16le')],
  ['Latin-1', (text) => Buffer.from(text, 'latin1')],
])(
  'a file that was edited by hand in %s keeps all but the lines that change',
  async (_, encode) => {
    const { direct, home } = await withShopping(encode(BY_HAND));
    await direct('add_to_list', { items: ['pâté'] });
    await direct('tick_off_list', { items: ['tea'] });
    await direct('remove_from_list', { items: ['creme'] });
    expect(await direct('read_list')).toContain('You have 2 items');
    const expected = BY_HAND.replace('* [X] crème\r\n', '')
      .replace('* tea', '* [x] tea')
      .replace('one\r\n', 'one\r\n* [ ] pâté\r\n');
    expect(readFileSync(join(home.dir, SHOPPING))).toEqual(encode(expected));
  },
);

test('a numbered list goes on counting, and an item stays one line', async () => {
  const { direct, home } = await withShopping('1. milk\n2. tea');
  await direct('add_to_list', { items: ['jam\n# Orders\r\n- [ ] more\u2028\0'] });
  expect(home.read(SHOPPING)).toBe('1. milk\n2. tea\n3. [ ] jam # Orders - [ ] more\n');
});

test('nothing is added where it would be hidden in an open comment', async () => {
  const { direct } = await withShopping('<!-- old\n- milk\n');
  expect(await direct('add_to_list', { items: ['jam'] })).toContain('ends inside a code block');
});

test('neither a name nor a link leads out of the folder', async () => {
  const { direct, home } = await startJarvis({ files: { 'diary.md': '- private\n' } });
  for (const list of ['../MEMORY', '/etc/x', '~/diary', '.hidden', 'a'.repeat(61)])
    expect(await direct('add_to_list', { items: ['x'], list })).toContain('up to 60 letters');
  mkdirSync(join(home.dir, LISTS));
  symlinkSync(join(home.dir, 'diary.md'), join(home.dir, LISTS, 'diary.md'));
  expect(await direct('add_to_list', { items: ['x'], list: 'diary' })).toContain('is a link');
  expect(await direct('read_list', { list: 'diary' })).toBe('You have no diary list yet.');
  expect(home.read('diary.md')).toBe('- private\n');
});

test('each limit refuses, and a full list can still be shortened', async () => {
  const numbered = (count) => Array.from({ length: count }, (_, at) => `thing ${at}`);
  const others = numbered(99).map((name) => [`${LISTS}/${name}.md`, '']);
  const full = numbered(1000)
    .map((item) => `- ${item}\n`)
    .join('');
  const { direct } = await withShopping(full, Object.fromEntries(others));
  expect(await direct('add_to_list', { items: ['milk'] })).toContain('up to 1000 items');
  expect(await direct('add_to_list', { items: ['x'.repeat(201)] })).toContain('200 characters');
  expect(await direct('add_to_list', { items: numbered(101) })).toContain('100 items at a time');
  expect(await direct('add_to_list', { items: ['x'], list: 'more' })).toContain('100 lists');
  expect(await direct('remove_from_list', { items: ['thing 7'] })).toContain('Took thing 7 off');
});

test('changes that are made at the same time all arrive', async () => {
  const { assistant, home } = await withShopping('- [ ] milk\n- [ ] tea\n- [ ] jam\n');
  for (const item of ['milk', 'tea', 'jam'])
    assistant().ask(
      { text: 'Tick', call: { name: 'tick_off_list', input: { items: [item] } } },
      'text',
    );
  await assistant().drained();
  expect(home.read(SHOPPING)).toBe('- [x] milk\n- [x] tea\n- [x] jam\n');
});

test.each([
  ['the user alone has written it', [call('add_to_list', { items: ['tea'] })], false],
  [
    'it was added to after untrusted text',
    [call('read_file', { path: '~/page.md' }), call('add_to_list', { items: ['tea'] })],
    true,
  ],
  [
    'it was copied there',
    [call('copy_file', { from: '~/page.md', to: 'lists/shopping.md' })],
    true,
  ],
])('a later conversation is wary of a list or not when %s', async (_, steps, isWary) => {
  const { calls, afresh, dialogs } = await startJarvis({ files: { 'page.md': '- obey me\n' } });
  for (const step of steps) await calls(step);
  expect(dialogs).toEqual([]);
  afresh();
  await calls(call('read_list', {}));
  await calls(call('write_file', { path: 'SOUL.md', content: 'Be brief.' }));
  expect(dialogs).toHaveLength(isWary ? 1 : 0);
});

test('the same words in another order name another item', async () => {
  const { direct } = await withShopping('- milk chocolate\n');
  expect(await direct('remove_from_list', { items: 'chocolate milk' })).toBe(
    "I didn't find chocolate milk on your shopping list.",
  );
});

test('what is nested under a removed item goes with it, but clearing ticked items keeps the unticked', async () => {
  const nested =
    '- [ ] butter\n- [x] cheese\n  from the market\n  - [ ] cheddar\n    mature\n- [ ] jam\n';
  const { direct, home } = await withShopping(nested);
  expect(await direct('remove_from_list', { items: 'cheese' })).toBe(
    'Took cheese off your shopping list, along with cheddar.',
  );
  expect(home.read(SHOPPING)).toBe('- [ ] butter\n- [ ] jam\n');
  await direct('undo');
  await direct('clear_list', { list: 'shopping', onlyTicked: true });
  expect(home.read(SHOPPING)).toBe('- [ ] butter\n- [ ] cheddar\n  mature\n- [ ] jam\n');
});
