import { expect, test } from 'vitest';
import { Grammar } from '../../../src/assistant/routing/grammar.ts';
import { call } from '../../../src/skills/declaration-api.ts';
import { skills } from '../../support/skills.ts';
import { routerSureOf } from '../../support/intents.ts';

const skillWith = (skill, ...rules) => ({
  skill,
  intents: { [skill]: { rules, call: (slots) => call(skill, slots) } },
});
const inBothOrders = (all, text) =>
  [all, all.toReversed()].map((order) => new Grammar(order).match(text)?.intent);

test('the more specific of two skills takes a sentence, whichever comes first', () => {
  expect(inBothOrders(skills, 'start a 5 minute timer')).toEqual(['timer.start', 'timer.start']);
});

test('a sentence that two skills match equally well is left to the model', () => {
  const both = [skillWith('fish', 'feed {name}'), skillWith('news', 'feed {name}')];
  expect(inBothOrders(both, 'feed nemo')).toEqual([undefined, undefined]);
});

test('no skill can take a bare "stop"', () => {
  expect(new Grammar([skillWith('bus', 'stop')]).match('Stop!')).toEqual({
    intent: 'dismiss',
    slots: {},
    call: undefined,
  });
});

test('an application that is not installed leaves the sentence to another skill', async () => {
  const grammar = new Grammar([...skills, skillWith('garage', '{name} the {name}')]);
  const text = 'open the garage';
  expect((await grammar.recognise(text, { list: async () => [] })).intent).toBe('garage');
});

test('an empty slot is left out of the call', async () => {
  expect(await routerSureOf([]).route('pause the timer')).toStrictEqual({
    name: 'pause_timer',
    input: {},
  });
});

test.each([
  ['an unknown slot', [skillWith('a', 'feed {pet}')], /unknown \{pet\}/],
  ['an unknown fragment', [skillWith('a', 'feed <pet>')], /unknown <pet>/],
  ["another skill's intent", [skillWith('a', 'x'), skillWith('a', 'y')], /intent named a/],
])('a declaration with %s is refused at once', (_, declared, message) => {
  expect(() => new Grammar(declared)).toThrow(message);
});
