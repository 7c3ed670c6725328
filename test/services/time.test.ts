import { join } from 'node:path';
import * as fc from 'fast-check';
import { describe, expect, onTestFinished, test } from 'vitest';
import { DatabaseFile } from '../../src/store/database.ts';
import { TimerRows } from '../../src/store/timer-rows.ts';
import { parseDuration, parseWhen, sayDuration, spanOf } from '../../src/services/time/index.ts';
import { Timers } from '../../src/services/time/timers.ts';
import { scratch } from '../support/home.ts';

const MINUTE = 60_000;
const YEAR = 365 * 1440;
const nowAt = (iso, zone = 'Europe/Berlin') => ({
  ms: Date.parse(iso),
  uptimeMs: 0,
  boot: 'first',
  zone,
});
const WEDNESDAY = nowAt('2027-01-13T10:00+01:00');

describe('durations', () => {
  test.each([
    ['45-second', 45],
    ['a twenty-five-minute', 1500],
    ['two hours and a half', 9000],
    ['a quarter of an hour', 900],
    ['one and a half hours', 5400],
    ['half an hour', 1800],
    ['three quarters of an hour', 2700],
    ['1h30m', 5400],
    ['an hour twenty', 4800],
    ['2.5 minutes', 150],
    ['a couple of minutes', 120],
    ['one hundred and twenty seconds', 120],
    ['PT10M', 600],
    ['600', undefined],
    ['5 parsecs', undefined],
    ['5 minutes ago', undefined],
    ['-5 minutes', undefined],
    ['', undefined],
  ])('"%s" is %s seconds', (phrase, seconds) => expect(parseDuration(phrase)).toBe(seconds));

  test('whatever is said back reads as the same duration', async () => {
    await fc.assert(
      fc.property(
        fc.integer({ min: 1, max: 3e7 }),
        (seconds) => parseDuration(sayDuration(seconds)) === seconds,
      ),
      { seed: 4 },
    );
  });
});

describe('ringing', () => {
  /** Real rows, under a clock that the test moves. */
  function setUp(start) {
    const now = { ...start };
    const { db } = new DatabaseFile(join(scratch(), 'assistant.sqlite3'));
    onTestFinished(() => db.close());
    const faults = [];
    const rings = [];
    let timers;
    const restart = () => {
      timers?.[Symbol.dispose]();
      timers = new Timers(new TimerRows(db), () => ({ ...now }));
      timers.start({
        ring: ({ lateSince }) =>
          rings.push(`${new Date(now.ms).toISOString().slice(5, 16)}${lateSince ? ' late' : ''}`),
        fault: (error) => faults.push(error),
      });
    };
    restart();
    onTestFinished(() => {
      timers[Symbol.dispose]();
      expect(faults.filter(({ code }) => code !== 'SQLITE_READONLY')).toEqual([]);
    });
    const jump = (minutes, uptime = minutes) => {
      now.ms += minutes * MINUTE;
      now.uptimeMs += uptime * MINUTE;
      timers.check();
    };
    return {
      now,
      rings,
      restart,
      jump,
      refuseWrites: (on) => db.pragma(`query_only = ${on}`),
      count: () => timers.list().length,
      set: (text, zone) =>
        timers.set(text, {
          id: text,
          kind: 'alarm',
          label: '',
          due: parseWhen({ text, kind: 'alarm', zone }, now),
        }),
      timer: (minutes) =>
        timers.set('t', { id: 't', kind: 'timer', label: '', due: spanOf(minutes * 60, now) }),
      live(hours) {
        for (let step = 0; step < hours * 4; step++) jump(15);
      },
    };
  }

  test.each([
    ['America/Chicago', undefined],
    ['Asia/Tokyo', 'America/Chicago'],
  ])('weekdays at 08:15 in Chicago ring at 08:15 there, for a user in %s', (zone, named) => {
    const { set, live, rings } = setUp(nowAt('2027-03-10T12:00Z', zone));
    set('every weekday at 8:15', named);
    live(7 * 24);
    expect(rings).toEqual([
      '03-10T14:15',
      '03-11T14:15',
      '03-12T14:15',
      '03-15T13:15',
      '03-16T13:15',
    ]);
  });

  test.each([
    ['at 8 am and 8 pm', ['01-13T19:00', '01-14T07:00']],
    ['daily for 3 days at noon', ['01-13T11:00', '01-14T11:00', '01-15T11:00']],
    ['every Thursday at 8 am and 8 pm for a week', ['01-14T07:00', '01-14T19:00']],
  ])('"%s" rings just that often, also across a restart, and is then gone', (text, expected) => {
    const { set, live, restart, rings, count } = setUp(nowAt('2027-01-13T09:00Z'));
    set(text);
    live(24);
    restart();
    live(8 * 24);
    expect([rings, count()]).toEqual([expected, 0]);
  });

  test.each([
    ['2027-03-26T12:00Z', ['03-27T01:30', '03-28T01:00', '03-29T00:30']],
    ['2027-10-29T12:00Z', ['10-30T00:30', '10-31T00:30', '11-01T01:30']],
  ])('daily at 02:30 in Berlin rings once a day across the change after %s', (start, expected) => {
    const { set, live, rings } = setUp(nowAt(start));
    set('every day at 2:30 am');
    live(72);
    expect(rings).toEqual(expected);
  });

  test('after a suspend, what was missed rings once, marked late, and repeats come in no burst', () => {
    const { set, jump, rings, restart } = setUp(nowAt('2027-01-13T13:50+01:00'));
    set('14:00');
    set('every 15 minutes');
    jump(78);
    restart();
    jump(1);
    expect(rings).toEqual(['01-13T14:08 late', '01-13T14:08 late']);
    jump(11);
    expect(rings.slice(2)).toEqual(['01-13T14:20']);
  });

  test('setting the clock moves no timer, and rings no alarm twice', () => {
    const { set, timer, jump, live, rings } = setUp(WEDNESDAY);
    timer(10);
    jump(-120, 0);
    jump(10);
    expect(rings).toEqual(['01-13T07:10']);
    set('every day at 8:25 am');
    live(1);
    jump(-180, 0);
    timer(600);
    jump(900, 0);
    live(1);
    expect(rings.slice(1)).toEqual(['01-13T07:25']);
  });

  test('a timer outlives a reboot, and an alarm follows the user west without ringing again', () => {
    const { now, set, timer, jump, live, restart, rings } = setUp(WEDNESDAY);
    timer(30);
    set('every day at 11 am');
    Object.assign(now, { boot: 'second', uptimeMs: 1e9 });
    restart();
    jump(15);
    live(1);
    now.zone = 'America/New_York';
    live(31);
    expect(rings).toEqual(['01-13T09:30', '01-13T10:00', '01-14T16:00']);
  });

  describe.each(['while running', 'while off'])('a clock that is corrected %s', (when) => {
    function withWrongClock(start = WEDNESDAY) {
      const parts = setUp(start);
      const { now, jump, restart } = parts;
      const setClock = (minutes) => {
        if (when === 'while running') return jump(minutes, 0);
        Object.assign(now, { ms: now.ms + minutes * MINUTE, uptimeMs: 0, boot: `${now.boot}+` });
        restart();
      };
      return { ...parts, setClock };
    }

    test.each([
      ['every day at 7 am', YEAR, ['01-14T06:00', '01-15T06:00']],
      ['every day at 1 pm', 300, ['01-13T12:00', '01-14T12:00']],
      ['every other Thursday at 7 am', YEAR, ['01-14T06:00']],
      ['every month on the 14th at 7 am', 70 * YEAR, ['01-14T06:00']],
      ['every day at 7 am starting Friday', YEAR, ['01-15T06:00']],
      ['tomorrow at 7 am', YEAR, ['01-14T06:00']],
      ['in 3 hours', YEAR, ['01-13T12:00']],
    ])('after being ahead still rings "%s"', (text, minutes, expected) => {
      const { set, setClock, live, rings } = withWrongClock();
      set(text);
      setClock(minutes);
      setClock(-minutes);
      rings.length = 0;
      live(48);
      expect(rings).toEqual(expected);
    });

    test('rings a series that was set while it was ahead', () => {
      const { set, setClock, live, rings } = withWrongClock(nowAt('2028-01-13T10:00+01:00'));
      set('every day at 7 am');
      setClock(-YEAR);
      live(24);
      expect(rings).toEqual(['01-14T06:00']);
    });

    test.each([1440, 20 * YEAR])('after being %i minutes behind rings nothing twice', (minutes) => {
      const { set, setClock, live, rings } = withWrongClock();
      set('every day at 11 am');
      live(2);
      setClock(-minutes);
      live(1);
      setClock(minutes);
      live(24);
      expect(rings).toEqual(['01-13T10:00', '01-14T10:00']);
    });
  });

  test('a timer ends on time after a reboot, whether the clock was corrected or is now behind', () => {
    const { now, timer, jump, live, restart, rings } = setUp(nowAt('2028-01-13T09:00Z'));
    timer(30);
    jump(-YEAR, 0);
    jump(15);
    Object.assign(now, { boot: 'second', uptimeMs: 0 });
    restart();
    live(1);
    timer(30);
    Object.assign(now, { boot: 'third', uptimeMs: 0, ms: Date.parse('2001-02-01T00:00Z') });
    restart();
    live(1);
    expect(rings).toEqual(['01-13T09:30', '02-01T00:30']);
  });

  test('on a full disk each time rings once, whatever restarts come between', () => {
    const { set, live, restart, refuseWrites, rings, count } = setUp(WEDNESDAY);
    set('at 10:30 am');
    set('every day at 11 am');
    refuseWrites(true);
    live(2);
    restart();
    live(24);
    refuseWrites(false);
    restart();
    live(1);
    expect([rings, count()]).toEqual([['01-13T09:30', '01-13T10:00', '01-14T10:00'], 1]);
  });

  test("the 31st of each month is a short month's last day, and then the 31st again", () => {
    const { set, jump, rings } = setUp(nowAt('2027-01-30T09:00Z', 'UTC'));
    set('every month on the 31st');
    for (let day = 0; day < 61; day++) jump(1440);
    expect(rings).toEqual(['01-31T09:00', '02-28T09:00', '03-31T09:00']);
  });
});
