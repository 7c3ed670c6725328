import { expect, test, vi } from 'vitest';
import { InstantCommands } from '../../../src/assistant/routing/instant-commands.ts';
import { Router } from '../../../src/assistant/routing/router.ts';
import { saidOf } from '../../../src/assistant/routing/said.ts';
import { call } from '../../../src/skills/declaration-api.ts';

const roomIn = ({ words }) => /\b(kitchen|hall)\b/.exec(words)?.[1];
const lamps = {
  skill: 'lamps',
  intents: {
    'lamp.on': {
      rules: ['kitchen lamp on'],
      learned: {
        keywords: /\blamp\b/,
        family: 'lamp',
        read: (said) => (/\bdim/.test(said.words) ? undefined : { room: roomIn(said) }),
      },
      ask: ({ room }) =>
        room
          ? undefined
          : { text: 'Which room?', take: (said) => roomIn(said) && { room: roomIn(said) } },
      call: ({ room }) => call('light', { room }),
    },
    'lamp.dim': {
      learned: { keywords: /\bdim/, hints: /\bbright\b/, family: 'lamp', read: () => ({}) },
      call: () => call('dim'),
    },
    'lamp.count': {
      learned: { keywords: /\bcount\b/, isStrict: true, read: () => ({}) },
      call: () => call('count'),
    },
    'lamp.order': { learned: { keywords: /\bbulb\b/, read: () => ({}) }, call: () => undefined },
  },
};

function setUp(chances = { 'lamp.on': 0.99 }, { modelHasAsked = false } = {}) {
  const classify = vi.fn(async () => chances && new Map(Object.entries(chances)));
  const [context, name, faults] = [() => ({}), () => 'Friday', []];
  let open;
  const router = new Router({
    commands: new InstantCommands({ skills: [lamps], chances: classify, context, name }),
    openQuestion: { get: () => open, set: (command) => (open = command) },
    firstTalkAnswer: () => undefined,
    ownSpeech: () => undefined,
    modelHasAsked: () => modelHasAsked,
    context,
    name,
    traitsOf: () => ({}),
    onFault: (error) => faults.push(error),
  });
  const take = async (request) => {
    const route = await router.route(typeof request === 'string' ? { text: request } : request);
    router.follow(route);
    return route.call?.name ?? route.text ?? route.to;
  };
  return { router, take, classify, faults };
}

test.each([
  ['Hey Friday, could you please light the lamp? ', 'light the lamp'],
  ['OK Google light the lamp, thanks.', 'light the lamp'],
  ['Hey Travis, can you light the lamp', 'light the lamp'],
  ['Google lamps', 'Google lamps'],
  ['What is 5!', 'What is 5!'],
])('the name and the manners come off "%s"', (request, text) =>
  expect(saidOf(request, 'Friday').text).toBe(text),
);

test.each([
  [{ 'lamp.on': 0.99 }, 'light'],
  [{ 'lamp.on': 0.5, 'lamp.dim': 0.45 }, 'light'],
  [{ 'lamp.on': 0.6, none: 0.4 }, 'model'],
  [{ 'lamp.on': 0.5, 'lamp.order': 0.5 }, 'model'],
  [null, 'model'],
])('with the chances %j, a request goes to %s', async (chances, to) =>
  expect(await setUp(chances).take('I want the hall lamp lit')).toBe(to),
);

test('the parsers choose between siblings', async () =>
  expect(await setUp({ 'lamp.on': 0.9, 'lamp.dim': 0.08 }).take('dim the hall lamp')).toBe('dim'));

test.each([
  [{ 'lamp.dim': 0.95 }, 'dim'],
  [{ 'lamp.dim': 0.85, 'lamp.on': 0.15 }, 'model'],
])('with the chances %j, a request with only a hint goes to %s', async (chances, to) =>
  expect(await setUp(chances).take('it is too bright')).toBe(to),
);

test.each([
  [{ 'lamp.count': 0.6, none: 0.4 }, 'count'],
  [{ 'lamp.count': 0.4, none: 0.6 }, 'model'],
])('with the chances %j, a request that a strict parser takes goes to %s', async (chances, to) =>
  expect(await setUp(chances).take('count them')).toBe(to),
);

test('a second verb inside the task of a reminder is not a second request', async () =>
  expect(await setUp().take('Remind me to take the hall lamp to Tom and show him')).toBe('light'));

test('a request with no keyword is not even embedded', async () => {
  const { take, classify } = setUp();
  expect([await take('light up the hall'), classify.mock.calls]).toEqual(['model', []]);
});

test.each([
  "Don't light the hall lamp",
  'Light the hall lamp and play some jazz',
  'Light the hall lamp. Then lock up',
  'How do I light the hall lamp?',
  'Light the hall lamp instead',
  'And the hall lamp',
  'If it gets dark light the hall lamp',
  `Light the hall lamp ${'very '.repeat(50)}brightly`,
  { text: 'Light the hall lamp', attachment: 'a letter' },
])('%j goes to the model, however sure the classifier is', async (request) =>
  expect(await setUp().take(request)).toBe('model'),
);

test('an intent whose service is missing goes to the model', async () =>
  expect(await setUp({ 'lamp.order': 1 }).take('get me a bulb')).toBe('model'));

test('after a question of the model, only an exact command is taken from it', async () => {
  const { take } = setUp(undefined, { modelHasAsked: true });
  expect([await take('the hall lamp'), await take('stop')]).toEqual(['model', 'stop']);
});

test.each([
  [['The hall, please.'], 'light'],
  [['No.'], 'stop'],
  [['Actually, forget it.'], 'stop'],
  [["I don't know"], 'stop'],
  [['actually nothing'], 'stop'],
  [['Wait, never mind that'], 'stop'],
  [['Hang on a second.'], 'Take your time.'],
  [['wait', 'just a moment', 'the hall'], 'light'],
  [['Never mind', 'the hall'], 'model'],
  [['Tell me a joke', 'the hall'], 'model'],
  [['What is in the hall?'], 'model'],
  [[{ text: 'the hall', newConversation: true }], 'model'],
])('after a question for a missing slot, %j ends with %s', async (answers, to) => {
  const { take } = setUp();
  expect(await take('light the lamp')).toBe('Which room?');
  let last;
  for (const answer of answers) last = await take(answer);
  expect(last).toBe(to);
});

test('routing alone leaves no question open, since the words may be half a request', async () => {
  const { router, take } = setUp();
  await router.route({ text: 'light the lamp' });
  expect(await take('the hall')).toBe('model');
});

test('when the embedder fails, the model takes the request', async () => {
  const { take, classify, faults } = setUp();
  classify.mockRejectedValue(new Error('It crashed.'));
  expect([await take('light the hall lamp'), faults.length]).toEqual(['model', 1]);
});
