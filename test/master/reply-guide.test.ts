import { CALL_TOOL } from 'agent-harness';
import { expect, test } from 'vitest';
import { callForms } from '../../src/master/llm/llama/grammar.ts';
import { ReplyGuide } from '../../src/master/llm/llama/reply-guide.ts';

const spec = (name) => ({
  name,
  inputSchema: { type: 'object', properties: { n: { type: 'integer' } }, required: ['n'] },
});
const forms = callForms({ tools: [spec('paint')], unlisted: [spec('paint_over'), spec('wash')] });
const WASH = '<tool_call>\n{"name": "wash", "arguments": {"n": 2}}\n</tool_call>';
const written = (guide, ...pieces) => pieces.map((piece) => guide.push(piece)).join('');

test('the grammar holds a call through call_tool to the inner schema', () => {
  const { opening, grammar } = callForms({ tools: [], unlisted: [CALL_TOOL, spec('x')] }).at(-1);
  expect(opening + grammar).toMatch(/call_tool.*"\\"x\\"".*input.*"\\"n\\"" ":" ws integer/);
});

test.each([[['<', 'tool']], [['<tool_call>']], [['<tool_call>[{']]])(
  'after %j the model writes only what it has a choice in',
  (start) => {
    const guide = new ReplyGuide(forms, true);
    expect(written(guide, ...start, 'w', ' 2', '}}')).toBe(WASH);
    expect(guide.hasEnded).toBe(true);
  },
);

test('a name that starts another is finished only once the model has chosen', () => {
  const guide = new ReplyGuide(forms, true);
  written(guide, '<tool_call>');
  expect([guide.push('paint'), guide.push('",')]).toEqual(['paint', '", "arguments": {"n":']);
  expect(guide.grammar).toMatch(/^root ::= ws integer/);
});

test('a second call may follow the first, but a made-up result may not', () => {
  const guide = new ReplyGuide(forms, false);
  const call = ['<tool_call>', 'w', ' 2}}'];
  expect(written(guide, ...call, '\n', ...call, 'It')).toBe(`${WASH}\n${WASH}`);
  expect(guide.hasEnded).toBe(true);
});

test('prose is left alone, and is held to no grammar', () => {
  const guide = new ReplyGuide(forms, true);
  expect(written(guide, 'Use ', '<', 'tool', 'bar>')).toBe('Use <toolbar>');
  expect([guide.grammar, guide.hasEnded]).toEqual([undefined, false]);
});
