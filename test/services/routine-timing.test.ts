import { describe, expect, test } from 'vitest';
import { look } from '../../src/services/routines/marks.ts';
import { DatabaseFile } from '../../src/store/database.ts';
import { RoutineLog } from '../../src/store/routine-log.ts';
import { call } from '../support/claude-server.ts';
import { project } from '../support/routines.ts';
import { one } from '../support/schedules.ts';

const HOUR = 3_600_000;

/** A routine in London under a clock that the test moves, from six on a January morning. */
function setUp(cron) {
  const now = {
    ms: Date.parse('2027-01-13T06:00Z'),
    uptimeMs: 0,
    boot: 'first',
    zone: 'Europe/London',
  };
  const routine = { folder: '/app', name: 'tidy', cron, enabled: true };
  const { db } = new DatabaseFile(':memory:');
  const log = new RoutineLog(db);
  const runs = [];
  const live = (hours) => {
    for (let step = 0; step <= hours; step++) {
      if (step > 0) Object.assign(now, { ms: now.ms + HOUR, uptimeMs: now.uptimeMs + HOUR });
      const { mark, run } = look(routine, log.markOf(routine), now);
      if (mark) log.mark(routine, mark);
      if (run) runs.push(new Date(now.ms).toISOString().slice(8, 13));
    }
  };
  return { now, routine, db, runs, live };
}

test.each([
  ['America/New_York', 2, ['13T07', '14T12']],
  ['Asia/Tokyo', 2, ['13T07', '13T22']],
  ['Asia/Tokyo', 0, ['13T06', '13T22']],
])('moving to %s after %i hours gives one 7:00 run for each date', (zone, hours, expected) => {
  const { now, runs, live } = setUp('0 7 * * *');
  live(hours);
  now.zone = zone;
  live(30);
  expect(runs).toEqual(expected);
});

test("changing the schedule's own zone repeats no run", () => {
  const { routine, runs, live } = setUp('0 7 * * *');
  live(2);
  routine.timezone = 'America/New_York';
  live(30);
  expect(runs).toEqual(['13T07', '14T12']);
});

test('an hourly routine goes on after a move west, and after the clock is set back', () => {
  const { now, runs, live } = setUp('0 * * * *');
  live(1);
  now.zone = 'America/New_York';
  live(1);
  now.ms -= 5 * HOUR;
  live(1);
  expect(runs).toEqual(['13T07', '13T08', '13T04']);
});

describe.each([
  ['running', 'first'],
  ['off', 'second'],
])('a clock that is corrected while Jarvis is %s', (_, boot) => {
  test.each([24, 365 * 24, -3, -24, -365 * 24])(
    'after being out by %i hours runs it once a day',
    (hours) => {
      const { now, runs, live } = setUp('0 7 * * *');
      live(2);
      now.ms += hours * HOUR;
      live(0);
      runs.length = 0;
      Object.assign(now, { ms: now.ms - hours * HOUR, boot });
      live(48);
      expect(runs).toEqual(['14T07', '15T07']);
    },
  );
});

test('a mark that the released version stored still counts', () => {
  const { db, runs, live } = setUp('0 7 * * *');
  const sql = `INSERT INTO routine_marks VALUES ('/app', 'tidy', '0 7 * * * ', ?)`;
  db.prepare(sql).run(Date.parse('2027-01-11T07:00Z'));
  live(1);
  expect(runs).toEqual(['13T06', '13T07']);
});

describe('a passing fault', () => {
  const DOWN = { status: 529, type: 'overloaded_error', headers: { 'x-should-retry': 'false' } };
  async function dueAtSeven(...replies) {
    const jarvis = await project(one());
    jarvis.claude.add(...replies);
    await jarvis.at('2027-01-13T06:00Z');
    await jarvis.at('2027-01-13T07:00Z');
    return jarvis;
  }

  test('is tried again after a wait, also across a restart, and only the result is shown', async () => {
    const { at, runs, restart, events } = await dueAtSeven(
      { calls: [call('list_files', {})] },
      DOWN,
      'All tidy.',
    );
    await at('2027-01-13T07:00:20Z');
    expect(runs()).toMatchObject([{ reply: expect.stringContaining('again in 30 seconds') }]);
    await restart();
    await at('2027-01-13T07:05Z');
    await at('2027-01-13T12:00Z');
    expect(runs().map(({ outcome }) => outcome)).toEqual(['done', 'failed']);
    expect(events.filter(({ type }) => type === 'routine')).toMatchObject([{ text: 'All tidy.' }]);
  });

  test('that lasts is given up after five more tries', async () => {
    const { at, runs } = await dueAtSeven(...Array(6).fill(DOWN));
    for (const hour of [10, 12, 14, 16, 18, 20, 22]) await at(`2027-01-13T${hour}:00Z`);
    expect([runs().length, runs()[0].reply]).toEqual([6, expect.stringContaining('6 times')]);
  });

  test.each([
    ['after a change', [{ calls: [call('write_file', { path: 'n.md', content: 'x' })] }, DOWN]],
    ['when the request itself is refused', [{ status: 400, type: 'invalid_request_error' }]],
    ['when the key is rejected', [{ status: 401, type: 'authentication_error' }]],
  ])('is not assumed %s', async (_, replies) => {
    const { at, runs } = await dueAtSeven(...replies);
    await at('2027-01-13T12:00Z');
    expect(runs()).toMatchObject([{ outcome: 'failed' }]);
  });
});
