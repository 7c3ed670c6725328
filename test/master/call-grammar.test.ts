import { expect, test } from 'vitest';
import { callGrammar } from '../../src/master/llm/llama/grammar.ts';

test('the grammar holds a call through call_tool to the inner schema', () => {
  const inner = {
    name: 'x',
    inputSchema: { type: 'object', properties: { n: { type: 'integer' } }, required: ['n'] },
  };
  expect(callGrammar({ tools: [{ name: 'call_tool' }], unlisted: [inner] })).toMatch(
    /call_tool.*"\\"x\\"".*input.*"\\"n\\"" ":" ws integer/,
  );
});
