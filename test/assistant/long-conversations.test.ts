import { compact, Conversation, defineTool, runTurn } from 'agent-harness';
import Database from 'better-sqlite3';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { z } from 'zod';
import { toPrompt } from '../../src/master/llm/claude/messages.ts';
import { Conversations } from '../../src/store/conversations.ts';
import { DatabaseFile } from '../../src/store/database.ts';
import { sign, whyRejected } from '../support/claude-rules.ts';
import { call, hold } from '../support/claude-server.ts';
import { CONFIG, WORKSPACE } from '../support/home.ts';
import { startJarvis } from '../support/jarvis.ts';

const SYSTEM = [{ key: 'soul', text: 'Be kind.' }];
const USAGE = { input: 1, cached: 0, output: 1 };
const look = defineTool({
  name: 'look',
  description: 'Look.',
  input: z.object({}),
  permission: 'read_only',
  timeoutMs: 60_000,
  prepare: () => ({ summary: '', effects: [], run: async () => ({ text: 'seen' }) }),
});
const COMPACTION = {
  system: SYSTEM,
  tools: [look],
  memory: { keep: async () => undefined },
  quick: false,
};

/** Plays turns, each a list of batch sizes, against a model that signs its thinking and checks each request as Claude would. */
async function play(conversation, turns, interfere = () => undefined) {
  const faults = [];
  let ids = 0;
  for (const [turn, batches] of turns.entries()) {
    const stop = new AbortController();
    const steps = [...batches];
    const complete = async (request, { onText }) => {
      const body = { model: 'claude-haiku-5-5', max_tokens: 10, ...toPrompt(request) };
      faults.push(whyRejected(body));
      if (request.tools.length === 0)
        return { content: [{ type: 'text', text: 'SUMMARY: Things.' }], stop: 'end', usage: USAGE };
      onText('Well.');
      if (interfere(stop) === 'overflow')
        return { content: [], stop: 'context_full', usage: USAGE };
      const thinking = {
        type: 'thinking',
        thinking: '',
        signature: sign(body, body.messages.length, ''),
      };
      const calls = Array.from({ length: steps.shift() ?? 0 }, () => ({
        type: 'tool_call',
        id: `${turns.length}-${ids++}`,
        name: 'look',
        input: { ids },
      }));
      return {
        content: [
          { type: 'opaque', provider: 'claude', data: thinking },
          { type: 'text', text: 'Well.' },
          ...calls,
        ],
        stop: 'end',
        usage: USAGE,
      };
    };
    const result = await runTurn([...conversation.catchUp(SYSTEM), { type: 'text', text: 'go' }], {
      id: String(turn),
      conversation,
      models: [
        {
          name: 'm',
          open: async () => ({ contextTokens: 100_000, complete }),
          isDown: () => false,
        },
      ],
      compaction: COMPACTION,
      tools: [look],
      gate: { review: async (requests) => requests.map(() => ({ allowed: true, by: 'rule' })) },
      mode: 'default',
      limits: { steps: 20, tokens: 1000, replyTokens: 10 },
      signal: stop.signal,
      emit: () => void (interfere.onEvents && interfere(stop)),
      redact: (text) => text,
    });
    expect(result.error).toBeUndefined();
  }
  expect(faults.length).toBeGreaterThan(0);
  expect(faults.filter(Boolean)).toEqual([]);
}

test('random histories, cut, cancelled or compacted at every position, always give a valid next request', async () => {
  const histories = fc.array(fc.array(fc.integer({ min: 1, max: 3 }), { maxLength: 3 }), {
    minLength: 2,
    maxLength: 3,
  });
  const begin = () => {
    const db = new DatabaseFile(':memory:').db;
    const store = new Conversations(db);
    const { head } = Conversation.start(store, SYSTEM, [look]);
    return { db, resume: () => Conversation.resume(store, head.id) };
  };
  const next = [[2]];
  await fc.assert(
    fc.asyncProperty(histories, async (turns) => {
      for (const action of ['cancel', 'overflow']) {
        for (let position = 0, reached = true; reached; position++) {
          const { resume } = begin();
          let seen = 0;
          const interfere = (stop) =>
            seen++ !== position ? undefined : action === 'cancel' ? stop.abort() : action;
          await play(
            resume(),
            [...turns, []],
            Object.assign(interfere, { onEvents: action === 'cancel' }),
          );
          await play(resume(), next);
          reached = seen > position;
        }
      }
      for (const compacts of [false, true]) {
        for (let position = 0, reached = true; reached; position++) {
          const { db, resume } = begin();
          await play(resume(), turns);
          reached = db.prepare('DELETE FROM messages WHERE seq > ?').run(position).changes > 0;
          if (compacts)
            await compact(resume(), COMPACTION, {
              turn: 'c',
              signal: new AbortController().signal,
            });
          await play(resume(), next);
        }
      }
    }),
    { seed: 1, numRuns: 15 },
  );
});

test('while the settings are broken, nothing is sent to a model unasked', async () => {
  const { ask, claude, assistant, home } = await startJarvis();
  await ask('My dentist is Dr Okafor.', { text: 'Noted.', usage: { input_tokens: 130_000 } });
  home.write(CONFIG, 'residency_floor: machin');
  assistant().tidyWhenIdle();
  await expect
    .poll(() => home.read('.local/state/jarvis/assistant.log'))
    .toContain('config.yaml, line 1');
  expect(claude.requests).toHaveLength(1);
});

test('an idle daemon compacts a filling conversation, saving facts first, and a new turn pre-empts it', async () => {
  const { ask, claude, assistant, home } = await startJarvis();
  assistant().tidyWhenIdle();
  const filling = { text: 'Noted.', usage: { input_tokens: 130_000 } };

  await ask('My dentist is Dr Okafor.', filling, { text: [hold()] });
  await expect.poll(() => claude.requests).toHaveLength(2);
  const second = await ask(
    { text: 'Hello?', transcribed: true },
    filling,
    'FACTS:\n- My dentist is Dr Okafor.\nSUMMARY: Teeth.',
  );
  expect(second.reply).toBe('Noted.');
  expect(claude.requests[2].messages).toHaveLength(3);

  await expect
    .poll(() => home.list(`${WORKSPACE}/memory`).filter((name) => name.endsWith('.md')))
    .toHaveLength(1);
  await expect
    .poll(() =>
      new Database(home.places.database)
        .prepare('SELECT first_message FROM conversations')
        .pluck()
        .get(),
    )
    .toBe(5);
  await ask('And now?', 'Fine.');
  expect(claude.requests.at(-1).messages[0].content[0].text).toContain('Teeth.');
});

test('after a long silence a spoken turn starts from a summary, with no request of its own', async () => {
  const { ask, claude, home } = await startJarvis();
  await ask('My word is pelican.', 'Noted.');
  new Database(home.places.database).exec('UPDATE messages SET at = at - 7 * 3600000').close();

  await ask({ text: 'Hello again.', transcribed: true }, 'Hello.');

  expect(claude.requests.map(({ messages }) => messages.length)).toEqual([1, 1]);
  expect(claude.lastText()).toMatch(/Earlier in this conversation.*pelican/s);
});

test('tokens and cache hits are recorded, and the daily cap stops a turn and those after it', async () => {
  const { ask, claude } = await startJarvis({ files: { [CONFIG]: 'limits: {daily_tokens: 200}' } });
  expect(
    (await ask('one', { text: 'One.', usage: { cache_read_input_tokens: 900 } })).usage,
  ).toEqual({ input: 100, cached: 900, output: 20 });

  for (const replies of [[{ calls: [call('list_files', { path: '.' })] }], []]) {
    expect(await ask('more', ...replies)).toMatchObject({
      outcome: 'budget',
      error: expect.stringContaining('daily token limit'),
    });
  }
  expect(claude.requests).toHaveLength(2);
});
