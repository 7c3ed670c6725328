// The real daemon, when the model is asked in a pause that may not be the end of the request.
import { expect, test } from 'vitest';
import { call } from '../support/claude-server.ts';
import { startInRoom } from '../support/room.ts';

const write = { calls: [call('write_file', { path: '~/a.txt', content: 'x' })] };

async function pauseAfter(text, options) {
  const room = await startInRoom(options);
  room.assistant().listen();
  return { ...room, pause: () => room.say(text, 200) };
}

test('the answer to an early request is used, and nothing comes of it before the turn', async () => {
  const room = await pauseAfter('Write it down.');
  const { claude, events, heard, home, parts } = room;
  claude.add({ ...write, text: 'Writing.' }, 'Written.');
  await room.pause();
  await expect.poll(() => claude.requests).toHaveLength(1);

  expect(events.filter(({ turn }) => turn)).toEqual([]);
  expect([heard, [...parts().conversations.turns()]]).toEqual([[], []]);

  await room.quiet(700);
  await room.assistant().drained();
  expect(heard).toEqual(['Writing.', 'Written.']);
  expect(claude.requests).toHaveLength(2);
  expect(home.read('a.txt')).toBe('x');
});

test('when the user goes on, the early answer is never run, spoken or stored', async () => {
  const room = await pauseAfter('Write it down.');
  const { claude, heard, home } = room;
  claude.add({ ...write, text: 'Writing.' }, 'All right.');
  await room.pause();
  await expect.poll(() => claude.requests).toHaveLength(1);

  await room.say('Write it down, or rather think it over.');
  await room.assistant().drained();

  expect(heard).toEqual(['All right.']);
  expect(claude.requests.at(-1).messages).toHaveLength(1);
  expect(() => home.read('a.txt')).toThrow('ENOENT');
});

test('an early answer is not used if the conversation has changed since', async () => {
  const room = await pauseAfter('Who wrote it?');
  room.claude.add('Too soon.', 'Tolstoy.');
  await room.pause();
  await expect.poll(() => room.claude.requests).toHaveLength(1);
  await room.ask('What time is it?');
  await room.quiet(700);
  await room.assistant().drained();
  expect(room.heard).toEqual(['Tolstoy.']);
});

test('with early_requests off, the model hears only of finished requests', async () => {
  const room = await pauseAfter('Write it down.', { config: 'early_requests: false' });
  room.claude.add('All right.');
  await room.pause();
  await room.say('Write it down, or rather think it over.');
  await room.assistant().drained();
  expect(room.claude.requests).toHaveLength(1);
  expect(room.claude.lastText()).toContain('think it over');
});
