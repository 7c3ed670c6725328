import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { call, hold } from '../support/claude-server.ts';
import { WORKSPACE } from '../support/home.ts';
import { pngOf } from '../support/pictures.ts';
import { startWindowApi } from '../support/window-api.ts';

async function start(options) {
  const jarvis = await startWindowApi(options);
  const { windowApi, claude } = jarvis;
  const current = () => windowApi('findConversation');
  return {
    ...jarvis,
    current,
    titles: async (query = '', count = 500) =>
      (await windowApi('conversations', { query, count })).rows.map(({ title }) => title),
    turns: async (id) => (await windowApi('thread', { id: id ?? (await current()) })).turns,
    /** Types a message into a conversation, or into a new one. */
    async write(id, text, ...replies) {
      claude.add(...replies);
      await windowApi('continueConversation', { id });
      await windowApi('sendMessage', { text });
      await jarvis.assistant().drained();
      return current();
    },
    lastRequest: () => JSON.stringify(claude.requests.at(-1).messages),
  };
}

/** Stores conversations of plain turns, as much use would have left them. */
function store({ conversations, database }, id, texts) {
  database.db.transaction(() => {
    conversations.create({ id, system: [], tools: [] });
    for (const [at, text] of texts.entries())
      for (const role of ['user', 'assistant'])
        conversations.append(id, `${id} ${at}`, {
          role,
          content: [{ type: 'text', text }],
          final: true,
          untrusted: false,
        });
  })();
}

test('an old conversation goes on with all of its history, however long ago it was', async () => {
  const { write, titles, parts, lastRequest, restart } = await start();
  const herons = await write(undefined, 'Tell me of herons.', 'They are grey.');
  await write(undefined, 'Tell me of zeppelins.', 'They are large.');
  parts().database.db.exec(
    `DROP TRIGGER message_changed; UPDATE messages SET at = at - ${90 * 86_400_000}`,
  );
  await restart();

  expect(await write(herons, 'Where do they nest?', 'In trees.')).toBe(herons);
  expect(lastRequest()).toContain('They are grey.');
  expect(lastRequest()).not.toMatch(/They are large|Earlier in this conversation/);
  expect(await titles()).toEqual(['Tell me of herons.', 'Tell me of zeppelins.']);
});

test('a conversation that has lost its pictures goes on from a summary, which Claude accepts', async () => {
  const { write, turns, lastRequest } = await start({ files: { 'heron.png': pngOf(40, 20) } });
  const id = await write(
    undefined,
    'Look at my picture.',
    { calls: [call('read_file', { path: '~/heron.png' })] },
    'It is a heron.',
  );
  await write(undefined, 'Tell me of zeppelins.', 'They are large.');

  await write(id, 'What does it eat?', 'SUMMARY: We saw a heron.', 'Fish.');
  expect(lastRequest()).toContain('We saw a heron.');
  await write(id, 'And what else?', 'Frogs.');
  expect((await turns(id)).map(({ request, parts }) => [request, parts.at(-1).text])).toEqual([
    ['Look at my picture.', 'It is a heron.'],
    ['What does it eat?', 'Fish.'],
    ['And what else?', 'Frogs.'],
  ]);
});

test('another conversation is refused while an answer is on its way, and that answer is whole', async () => {
  const { write, windowApi, claude, assistant, turns, events } = await start();
  const first = await write(undefined, 'Tell me of herons.', 'They are grey.');
  const gate = hold();
  const second = write(undefined, 'Tell me of zeppelins.', { text: ['They ', gate, 'are large.'] });
  await expect.poll(() => events.at(-1).type).toBe('reply_delta');
  await expect.poll(() => claude.requests.length).toBe(2);

  await expect(windowApi('continueConversation', { id: first })).rejects.toThrow(
    'still on its way',
  );
  gate.release();
  await assistant().drained();
  expect(await turns(await second)).toMatchObject([
    { state: 'done', parts: [{ text: 'They are large.' }] },
  ]);
});

test('a message for another conversation can wait for the answer that is on its way', async () => {
  const { write, windowApi, events, current } = await start();
  const first = await write(undefined, 'Tell me of herons.', 'They are grey.');
  const gate = hold();
  const second = write(undefined, 'Tell me of zeppelins.', { text: ['They ', gate, 'are large.'] });
  await expect.poll(() => events.at(-1).type).toBe('reply_delta');

  const waiting = windowApi('continueConversation', { id: first, waits: true });
  expect(await current()).not.toBe(first);
  gate.release();
  await Promise.all([second, waiting]);
  expect(events.findLast(({ type }) => type === 'turn_finished').outcome).toBe('done');
  expect(await current()).toBe(first);
});

test('a refused key is explained in the thread with no name of a variable', async () => {
  const { write, turns } = await start();
  const [{ state, problem }] = await turns(
    await write(undefined, 'Hello', {
      status: 401,
      type: 'authentication_error',
      message: 'invalid x-api-key',
    }),
  );

  expect([state, problem]).toEqual([
    'failed',
    expect.stringMatching(/in Settings, under Models\.$/),
  ]);
});

test('a thread tells what each call did, to which file and how it ended, with its card and its undo', async () => {
  const { write, turns, restart, direct } = await start({
    files: { 'draft.odt': 'Dear Sam' },
    answer: () => false,
  });
  const id = await write(
    undefined,
    'Tidy up.',
    {
      text: 'I will.',
      calls: [
        call('delete_file', { path: '~/draft.odt' }),
        call('read_file', { path: '~/nothing.txt' }),
      ],
    },
    'That failed.',
  );
  await direct('add_to_list', { items: ['oats'] });
  await restart();

  const [tidying, adding] = await turns(id);
  expect(tidying).toMatchObject({
    undoable: false,
    parts: [
      { text: 'I will.' },
      {
        summary: expect.stringContaining('draft.odt'),
        status: 'denied',
        reason: expect.stringContaining('said no'),
      },
      { status: 'error', failure: expect.stringContaining('nothing.txt') },
      { text: 'That failed.' },
    ],
  });
  expect(adding).toMatchObject({
    isInstant: true,
    undoable: true,
    parts: [
      { status: 'ok', card: { kind: 'checklist', entries: [{ text: 'oats' }] } },
      { kind: 'text' },
    ],
  });
  await direct('undo');
  expect((await turns(id))[1].undoable).toBe(false);
});

test('an instant command that ran beside an answer keeps its card', async () => {
  const { write, turns, assistant, events } = await start();
  const gate = hold();
  const writing = write(undefined, 'Tell me of herons.', { text: ['They ', gate, 'are grey.'] });
  await expect.poll(() => events.at(-1)?.type).toBe('reply_delta');
  const turn = assistant().ask(
    { text: 'Add oats', call: { name: 'add_to_list', input: { items: ['oats'] } } },
    'text',
  );
  await expect
    .poll(() => events.some((event) => event.type === 'turn_finished' && event.turn === turn))
    .toBe(true);
  gate.release();

  expect((await turns(await writing))[1].parts[0].card.kind).toBe('checklist');
});

test('a forgotten fact leaves the cards and the titles too', async () => {
  const fact = 'My locker code is 48213.';
  const { write, calls, windowApi, home, titles, parts } = await start({
    files: { [`${WORKSPACE}/MEMORY.md`]: `- ${fact}\n` },
  });
  const id = await write(
    undefined,
    'Look through my notes.',
    { calls: [call('memory_search', { query: 'locker' })] },
    'I looked.',
  );
  await windowApi('renameConversation', { id, title: fact });
  const records = () =>
    JSON.stringify(parts().database.db.prepare('SELECT * FROM turn_records').all());
  expect(records()).toContain('48213');

  await calls(call('forget', { query: 'locker code' }));
  expect(readFileSync(home.places.database, 'latin1')).not.toContain('48213');
  expect(await titles()).toEqual(['Look through my notes.']);
});

test('every one of 300 conversations is listed, and found by any part of a word', async () => {
  const { parts, titles, windowApi } = await start();
  store(parts(), 'oldest', [
    'Hello',
    'The Zeppelin was running late at the Café, at 100% of C++',
    'Привет, Москва',
  ]);
  for (let number = 0; number < 299; number++)
    store(parts(), `c${number}`, [`Chat number ${number}`]);
  await windowApi('renameConversation', { id: 'c7', title: 'Ferry to Øban' });

  expect((await titles()).length).toBe(300);
  expect(await windowApi('conversations', { query: '', count: 2 })).toMatchObject({
    hasMore: true,
    rows: [{ id: 'c298' }, { id: 'c297' }],
  });
  expect((await titles('chat')).length).toBe(299);
  for (const query of [
    'zepp',
    'PPELI',
    'runni',
    'cafe',
    'CAFÉ',
    'late zep',
    '100%',
    'c++',
    'моск',
    'осква',
  ])
    expect(await titles(query), query).toEqual(['Hello']);
  for (const query of ['zeppelin chat', '_', 'z%n', '" OR "', 'NEAR(a b)', '\\'])
    expect(await titles(query), query).toEqual([]);
  expect(await titles('ferry ø')).toEqual(['Ferry to Øban']);
  expect((await windowApi('conversations', { query: 'late', count: 1 })).rows[0].match).toEqual({
    turn: 'oldest 1',
    text: '…was running late at the Café, at 100% of C++',
  });
});

test('a long thread is read a page at a time, with no turn missing or doubled', async () => {
  const { parts, windowApi } = await start();
  const texts = Array.from({ length: 95 }, (_, at) => `Turn ${at}`);
  store(parts(), 'long', texts);

  let page = await windowApi('thread', { id: 'long' });
  const read = page.turns;
  expect(read.length).toBeLessThan(95);
  while (page.older !== undefined) {
    page = await windowApi('thread', { id: 'long', before: page.older });
    read.unshift(...page.turns);
  }
  expect(read.map(({ request }) => request)).toEqual(texts);
  expect((await windowApi('thread', { id: 'long', back: 'long 3' })).turns[0].request).toBe(
    'Turn 3',
  );
});

test('an export is named after its conversation, and replaces no file', async () => {
  const { write, windowApi, home } = await start();
  const id = await write(undefined, '../Herons: why?', 'They are **grey**.');

  expect([
    await windowApi('exportConversation', { id }),
    await windowApi('exportConversation', { id }),
  ]).toEqual(['~/Downloads/Herons why.md', '~/Downloads/Herons why (2).md']);
  expect(home.read('Downloads/Herons why.md')).toMatch(
    /\*\*You\*\*, .*\n\n\.\.\/Herons: why\?\n\n\*\*Jarvis\*\*\n\nThey are \*\*grey\*\*\.\n$/,
  );
});
