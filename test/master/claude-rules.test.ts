import { expect, test } from 'vitest';
import { essence, sign, whyRejected } from '../support/claude-rules.ts';

// The other tests are worth only as much as this stand-in is strict.

function valid() {
  const body = {
    model: 'claude-haiku-5-5',
    max_tokens: 10,
    system: [{ type: 'text', text: 'Be kind.' }],
    tools: [
      { name: 'look', input_schema: { type: 'object', properties: { at: { type: 'string' } } } },
    ],
    messages: [{ role: 'user', content: [{ type: 'text', text: 'hi' }] }],
  };
  const content = [
    { type: 'thinking', thinking: '', signature: sign(body, 1, '') },
    { type: 'redacted_thinking', data: sign(body, 1, undefined) },
    { type: 'tool_use', id: 'a', name: 'look', input: { at: 'x' } },
  ];
  body.messages.push(
    { role: 'assistant', content },
    { role: 'user', content: [{ type: 'tool_result', tool_use_id: 'a', content: 'ok' }] },
  );
  return { body, state: { issued: new Map([['a', structuredClone(content).map(essence)]]) } };
}

test('a valid request passes, wherever its cache markers are', () => {
  const { body, state } = valid();
  body.messages[0].content[0].cache_control = { type: 'ephemeral' };
  expect(whyRejected(body, state)).toBeUndefined();
});

test.each([
  ['temperature', (b) => (b.temperature = 0)],
  ['top_p', (b) => (b.top_p = 1)],
  ['top_k', (b) => (b.top_k = 1)],
  ['cannot be forced', (b) => (b.tool_choice = { type: 'any' })],
  ['cannot be disabled', (b) => (b.thinking = { type: 'disabled' })],
  ['cannot be enabled', (b) => (b.thinking = { type: 'enabled', budget_tokens: 2000 })],
  ['cannot be between_tools', (b) => (b.thinking = { type: 'between_tools' })],
  [
    'cache breakpoints',
    (b) => (b.system = Array(5).fill({ type: 'text', text: 'x', cache_control: {} })),
  ],
  ['bad tool name', (b) => (b.tools[0].name = 'a.b')],
  ['must be an object', (b) => delete b.tools[0].input_schema.type],
  ['combinator', (b) => (b.tools[0].input_schema.anyOf = [])],
  ['unknown keyword', (b) => (b.tools[0].input_schema.properties.at.nullable = true)],
  ['prefill', (b) => b.messages.push({ role: 'assistant', content: 'Sure' })],
  ['without a tool_result', (b) => (b.messages[2].content = 'next')],
  ['text before', (b) => b.messages[2].content.unshift({ type: 'text', text: 'x' })],
  ['orphan', (b) => b.messages[2].content.push({ type: 'tool_result', tool_use_id: 'z' })],
  ['duplicate tool_result', (b) => b.messages[2].content.push(b.messages[2].content[0])],
  ['duplicate tool_use', (b) => b.messages.push(b.messages[1], b.messages[2])],
  ['empty text', (b) => b.messages[2].content.push({ type: 'text', text: '' })],
  ['does not match', (b) => (b.messages[1].content[0].thinking = 'edited')],
  ['does not match', (b) => (b.system[0].text = 'It is noon.')],
  ['does not match', (b) => (b.tools[0].description = 'new')],
  ['does not match', (b) => (b.messages[0].content[0].text = 'hello')],
  ['altered', (b) => b.messages[1].content.shift()],
  ['altered', (b) => b.messages[1].content.splice(1, 1)],
  ['altered', (b) => (b.messages[1].content[2].input = { at: 'x', offset: 0 })],
])('the scripted server rejects: %s (case %#)', (reason, spoil) => {
  const { body, state } = valid();
  spoil(body);
  expect(whyRejected(body, state)).toContain(reason);
});
