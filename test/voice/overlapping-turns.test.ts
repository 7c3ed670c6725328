// The real daemon, from the microphone's frames to the speaker, when two things happen at once.
import { expect, test } from 'vitest';
import { runUserCommand } from '../../src/apps/daemon/tray-commands.ts';
import { call, hold } from '../support/claude-server.ts';
import { startInRoom } from '../support/room.ts';
import { backlogIn, eventIn, outcomesIn } from '../support/turns.ts';

const TIME = expect.stringMatching(/^It's \d/);
const look = { calls: [call('list_files', { path: '~' })] };
const write = (path) => ({ calls: [call('write_file', { path: `~/${path}`, content: 'x' })] });
const requests = (claude, count) => expect.poll(() => claude.requests).toHaveLength(count);

test('asking the time while it thinks gets both answers spoken, the time first', async () => {
  const { talk, say, claude, heard, events, assistant } = await startInRoom();
  const thinking = hold();
  claude.add({ text: [thinking, 'Vienna.'] });
  await talk('What is the capital of Austria?');
  await requests(claude, 1);
  await say('What time is it?');
  thinking.release();
  await assistant().drained();
  expect(heard).toEqual([TIME, 'Vienna.']);
  expect(outcomesIn(events).map(([, outcome]) => outcome)).toEqual(['done', 'done']);
});

test('a reply that an instant command interrupts goes on afterwards', async () => {
  const { talk, say, claude, heard, queued, holdSpeaker, play, assistant } = await startInRoom();
  claude.add('One. Two. Three.');
  holdSpeaker();
  await talk('Count to three.');
  await expect.poll(queued).toContain('One.');
  await say('What time is it?');
  play();
  await assistant().drained();
  expect(heard).toEqual([TIME, 'One.', 'Two.', 'Three.']);
});

test('two dialogs queue, and each turn gets its own answer', async () => {
  const open = [];
  const answer = (signal) => new Promise((resolve) => open.push({ resolve, signal }));
  const { assistant, claude, home, dialogs, events } = await startInRoom({
    config: 'permissions: strict',
    answer,
  });
  claude.add(write('a.txt'), 'Written.');
  assistant().ask({ text: 'Write it down.' }, 'text');
  await expect.poll(() => open).toHaveLength(1);
  const timer = assistant().ask({ text: 'Set a timer for one hour' }, 'text');
  await eventIn(events, { type: 'turn_started', turn: timer });
  assistant().ask({ text: 'What time is it?' }, 'text');
  await eventIn(events, { type: 'turn_finished' });
  expect([open.length, open[0].signal.aborted]).toEqual([1, false]);

  open[0].resolve(true);
  await expect.poll(() => open).toHaveLength(2);
  open[1].resolve(false);
  await assistant().drained();
  expect(dialogs.map(([{ summary }]) => summary)).toEqual([
    expect.stringContaining('a.txt'),
    expect.stringContaining('timer'),
  ]);
  expect(home.has('a.txt')).toBe(true);
  expect(await eventIn(events, { type: 'turn_finished', turn: timer })).toMatchObject({
    reply: "All right, I didn't do it.",
  });
});

test.each([
  ['a new spoken request', ({ talk }) => talk('Write the new one.'), [write('new.txt'), 'Done.']],
  ['an instant command', ({ talk }) => talk('Set a timer for one hour.'), []],
])(
  '"undo that" waits behind a turn, and leaves alone what %s then does',
  async (_, act, replies) => {
    const room = await startInRoom();
    const { ask, assistant, claude, home, events, parts } = room;
    await ask('Write the old one.', write('old.txt'), 'Done.');
    const thinking = hold();
    // A spoken request goes ahead of those that were typed.
    claude.add({ text: [thinking, 'Hm.'] }, ...replies, 'Fine.');
    assistant().ask({ text: 'Think hard.' }, 'text');
    assistant().ask({ text: 'How are you?' }, 'text');
    assistant().ask({ text: 'Undo that.' }, 'text');
    await expect.poll(() => backlogIn(events)?.waiting).toHaveLength(2);
    await act(room);
    await (replies.length > 0
      ? expect.poll(() => backlogIn(events).waiting).toHaveLength(3)
      : expect.poll(() => parts().timers.list()).toHaveLength(1));
    thinking.release();
    await assistant().drained();
    expect(home.has('old.txt')).toBe(false);
    expect(home.has('new.txt') || parts().timers.list().length === 1).toBe(true);
  },
);

test("a card's Undo button reverses that turn, and no later one", async () => {
  const { ask, home } = await startInRoom();
  const { turn } = await ask('Write the old one.', write('old.txt'), 'Done.');
  await ask('Write the new one.', write('new.txt'), 'Done.');
  const press = { text: 'Undo', call: { name: 'undo', input: {} }, about: turn };
  await ask(press);
  expect((await ask(press)).reply).toBe('There is nothing to undo.');
  expect([home.has('old.txt'), home.has('new.txt')]).toEqual([false, true]);
});

test('long work and the question behind it outlast the hotkey', async () => {
  const { talk, quiet, claude, events, assistant, heard } = await startInRoom();
  const reading = hold();
  claude.add(look, { text: [reading, 'Found it.'] }, 'Four.');
  await talk('Research pelicans.');
  await requests(claude, 2);
  assistant().ask({ text: 'What is two and two?' }, 'text');
  await expect
    .poll(() => backlogIn(events)?.waiting)
    .toMatchObject([{ text: 'What is two and two?' }]);

  assistant().press();
  expect(assistant().state).toBe('listening');
  await quiet(100);
  assistant().press();
  reading.release();
  await assistant().drained();
  expect(outcomesIn(events).toSorted()).toEqual([
    ['Research pelicans.', 'done'],
    ['What is two and two?', 'done'],
  ]);
  expect(heard).toEqual(['Found it.']);
});

test('talk in the room joins no request that is at work, which goes on as a job and is announced', async () => {
  const { talk, say, quiet, claude, events, assistant, heard } = await startInRoom();
  const reading = hold();
  claude.add(look, { text: [reading, 'Pelicans fish. They also fly. More.'] }, 'Pardon?', 'Yes.');
  await talk('Research pelicans.');
  await requests(claude, 2);
  await say('Did you feed the cat?');
  await assistant().drained();
  expect(claude.lastText()).toMatch(/\nDid you feed the cat\?$/);
  expect(backlogIn(events).jobs).toMatchObject([{ task: 'Research pelicans.', state: 'running' }]);

  await say('Stop.');
  await assistant().drained();
  reading.release();
  await quiet(100);
  await expect
    .poll(() => heard.slice(2))
    .toEqual([
      'Your background job is done: Research pelicans.',
      'Pelicans fish.',
      'They also fly.',
    ]);
  expect(heard.slice(0, 2)).toEqual(["I'll carry on with that in the background.", 'Pardon?']);

  await talk('Do they fly?');
  await assistant().drained();
  expect(JSON.stringify(claude.requests.at(-1).messages)).toMatch(
    /Research pelicans.*as job 1.*feed the cat.*job 1 is done.*They also fly/,
  );
});

test('a job is announced only once the user has finished speaking and been answered', async () => {
  const { talk, say, quiet, claude, assistant, heard, parts } = await startInRoom({
    config: 'follow_up: false',
  });
  const reading = hold();
  claude.add(look, { text: [reading, 'Found it.'] });
  await talk('Research pelicans.');
  await requests(claude, 2);
  await say('Do that in the background.');
  await assistant().drained();

  assistant().listen();
  await quiet(100);
  reading.release();
  await expect.poll(() => parts().query({ type: 'jobs' })).toMatchObject([{ state: 'done' }]);
  await say('What time is it?');
  await expect
    .poll(() => heard.slice(2))
    .toEqual([TIME, 'Your background job is done: Research pelicans.', 'Found it.']);
});

test.each([
  ['a new conversation', ({ afresh }) => afresh()],
  ['a typed turn', ({ ask }) => ask('Never mind that story now.', 'Fine.')],
])('a reply that was cut short is not quoted after %s', async (_, between) => {
  const room = await startInRoom();
  const { talk, claude, queued, holdSpeaker, play, assistant } = room;
  claude.add('Once upon a time. The end.');
  holdSpeaker();
  await talk('Tell me a story.');
  await expect.poll(queued).not.toEqual([]);
  assistant().stop();
  play();
  await assistant().drained();
  await between(room);
  claude.add('Hello.');
  await talk('Hello there.');
  await assistant().drained();
  expect(claude.lastText()).toContain('Hello there.');
  expect(claude.lastText()).not.toContain('cut in');
});

test('speaking over a reply ends it, and the model is told that it was cut short', async () => {
  const { talk, say, quiet, claude, queued, holdSpeaker, play, assistant, heard, events } =
    await startInRoom();
  claude.add('Once upon a time. The end.', 'A heron.');
  holdSpeaker();
  await talk('Tell me a story.');
  await expect.poll(queued).not.toEqual([]);
  await quiet(2000);
  await say('Pick another bird.');
  play();
  await assistant().drained();
  expect(claude.lastText()).toContain('cut in');
  expect(heard).toEqual(['A heron.']);
  expect(outcomesIn(events)[0]).toEqual(['Tell me a story.', 'cancelled']);
});

test('"Go to my project", a short pause, and "run the tests" are one request', async () => {
  const { talk, say, claude, assistant, heard } = await startInRoom({
    env: { XDG_DATA_DIRS: '/nowhere' },
  });
  claude.add({ text: [hold()] }, 'They pass.');
  await talk('Go to my project.');
  await requests(claude, 1);
  await say('Run the tests.');
  await assistant().drained();
  expect(claude.lastText()).toMatch(/Go to my project\. Run the tests\.$/);
  expect(heard).toEqual(['They pass.']);
});

test('a spoken request waits for a typed answer, and loses none of it', async () => {
  const { talk, claude, assistant, events } = await startInRoom();
  const thinking = hold();
  claude.add({ text: [thinking, 'First.'] }, 'Second.');
  assistant().ask({ text: 'Typed.' }, 'text');
  await requests(claude, 1);
  await talk('Spoken.');
  await expect.poll(() => backlogIn(events)?.waiting).toMatchObject([{ text: 'Spoken.' }]);
  thinking.release();
  await assistant().drained();
  expect(outcomesIn(events)).toEqual([
    ['Typed.', 'done'],
    ['Spoken.', 'done'],
  ]);
});

test('a snooze by voice closes the notification', async () => {
  const { talk, claude, assistant, parts, events } = await startInRoom();
  const { timers, desktop } = parts();
  const closed = [];
  desktop.notifications.show = async () => 7;
  desktop.notifications.close = async (id) => void closed.push(id);
  const due = { type: 'wall', local: '2001-01-01T09:00' };
  timers.set('tea', { id: 'tea', kind: 'alarm', label: 'tea', due });
  assistant().ringWhenDue();
  await eventIn(events, { type: 'ring' });

  claude.add({ calls: [call('snooze', {})] }, 'Snoozed.');
  await talk('Snooze that for me.');
  await assistant().drained();
  expect(closed).toEqual([7]);
});

test('muting closes the microphone in the middle of a spoken turn, and the answer is still spoken', async () => {
  const { talk, claude, assistant, isOpen, heard } = await startInRoom();
  const thinking = hold();
  claude.add({ text: [thinking, 'Vienna.'] });
  await talk('What is the capital of Austria?');
  assistant().muted = true;
  expect(isOpen()).toBe(false);
  thinking.release();
  await assistant().drained();
  expect([heard, isOpen(), assistant().state]).toEqual([['Vienna.'], false, 'idle']);
  expect(() => assistant().listen()).toThrow('muted');
});

test('speech starts while the model still streams', async () => {
  const { talk, claude, assistant, heard } = await startInRoom();
  const rest = hold();
  claude.add({ text: ['It is fine today.', rest, ' Tomorrow it will rain.'] });
  await talk('Describe the sky.');
  await expect.poll(() => heard).toEqual(['It is fine today.']);
  rest.release();
  await assistant().drained();
  expect(heard).toEqual(['It is fine today.', 'Tomorrow it will rain.']);
});

test('a yes with a "but" is a new request, a yes never runs a command, and a no cuts Jarvis short', async () => {
  const { talk, say, quiet, claude, assistant, heard, home, holdSpeaker, play, queued } =
    await startInRoom({
      files: { 'a.txt': 'a' },
      answer: () => new Promise(() => undefined),
    });
  const remove = { calls: [call('delete_file', { path: '~/a.txt' })] };
  claude.add(
    remove,
    { calls: [call('run_command', { command: 'rm a.txt' })] },
    remove,
    'I left it.',
  );
  await talk('Delete my draft.');
  await expect.poll(() => heard).toHaveLength(1);
  await quiet(2000);
  await say('Yes, but not that one.');
  await expect.poll(() => heard).toHaveLength(2);
  await say('Yes, go ahead.');
  await expect.poll(() => heard).toHaveLength(3);
  holdSpeaker();
  await say('No, do not.');
  await expect.poll(queued).toEqual([heard[0]]);
  await say('No.');
  await requests(claude, 4);
  play();
  await assistant().drained();
  expect(heard).toEqual([
    'Would you like me to move a dot txt to the trash?',
    'Use the dialog if you want me to run a command.',
    "I can't take a spoken answer for a command, so use the dialog.",
    'I left it.',
  ]);
  expect(home.has('a.txt')).toBe(true);
});

test("an alarm's Dismiss button leaves the running turn alone", async () => {
  const { claude, assistant, parts, events } = await startInRoom();
  const thinking = hold();
  claude.add({ text: [thinking, 'Vienna.'] });
  const closed = [];
  parts().desktop.notifications.show = async () => 7;
  parts().desktop.notifications.close = async (id) => void closed.push(id);
  assistant().ask({ text: 'What is the capital of Austria?' }, 'text');
  const due = { type: 'wall', local: '2001-01-01T09:00' };
  parts().timers.set('tea', { id: 'tea', kind: 'alarm', label: 'tea', due });
  assistant().ringWhenDue();
  await eventIn(events, { type: 'ring' });

  await runUserCommand(parts(), { type: 'dismiss_ring', id: 'tea' });
  thinking.release();
  await assistant().drained();
  expect([closed, outcomesIn(events)[0][1]]).toEqual([[7], 'done']);
});

/** A job that was typed, or spoken, has its dialog open. No other sound is playing, so a yes can count. */
async function withJobAsking(start) {
  const room = await startInRoom({
    files: { 'taxes.txt': 'a', 'note.txt': 'b' },
    answer: () => new Promise(() => undefined),
  });
  const remove = (path) => ({ calls: [call('delete_file', { path: `~/${path}` })] });
  const working = hold();
  const replies = {
    job: [{ text: [working, 'So.'], ...remove('taxes.txt') }, { text: [hold()] }],
    user: [{ calls: [call('start_job', { task: 'Tidy', needs: ['write'] })] }, 'I will.'],
  };
  room.claude.always(({ system }) =>
    replies[/in the background for/.test(system[0].text) ? 'job' : 'user'].shift(),
  );
  await start(room);
  await room.assistant().drained();
  await room.quiet(6000);
  room.heard.length = 0;
  working.release();
  await expect.poll(() => room.dialogs).toHaveLength(1);
  return { ...room, remove, user: (...more) => replies.user.push(...more) };
}
const JOB_QUESTION = [
  'Background job 1 has a question.',
  'Would you like me to move taxes dot txt to the trash?',
];
const typed = ({ assistant }) => assistant().ask({ text: 'Tidy up.' }, 'text');

test('a job that was started by voice asks aloud, and listens for a while', async () => {
  const { heard, isOpen, quiet } = await withJobAsking(({ talk }) => talk('Tidy up.'));
  await expect.poll(() => heard).toEqual(JOB_QUESTION);
  expect(isOpen()).toBe(true);
  await quiet(21_000);
  expect(isOpen()).toBe(false);
});

test("a spoken request that waits behind a job's dialog has that question put aloud", async () => {
  const { heard, talk, user, remove } = await withJobAsking(typed);
  user(remove('note.txt'));
  await talk('Delete the note.');
  await expect.poll(() => heard).toEqual(JOB_QUESTION);
});

test("a yes to a question that wasn't the last thing said only has it put again", async () => {
  const { heard, talk, user, home, assistant } = await withJobAsking(typed);
  await talk('Yes.');
  await expect.poll(() => heard).toEqual(JOB_QUESTION);
  user('Shall I tell another?');
  await talk('Tell me a joke.');
  await assistant().drained();
  await talk('Yes.');
  await expect
    .poll(() => heard)
    .toEqual([...JOB_QUESTION, 'Shall I tell another?', ...JOB_QUESTION]);
  expect(home.has('taxes.txt')).toBe(true);
});
