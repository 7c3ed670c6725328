import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { readAnswer } from '../../src/master/llm/chat/answer.ts';

const TOOLS = ['read_file', 'read_mail', 'list_files'];
const json = JSON.stringify;

async function read(parts) {
  let shown = '';
  const body = ReadableStream.from(parts.map((part) => Buffer.from(part)));
  const completion = await readAnswer(new Response(body), {
    author: 'box',
    toolNames: TOOLS,
    signal: new AbortController().signal,
    onText: (text) => (shown += text),
  });
  const ofType = (type) => completion.content.filter((part) => part.type === type);
  const replay = ofType('opaque')[0]?.data;
  const calls = ofType('tool_call').map(({ id, name, input }) => ({
    name,
    input,
    ...replay?.calls[id]?.fields,
  }));
  return { ...completion, shown, text: ofType('text')[0].text, calls, replay };
}

const events = (...all) =>
  all.map((one) => `data: ${typeof one === 'string' ? one : json(one)}\n\n`);
const delta = (fields, finish) => ({ choices: [{ delta: fields, finish_reason: finish }] });

/** Gives whole numbers below a bound, the same for the same seed. */
function randomFrom(seed) {
  let state = seed;
  return (below) => (state = (state * 48_271) % 2_147_483_647) % below;
}

/** Cuts a string or a buffer into pieces of random lengths, so also within a tag, an escape or a character. */
function split(whole, random, longest) {
  const pieces = [];
  for (let at = 0; at < whole.length; at += pieces.at(-1).length)
    pieces.push(whole.slice(at, at + 1 + random(longest)));
  return pieces;
}

/** Mixes lists, and keeps the order within each. */
function interleave(lists, random) {
  const left = lists.map((list) => [...list]).filter((list) => list.length > 0);
  const mixed = [];
  while (left.length > 0) {
    const at = random(left.length);
    mixed.push(left[at].shift());
    if (left[at].length === 0) left.splice(at, 1);
  }
  return mixed;
}

const piece = (fields, name, input) => ({ ...fields, function: { name, arguments: input } });

/** These are the ways in which servers stream a call. `parts` are the pieces of its arguments. */
const CALL_STYLES = {
  'a head, then pieces by index': {
    mixes: true,
    write: ({ name, parts, extra }, index) => [
      piece({ index, id: `id${index}`, ...extra }, name, ''),
      ...parts.map((part) => piece({ index, id: null }, null, part)),
    ],
  },
  'the name in parts after the first arguments, and extra fields last': {
    mixes: true,
    write: ({ name, parts, extra }, index) => [
      ...parts.slice(0, -1).map((part) => piece({ index }, '', part)),
      piece({ index, id: `id${index}` }, name.slice(0, 4)),
      piece({ index }, name.slice(4), parts.at(-1)),
      { index, ...extra },
    ],
  },
  'always index 0, with the id and name in each piece': {
    mixes: true,
    write: ({ name, parts, extra }, at) =>
      parts.map((part) => piece({ index: 0, id: `id${at}`, ...extra }, name, part)),
  },
  'whole, with no index': {
    write: ({ name, input, extra }, at) => [piece({ id: `id${at}`, ...extra }, name, json(input))],
  },
  'whole, as an object, with no id': {
    write: ({ name, input, extra }) => [piece({ index: 0, ...extra }, name, input)],
  },
  'with neither index nor id': {
    write: ({ name, parts, extra }) => [
      piece(extra, name, ''),
      ...parts.map((part) => piece({}, undefined, part)),
    ],
  },
  'with a new id in each piece': {
    mixes: true,
    write: ({ name, parts, extra }, index) => [
      piece({ index, id: `id${index}`, ...extra }, name, ''),
      ...parts.map((part, at) => piece({ index, id: `id${index}-${at}` }, undefined, part)),
    ],
  },
  'an empty object, then pieces, and once more whole': {
    mixes: true,
    write: ({ name, input, parts, extra }, index) => [
      piece({ index, id: `id${index}` }, name, '{}'),
      ...parts.map((part) => piece({ index }, undefined, part)),
      piece({ index, id: `id${index}`, ...extra }, name, json(input)),
    ],
  },
};

const asText = (content) => ({ content });
/** These are the ways in which servers stream a thought and the words that follow it. */
const TEXT_STYLES = {
  fields: (thought, words, cut) => [
    ...cut(thought).map((part) => ({ reasoning_content: part, content: null })),
    ...cut(words).map(asText),
  ],
  tags: (thought, words, cut) => cut(`<think>${thought}</think>\n\n${words}`).map(asText),
  parts: (thought, words, cut) => [
    ...cut(thought).map((text) =>
      asText([{ type: 'thinking', thinking: [{ type: 'text', text }] }]),
    ),
    ...cut(words).map((text, at) => asText(at % 2 ? text : [{ type: 'text', text }])),
  ],
};

const UNITS = [
  'a',
  'Zoë',
  ' ',
  '\n',
  '\r',
  '"',
  '\\',
  '{',
  '}',
  '<',
  '<t',
  '>',
  '日本',
  '😀',
  '\u2028',
  'data: [DONE]',
];
const Words = fc.string({ unit: fc.constantFrom(...UNITS), maxLength: 12 });
const Call = fc.record({
  name: fc.constantFrom(...TOOLS),
  input: fc.oneof(
    fc.constant({}),
    Words.map((path) => ({ path, more: { list: [1, {}] } })),
  ),
  extra: fc.constantFrom({}, { extra_content: { google: { thought_signature: 'c2ln' } } }),
});
const Answer = fc.record({
  thought: Words,
  words: Words,
  calls: fc.array(Call, { maxLength: 3 }),
  callStyle: fc.constantFrom(...Object.keys(CALL_STYLES)),
  textStyle: fc.constantFrom(...Object.keys(TEXT_STYLES)),
  newline: fc.constantFrom('\n', '\r\n', '\r'),
  seed: fc.noShrink(fc.noBias(fc.integer({ min: 1, max: 2 ** 30 }))),
});

/** Writes the answer as one server might. */
function streamOf({ thought, words, calls, callStyle, textStyle, newline }, random) {
  const cut = (text) => split(text, random, 6);
  const { write, mixes } = CALL_STYLES[callStyle];
  const pieces = calls.map((made, at) => write({ ...made, parts: cut(json(made.input)) }, at));
  const heads = pieces.flatMap((list) => (mixes ? list.shift() : list.splice(0)));
  const callDeltas = [...heads, ...interleave(pieces, random)].map((one) => ({
    tool_calls: [one],
  }));
  const textDeltas = TEXT_STYLES[textStyle](thought, words, cut);
  const chunks = interleave([textDeltas, callDeltas], random).map((one) => delta(one));
  const usage = {
    prompt_tokens: 30,
    completion_tokens: 4,
    prompt_tokens_details: { cached_tokens: 20 },
  };
  const end = [
    delta({}, random(2) ? 'stop' : 'tool_calls'),
    random(2) ? { choices: [], usage } : { x_groq: { usage } },
  ];
  const all = [{ choices: [] }, ...chunks, ...(random(2) ? end : end.toReversed())];
  const text = events(...all, ...(random(2) ? ['[DONE]'] : []))
    .map((event) => (random(4) ? event : `: PROCESSING\n\n${event.replace('data: ', 'data:')}`))
    .join('');
  return Buffer.from((random(2) ? text : text.trimEnd()).replaceAll('\n', newline));
}

const RUNS = { seed: Number(process.env.SEED ?? 1), numRuns: 500 };

test('an answer reads the same in every style of server, however it is ordered and split', async () => {
  const property = fc.asyncProperty(Answer, async (answer) => {
    const random = randomFrom(answer.seed);
    const got = await read(split(streamOf(answer, random), random, 200));

    expect(got).toMatchObject({ stop: 'end', usage: { input: 10, cached: 20, output: 4 } });
    expect([got.shown, got.text]).toEqual([answer.words.trimStart(), answer.words.trim()]);
    expect(got.calls).toEqual(answer.calls.map(({ extra, ...made }) => ({ ...made, ...extra })));
  });
  await fc.assert(property, RUNS);
});

test('an answer that is cut off before its end never passes for a whole one', async () => {
  const property = fc.asyncProperty(Answer, async (answer) => {
    const random = randomFrom(answer.seed);
    const whole = streamOf(answer, random);
    await expect(
      read([whole.subarray(0, random(whole.indexOf('"finish_reason"')))]),
    ).rejects.toThrow();
  });
  await fc.assert(property, { ...RUNS, numRuns: 100 });
});

test.each([
  [
    'no reason for its end',
    events(delta({ content: 'Hi.' }, ''), '[DONE]'),
    { text: 'Hi.', stop: 'end' },
  ],
  [
    'one body and no stream',
    [' ', json({ choices: [{ message: { content: 'Hi.' } }] })],
    { text: 'Hi.' },
  ],
  ['a refusal in its own field', events(delta({ refusal: 'No.' }, 'stop')), { text: 'No.' }],
  [
    "Gemma's tags for a thought",
    events(delta({ content: '<thought>Hm</thought>Hi.' }, 'stop')),
    { shown: 'Hi.' },
  ],
  [
    'a second reason after "length"',
    events(delta({}, 'length'), delta({}, 'stop')),
    { stop: 'max_tokens' },
  ],
  [
    "Mistral's reason for a full context",
    events(delta({}, 'model_length')),
    { stop: 'max_tokens' },
  ],
  ["Gemini's filter", events(delta({}, 'content_filter: PROHIBITED_CONTENT')), { stop: 'refusal' }],
  [
    "Gemini's broken call",
    events(delta({}, 'function_call_filter: MALFORMED_FUNCTION_CALL')),
    { stop: 'discard' },
  ],
  [
    "a call in its text that quotes a thought's tag",
    events(
      delta(
        { content: '<tool_call>{"name":"read_file","arguments":{"path":"<think>"}}</tool_call>' },
        'stop',
      ),
    ),
    { calls: [{ input: { path: '<think>' } }] },
  ],
  [
    'the thought behind a call, which DeepSeek needs back',
    events(
      delta({ reasoning_content: 'Hm' }),
      delta({ reasoning_content: 'm', tool_calls: [piece({}, 'read_file', '')] }, 'stop'),
    ),
    { replay: { message: { reasoning_content: 'Hmm' } } },
  ],
])('an answer with %s is read', async (_, parts, expected) => {
  expect(await read(parts)).toMatchObject(expected);
});

test.each([
  ['an error as its reason', events(delta({ content: 'So' }, 'error'), '[DONE]'), /ended early/],
  ['nothing but its end', events('[DONE]'), /ended early/],
  ['an error as its body', [json({ error: { message: 'Broken.' } })], /Broken/],
  ["llama.cpp's older error", ['error: {"code":500,"message":"Broken."}\n\n'], /Broken/],
])('an answer with %s fails', async (_, parts, message) => {
  await expect(read(parts)).rejects.toThrow(message);
});

test.each(['read_file<|channel|>commentary', 'functions.read_file', 'default_api:read_file'])(
  'a call to %s is a call to read_file',
  async (name) => {
    const { calls } = await read(events(delta({ tool_calls: [piece({}, name, '{}')] }, 'stop')));
    expect(calls).toMatchObject([{ name: 'read_file' }]);
  },
);

test('a web page in place of an answer is named as one', async () => {
  await expect(read(['\n', '<!doctype html>Sign in'])).rejects.toThrow(/web page.*won't help/);
});
