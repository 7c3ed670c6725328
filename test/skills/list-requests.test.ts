import { expect, test } from 'vitest';
import { itemAt, positionIn } from '../../skills/lists/positions.ts';
import { routerSureOf } from '../support/intents.ts';

// Adding is the likeliest, so each request to read or remove also shows that it isn't taken for one to add.
const router = () => routerSureOf(['list.add', 'list.remove', 'list.read']);

test.each([
  [
    'Please add milk, eggs and mac and cheese to my list.',
    'add_to_list',
    { items: ['milk', 'eggs', 'mac and cheese'] },
  ],
  ["we're out of milk, put it on the list", 'add_to_list', { items: ['milk'], list: 'shopping' }],
  ['i need to buy bread put it on my list', 'add_to_list', { items: ['bread'], list: 'shopping' }],
  [
    'I need cereal added to the grocery list',
    'add_to_list',
    { items: ['cereal'], list: 'grocery' },
  ],
  [
    'add go to the bank to my to do list',
    'add_to_list',
    { items: ['go to the bank'], list: 'to-do' },
  ],
  [
    'put call Tom and Anna on my todo list',
    'add_to_list',
    { items: ['call Tom and Anna'], list: 'to-do' },
  ],
  ['create a new list called camping', 'add_to_list', { items: [], list: 'camping' }],
  ["I'd like to know what's on my hardware store list", 'read_list', { list: 'hardware store' }],
  ['is milk on my list', 'read_list', { find: ['milk'] }],
  ['check my shopping list for eggs', 'read_list', { list: 'shopping', find: ['eggs'] }],
  ['what lists do I have', 'read_list', { names: true }],
  ['what do I need to buy', 'read_list', { list: 'shopping' }],
  ['what do I have to do today', 'read_list', { list: 'to-do' }],
  ['take milk and eggs off the list', 'remove_from_list', { items: ['milk', 'eggs'] }],
  ['get rid of juice on my list', 'remove_from_list', { items: ['juice'] }],
  ['cross out rice on my shopping list', 'tick_off_list', { items: ['rice'], list: 'shopping' }],
  ['take everything off my to do list', 'clear_list', { list: 'to-do' }],
  ['remove the ticked items from my work list', 'clear_list', { list: 'work', onlyTicked: true }],
  ["I'm baking, so add flour to the list", 'add_to_list', { items: ['flour'] }],
  ["add cumin to my list if it isn't there already", 'add_to_list', { items: ['cumin'] }],
  ['is tofu on the list, if not add it', 'add_to_list', { items: ['tofu'] }],
  ['remind me to add pesto to my list', 'add_to_list', { items: ['pesto'] }],
  ['we have plenty, take rice off the list', 'remove_from_list', { items: ['rice'] }],
  ['remove the last item from my list', 'remove_from_list', { items: ['the last item'] }],
  ["what's next on my list", 'read_list', { find: ['the next item'] }],
  ['does my work list have anything on it', 'read_list', { list: 'work' }],
  ['delete my packing list', 'delete_list', { list: 'packing' }],
])('"%s" calls %s', async (request, name, input) => {
  expect(await router().route(request)).toEqual({ name, input });
});

test.each([
  [
    'add something to my shopping list',
    'What shall I add?',
    'tea and jam',
    'add_to_list',
    { items: ['tea', 'jam'], list: 'shopping' },
  ],
  [
    'make a new list',
    'What shall I call the list?',
    'call it camping',
    'add_to_list',
    { items: [], list: 'camping' },
  ],
  [
    'remove an item from my list',
    'What shall I take off?',
    'the tea',
    'remove_from_list',
    { items: ['tea'] },
  ],
  ['take it off the list', 'What shall I take off?', 'jam', 'remove_from_list', { items: ['jam'] }],
  ['clear the list', 'Which list?', 'the shopping list', 'clear_list', { list: 'shopping' }],
])('"%s" gets the question "%s"', async (request, question, answer, name, input) => {
  const { route } = router();
  expect(await route(request)).toBe(question);
  expect(await route(answer)).toEqual({ name, input });
});

test.each([
  'add this song to my playlist',
  'take me off the mailing list',
  'add Anna to my contact list',
  'list the planets',
  'make a list of the tallest mountains',
  'what is a bucket list',
  'put that on the list',
  'add the ingredients for lasagne to my shopping list',
  'I told you not to add milk to the list',
  'remind me to check my list',
  'move milk from my shopping list to my costco list',
  'replace tea with coffee on my list',
  'who added tea to the list',
  'email my shopping list to Tom',
])('"%s" is left to the model', async (request) => {
  expect(await router().route(request)).toBe('model');
});

test.each([
  ['the next item', 'tea'],
  ['item two', 'jam'],
  ['the second one', 'jam'],
  ['the last thing', 'rice'],
  ['number 4', undefined],
  ['item 0', undefined],
])('"%s" is counted among the items that are not ticked', (words, text) => {
  const items = ['milk', 'tea', 'jam', 'rice'].map((text) => ({ text, done: text === 'milk' }));
  expect(itemAt(items, positionIn(words))?.text).toBe(text);
});
