import { requestOf } from 'agent-harness';
import { expect, test } from 'vitest';
import { ReplyGuide } from '../../src/master/llm/llama/reply-guide.ts';
import { briefCall, toPlainChat } from '../../src/master/llm/plain-chat.ts';
import { SmallModel } from '../../src/master/llm/small-model.ts';
import { smallModelGuide } from '../../src/skills/small-model-guide.ts';
import { call } from '../support/claude-server.ts';
import { CONFIG, ROOT } from '../support/home.ts';
import { startJarvis } from '../support/jarvis.ts';

const SMALL = {
  [CONFIG]: 'models:\n  claude: {provider: claude, small: true}',
  'Videos/a.mp4': '',
};
const REQUEST = 'What is in my Videos folder?';
const LISTING = { calls: [call('list_files', { path: '~/Videos' })] };

test("a small model's turn ends with the tool's reply, which keeps the result's mark", async () => {
  const { ask, claude, parts } = await startJarvis({ files: SMALL });
  claude.add(LISTING);

  expect(await ask(REQUEST)).toMatchObject({ outcome: 'done', reply: 'Videos has a.mp4.' });

  expect(claude.requests).toHaveLength(1);
  const { conversations, facts } = parts();
  expect(conversations.load(facts.get('conversation')).messages.at(-1)).toMatchObject({
    role: 'assistant',
    final: true,
    untrusted: true,
  });
});

test('a large model is shown no examples, and words its own answer', async () => {
  const { ask, claude } = await startJarvis({ files: { 'Videos/a.mp4': '' } });
  claude.add(LISTING, 'One film.');
  expect((await ask(REQUEST)).reply).toBe('One film.');
  expect(JSON.stringify(claude.requests)).not.toContain('=> list_files');
});

test('a task of two steps is reminded of its second', async () => {
  const { ask, claude } = await startJarvis({ files: SMALL });
  claude.add(LISTING, { calls: [call('start_timer', { duration: '5 minutes' })] }, 'Both done.');
  const { reply } = await ask('List my Videos folder and then set a timer for 5 minutes');
  expect(reply).toBe('Both done.');
  expect(JSON.stringify(claude.requests[1].messages.at(-1))).toContain('next part: set a timer');
});

test('an offer comes with its request, and a later request changes nothing before it', async () => {
  const { ask, claude } = await startJarvis({ files: SMALL });
  claude.add(LISTING, 'I could not say.');
  await ask(REQUEST);
  await ask('Search Wikipedia for volcanoes');
  const [first, second] = claude.requests.map(({ system, tools, messages }) =>
    JSON.stringify([system, tools, ...messages], (key, value) =>
      key === 'cache_control' ? undefined : value,
    ).slice(0, -1),
  );
  expect(second.startsWith(first)).toBe(true);
  expect(first).not.toContain('=> wiki_search');
  expect(second).toContain('=> wiki_search');
});

test('a model with a grammar can call only what is offered, and its fixed start holds nothing of the user', async () => {
  const spec = (name) => ({ name, description: '', inputSchema: {} });
  const offer = { tools: [{ ...spec('paint'), examples: [] }], withheld: ['burn_it'], steps: [] };
  const small = new SmallModel(smallModelGuide([], async () => offer, { app: ROOT }));
  const history = [{ role: 'user', content: [{ type: 'text', text: 'Paint the shed' }] }];
  const system = [
    { key: 'ground', text: 'Rules.' },
    { key: 'notes', text: 'Ada likes burn_it.' },
  ];
  const head = { system, tools: ['paint', 'wash', 'burn_it'].map(spec) };
  await small.prepare(history, {}, new AbortController().signal);

  const view = (whole) => small.viewWithGrammar(whole);
  const request = requestOf({ head, history: () => history }, { view }, 100);

  expect([...request.tools, ...request.unlisted].map(({ name }) => name)).toEqual(['paint']);
  const fixed = { ...request, messages: request.messages.slice(0, request.fixedMessages) };
  expect(JSON.stringify(toPlainChat(fixed, briefCall))).not.toMatch(/Ada|shed/);
  expect(JSON.stringify(toPlainChat(request, briefCall))).toMatch(/Ada.*shed/);
});

test('a model with a grammar can open no call when its request is plain talk', async () => {
  const offer = { tools: [], withheld: [], steps: [] };
  const small = new SmallModel(smallModelGuide([], async () => offer, { app: ROOT }));
  const messages = [{ role: 'user', content: [{ type: 'text', text: 'What is a heron?' }] }];
  await small.prepare(messages, {}, new AbortController().signal);
  const request = small.viewWithGrammar({ system: [], tools: [], messages, maxTokens: 9 });
  expect([request.wordsOnly, new ReplyGuide({ forms: [] }).grammar]).toEqual([
    true,
    'root ::= [^a-z<] [^<]*\n',
  ]);
});

test.each([
  [[], { mustChoose: true, replyWithoutCall: undefined }],
  [['ok'], { mustChoose: false, replyWithoutCall: undefined }],
  [['error'], { mustChoose: false, replyWithoutCall: 'There is no shed.' }],
  [['denied'], { mustChoose: false, replyWithoutCall: "I didn't do that." }],
])('after results %j, a model with a grammar is held to %j', async (statuses, rules) => {
  const paint = { name: 'paint', description: '', inputSchema: {}, examples: [] };
  const offer = { tools: [paint], withheld: [], steps: [] };
  const small = new SmallModel(smallModelGuide([], async () => offer, { app: ROOT }));
  const messages = [
    { role: 'user', content: [{ type: 'text', text: 'Paint the shed' }] },
    ...statuses.flatMap((status) => [
      { role: 'assistant', content: [{ type: 'tool_call', id: '1', name: 'paint', input: {} }] },
      { role: 'tool', callId: '1', status, text: 'There is no shed.' },
    ]),
  ];
  await small.prepare(messages, {}, new AbortController().signal);
  expect(small.viewWithGrammar({ system: [], tools: [], messages, maxTokens: 9 })).toMatchObject(
    rules,
  );
});
