import { expect, test } from 'vitest';
import { Rewriter } from '../../src/assistant/rewriter.ts';
import { redactor } from '../../src/lib/secrets/keys.ts';

const KEY = 'a-key-that-jarvis-holds-0123456789';
const USAGE = { input: 1, cached: 0, output: 1 };

function rewriterWith(...answers) {
  const [requests, recorded] = [[], []];
  const models = answers.map((answer, at) => ({
    name: `model ${at}`,
    isDown: (error) => error.message === 'down',
    open: async () => ({
      contextTokens: 4096,
      async complete(request) {
        requests.push(request);
        if (answer instanceof Error) throw answer;
        return {
          content: [{ type: 'text', text: answer.text }],
          stop: answer.stop ?? 'end',
          usage: USAGE,
        };
      },
    }),
  }));
  const rewriter = new Rewriter({
    settings: { current: { limits: {} } },
    models: { order: () => models },
    choice: { current: 'model 0' },
    usage: { leftToday: () => Infinity, record: (...row) => recorded.push(row) },
    redact: redactor({ SOME_API_KEY: KEY }),
  });
  const signal = new AbortController().signal;
  const rewrite = (text) => rewriter.rewrite({ instruction: 'Fix it', text, turn: 'turn', signal });
  return { rewrite, requests, recorded };
}

test('the space around the text stays, the request has no tools, and a fallback answers for a model that is down', async () => {
  const { rewrite, requests, recorded } = rewriterWith(new Error('down'), { text: '\nThe cat.\n' });
  expect(await rewrite('  teh cat.\n\n')).toBe('  The cat.\n\n');
  expect(requests.map(({ tools }) => tools)).toEqual([[], []]);
  expect(recorded).toEqual([['turn', 'model 1', USAGE]]);
});

test.each([
  [{ text: 'The first ha', stop: 'max_tokens' }, 'too long for this model'],
  [{ text: 'I would rather not.', stop: 'refusal' }, 'nothing has changed'],
  [{ text: ' ' }, 'nothing has changed'],
])('the answer %j replaces nothing', async (answer, message) => {
  await expect(rewriterWith(answer).rewrite('teh cat')).rejects.toThrow(message);
});

test.each([
  [`my key is ${KEY}`, 'holds a key'],
  ['word '.repeat(4001), 'more than 20,000 characters'],
  ['word '.repeat(3000), 'too long for this model'],
])('text that must not be sent is refused before any request (%#)', async (text, message) => {
  const { rewrite, requests } = rewriterWith({ text: 'x' });
  await expect(rewrite(text)).rejects.toThrow(message);
  expect(requests).toEqual([]);
});
