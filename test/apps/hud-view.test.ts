import { expect, test } from 'vitest';
import {
  afterClosing,
  afterCrash,
  afterPress,
  afterUndo,
  EMPTY,
  update,
} from '../../src/apps/shell/hud-view.ts';
import { QUIET_PRESSES } from '../../src/protocol/hud.ts';

const MINUTE = 60_000;

const start = (turn, text, more) => [
  { type: 'turn_started', turn, source: 'text', route: 'model', ...more },
  { type: 'heard', turn, text },
];
const say = (turn, text) => ({ type: 'reply_delta', turn, text });
const finish = (turn, more) => ({
  type: 'turn_finished',
  turn,
  outcome: 'done',
  reply: '',
  undoable: false,
  ...more,
});
const whole = (turn, more) => [...start(turn, turn, more), say(turn, 'Yes.'), finish(turn)];
const run = (turn, call) => ({ type: 'tool_started', turn, call, summary: 'Run make' });
const waiting = (...turns) => ({
  type: 'backlog',
  waiting: turns.map((turn) => ({ turn, text: turn })),
  jobs: [],
});
const JOB = { id: '1', task: 'Research', state: 'running', startedAt: 0, text: 'Reading' };
const ATTENDING = { type: 'attending', dictation: false };

const after = (events, view = EMPTY, now = 0) =>
  events.flat().reduce((sum, event) => update(sum, event, now), view);
const ids = (view) => view.entries.map(({ id }) => id);

test('an instant command typed while an answer streams has its own place', () => {
  const view = after([
    start('a', 'Tell a story'),
    say('a', 'Once upon '),
    start('b', 'what time is it', { route: 'instant' }),
    say('b', 'It is noon.'),
    say('a', 'a time'),
    finish('b'),
  ]);

  expect(view.entries).toMatchObject([
    { heard: 'Tell a story', reply: 'Once upon a time', readAt: undefined },
    { heard: 'what time is it', reply: 'It is noon.', readAt: expect.any(Number) },
  ]);
});

test("B typed while A runs shows as waiting, and A's answer stays when B starts", () => {
  const queued = after([start('a', 'A'), waiting('b')]);
  expect(queued.waiting).toEqual([{ turn: 'b', text: 'b' }]);

  const view = after([say('a', 'First.'), finish('a'), waiting(), start('b', 'B')], queued, MINUTE);

  expect(view.waiting).toEqual([]);
  expect(view.entries).toMatchObject([{ reply: 'First.' }, { heard: 'B' }]);
});

test('a request after all has been read starts clean, but for the jobs', () => {
  const read = after([
    whole('a'),
    { type: 'notice', level: 'info', text: 'Hello.' },
    { type: 'routine', title: 'News', text: 'None.' },
    { type: 'backlog', waiting: [], jobs: [JOB] },
  ]);

  const view = after([start('b', 'B')], read, MINUTE);

  expect(ids(view)).toEqual(['b']);
  expect(view.jobs).toEqual([JOB]);
});

test('listening clears what was spoken, and keeps running turns and unread answers', () => {
  const spoken = { source: 'voice' };
  const view = after([whole('said', spoken), whole('typed'), start('runs', '', spoken), ATTENDING]);

  expect(ids(view)).toEqual(['typed', 'runs']);
});

test('requests that are cancelled while they wait push no answer out', () => {
  const cancelled = (turn) => [...start(turn, turn), finish(turn, { outcome: 'cancelled' })];

  expect(ids(after([whole('a'), ...['b', 'c', 'd', 'e'].map(cancelled)]))).toEqual(['a']);
  expect(after([cancelled('b')]).entries).toMatchObject([{ cancelled: true }]);
});

test('a long answer keeps its card when it ends after many instant commands', () => {
  const view = after([start('a', 'A'), ...['b', 'c', 'd', 'e'].map(whole), finish('a')]);

  expect(ids(view)).toEqual(['a', 'd', 'e']);
});

test('a command shows its latest output until it ends or moves to the background', () => {
  const progress = (output) => ({
    type: 'tool_progress',
    turn: 'a',
    call: 'c',
    startedAt: 5,
    output,
  });
  const calls = (view) => view.entries[0].calls;
  const running = after([start('a', 'A'), run('a', 'c'), progress('one'), progress('two')]);
  const ended = { type: 'tool_finished', turn: 'a', call: 'c', status: 'ok' };

  expect(calls(running)).toMatchObject([{ progress: { startedAt: 5, output: 'two' } }]);
  expect(calls(after([ended], running))).toMatchObject([{ status: 'ok', progress: undefined }]);
  expect(calls(after([finish('a', { job: '1' })], running))).toMatchObject([
    { status: 'moved', progress: undefined },
  ]);
});

test("a problem, a question and an undo each belong to one turn's card", () => {
  const view = after([
    ...['a', 'b', 'c'].map((turn) => start(turn, turn)),
    { type: 'problem', turn: 'a', message: 'Overloaded.' },
    { type: 'confirmation_requested', turn: 'c' },
    { type: 'confirmation_requested', turn: 'b' },
    finish('a', { undoable: true }),
    finish('c', { undoable: true }),
  ]);

  expect(afterUndo(view, 'a').entries).toMatchObject([
    { problem: 'Overloaded.', asking: false, undoable: false },
    { problem: '', asking: true },
    { problem: '', asking: false, undoable: true },
  ]);
});

test("a job's result and a ring outlast the start of a turn that waited", () => {
  const view = after([
    { type: 'job_finished', title: 'Done: Research', job: { ...JOB, text: 'Found it.' } },
    { type: 'ring', id: 't', text: 'Tea.' },
    start('b', 'B'),
  ]);

  expect(view.entries[0]).toMatchObject({ title: 'Done: Research', text: 'Found it.' });
  expect(view.rings).toMatchObject([{ text: 'Tea.' }]);
  expect(after([start('s', 'Snooze', { route: 'instant' })], view).rings).toEqual([]);
});

test('a HUD that was closed reopens with the running turns and the latest answer', () => {
  const view = afterClosing(after([start('a', 'A'), whole('b'), whole('c')]));

  expect(ids(view)).toEqual(['a', 'c']);
  expect(ids(after([start('d', 'D')], view))).toEqual(['a', 'd']);
});

test('a crash of the daemon ends the cards of its turns', () => {
  const view = afterCrash(after([start('a', 'A'), run('a', 'c')]), 0);

  expect(view.entries).toMatchObject([{ cancelled: true, calls: [{ status: 'stopped' }] }]);
  expect(ids(after([start('b', 'B')], view, MINUTE))).toEqual(['b']);
});

test('the view stops growing, however many events come', () => {
  const flood = (from) =>
    Array.from({ length: 200 }, (_, at) => String(from + at)).flatMap((id) => [
      ...whole(id),
      say('long', 'x'.repeat(1000)),
      run('long', id),
      { type: 'notice', level: 'info', text: id },
      { type: 'ring', id, text: id },
      { type: 'job_finished', title: id, job: { ...JOB, id } },
    ]);
  const full = after([start('long', ''), flood(1000)]);

  expect(JSON.stringify(after(flood(2000), full))).toHaveLength(JSON.stringify(full).length);
});

test('a tick changes the checklist that was pressed, and has a card of its own only when it fails', () => {
  const checklist = (done) => ({
    kind: 'checklist',
    list: 'shopping',
    entries: [{ text: 'milk', done }],
  });
  const turn = (id, text, status, card) => [
    ...start(id, text, { route: 'instant' }),
    run(id, 'c'),
    { type: 'tool_finished', turn: id, call: 'c', status, card },
    finish(id),
  ];
  const pressed = afterPress(after(turn('a', 'read my list', 'ok', checklist(false))), MINUTE);
  const ticked = after(turn('b', QUIET_PRESSES.tick, 'ok', checklist(true)), pressed, MINUTE);
  expect(ticked.entries).toMatchObject([{ id: 'a', calls: [{ card: checklist(true) }] }]);
  expect(ids(after(turn('b', QUIET_PRESSES.tick, 'error'), pressed, MINUTE))).toEqual(['a', 'b']);
});
