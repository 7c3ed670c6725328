// The real daemon, when the user pauses what Jarvis is saying.
import { expect, test } from 'vitest';
import { hold } from '../support/claude-server.ts';
import { startInRoom } from '../support/room.ts';

async function pausedIn(reply) {
  const room = await startInRoom();
  room.claude.add(reply);
  room.holdSpeaker();
  await room.talk('Count to three.');
  await expect.poll(room.queued).toContain('One.');
  await room.say('Pause.');
  await expect.poll(room.queued).toEqual(['Paused.']);
  room.play();
  return room;
}

const calls = ({ events }) => events.filter(({ type }) => type === 'tool_started');

test('"pause" stops the reply and leaves the music alone, and "resume" goes on with it later', async () => {
  const room = await pausedIn('One. Two. Three.');
  await room.assistant().drained();
  await room.quiet(6000);
  expect([room.heard, room.assistant().state, room.isOpen()]).toEqual([['Paused.'], 'idle', false]);

  await room.talk('Resume.');
  await room.assistant().drained();
  expect([room.heard, calls(room)]).toEqual([['Paused.', 'One.', 'Two.', 'Three.'], []]);
  expect(room.claude.requests).toHaveLength(1);
});

test('a reply that is still arriving is heard whole and in order', async () => {
  const [second, third] = [hold(), hold()];
  const room = await pausedIn({ text: ['One. ', second, 'Two. ', third, 'Three.'] });
  second.release();
  await expect.poll(() => room.events.some(({ text }) => text === 'Two.')).toBe(true);
  await room.say('Go on.');
  await expect.poll(() => room.heard).toContain('Two.');
  third.release();
  await room.assistant().drained();
  expect(room.heard).toEqual(['Paused.', 'One.', 'Two.', 'Three.']);
});

test('after another question, "resume" is for the music again', async () => {
  const room = await pausedIn('One. Two. Three.');
  await room.assistant().drained();
  await room.ask('Who wrote it?', 'Tolstoy.');
  expect((await room.ask('Resume')).tools).toMatchObject([{ name: 'control_media' }]);
});

test('a typed "resume" has the rest spoken too', async () => {
  const room = await pausedIn('One. Two. Three.');
  await room.assistant().drained();
  await room.ask('resume');
  await expect.poll(() => room.heard).toEqual(['Paused.', 'One.', 'Two.', 'Three.']);
});

test('an instant command over a resumed reply is answered first', async () => {
  const room = await pausedIn('One. Two. Three.');
  await room.assistant().drained();
  room.holdSpeaker();
  await room.talk('Resume.');
  await expect.poll(room.queued).toContain('One.');
  await room.say('What time is it?');
  await expect.poll(room.queued).toEqual([expect.stringMatching(/^It's /)]);
  room.play();
  await room.assistant().drained();
  expect(room.heard.slice(-3)).toEqual(['One.', 'Two.', 'Three.']);
});
