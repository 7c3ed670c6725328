import { CALL_TOOL } from 'agent-harness';
import { expect, test } from 'vitest';
import { borrowedWords } from '../../src/master/llm/borrowed-words.ts';
import { callForms } from '../../src/master/llm/llama/grammar.ts';
import { ReplyGuide } from '../../src/master/llm/llama/reply-guide.ts';

const spec = (name, required = ['n']) => ({
  name,
  inputSchema: { type: 'object', properties: { n: { type: 'integer' } }, required },
});
const forms = callForms({
  tools: [spec('paint')],
  unlisted: [spec('paint_over'), spec('wash'), spec('rest', [])],
});
const WASH = { name: 'wash', input: ' {"n": 2}' };

/** Gives what the model reads back after writing these pieces, and what the user is shown. */
function follow(pieces, rules = {}) {
  let shown = '';
  const guide = new ReplyGuide(
    { forms, oneCall: true, start: 'any', avoid: [], ...rules },
    (text) => (shown += text),
  );
  const read = pieces.map((piece) => guide.push(piece)).join('');
  guide.finish();
  return { guide, read, shown, calls: guide.calls };
}

test('the grammar holds a call through call_tool to the inner schema', () => {
  const { name, rules } = callForms({ tools: [], unlisted: [CALL_TOOL, spec('x')] }).at(-1);
  expect(name + rules).toMatch(/call_tool.*"\\"x\\"".*input.*"\\"n\\"" ":" ws integer/);
});

test('the model writes only what it has a choice in', () => {
  const { guide, ...reply } = follow(['w', ' 2', '}']);
  expect(reply).toEqual({ read: 'wash {"n": 2}', shown: '', calls: [WASH] });
  expect(guide.hasEnded).toBe(true);
});

test.each([
  [['<tool_call>', 'w'], ''],
  [['Sure.', ' <', 'tool', '_call', '>', 'w'], 'Sure. '],
  [['Sure.', '\n', 'wa', 'sh', ' {"'], 'Sure.\n'],
])('a call that opens with %j is a call too', (opening, shown) => {
  expect(follow([...opening, ' 2}'])).toMatchObject({ shown, calls: [WASH] });
});

test('a name that starts another is finished only once the model has chosen', () => {
  expect(follow(['paint']).guide.grammar).toContain('(" {" | "_over {")');
  const { guide, read } = follow(['paint', ' {"']);
  expect(read).toBe('paint {"n":');
  expect(guide.grammar).toMatch(/^root ::= rest\nrest ::= ws integer/);
});

test('a tool that needs no input may be called with none', () => {
  expect(follow(['re', ' {}']).calls).toEqual([{ name: 'rest', input: ' {}' }]);
});

test('a second call may follow the first, but a made-up result may not', () => {
  const pieces = ['w', ' 2}', '\n', 'wash', ' {"', ' 2}', 'It'];
  const { guide, ...reply } = follow(pieces, { oneCall: false });
  expect(reply).toMatchObject({ shown: '', calls: [WASH, WASH] });
  expect(guide.hasEnded).toBe(true);
});

test('prose is shown whole, even where it looks at first like a call', () => {
  const pieces = ['Use ', '<', 'tool', 'bar>', '\n', 'wash', ' it', '\n', 'rest'];
  const { guide, shown, calls } = follow(pieces);
  expect([shown, calls, guide.grammar]).toEqual([pieces.join(''), [], undefined]);
});

test('a model that must choose talks only after saying that it needs no tool', () => {
  expect(follow([], { start: 'a choice' }).guide.grammar).not.toContain('[^a-z');
  const { guide, read, shown } = follow(['none', 'How nice.'], { start: 'a choice' });
  expect([read, shown]).toEqual(['none\nHow nice.', 'How nice.']);
  expect(guide.grammar).not.toContain('wash');
});

test('after a failed call the model may try again, and may not claim anything', () => {
  const rules = { start: 'a call or nothing' };
  const { guide, shown } = follow(['Done'], rules);
  expect([shown, guide.hasEnded]).toEqual(['', true]);
  expect(follow(['w', ' 2}'], rules).calls).toEqual([WASH]);
});

test.each([
  ['Save call the bank in todo.txt at 6', ['ring', 'Jo', '7']],
  ['Save call the bank in todo.txt at six', ['ring', 'Jo']],
  ['Ring John at 7', ['call', 'txt']],
])('for "%s", an example must not lend %j', (request, words) => {
  const examples = [
    {
      request: 'Add ring Jo at 7 to call.txt',
      input: { how: 'add', text: 'ring Jo 7', path: 'call.txt' },
    },
  ];
  expect(borrowedWords([{ examples, inputSchema: { enum: ['add'] } }], request)).toEqual(words);
});
