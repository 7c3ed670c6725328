import { expect, test } from 'vitest';
import { edited } from '../../src/services/calendar/ical/edit.ts';
import { EventList } from '../../src/services/calendar/ical/events.ts';
import { newEvent } from '../../src/services/calendar/ical/new-event.ts';
import { calendar, event } from '../support/calendars.ts';

const HOUR = 3_600_000;
const zone = 'Europe/Berlin';

function eventsIn(text) {
  const list = new EventList({ from: Date.parse('2040'), to: Date.parse('2041') }, zone);
  list.add('', text);
  expect(list.warnings).toEqual([]);
  return list.events.sort((a, b) => a.start - b.start);
}
const listed = (text) =>
  eventsIn(text).map(
    ({ title, start }) => `${new Date(start).toISOString().slice(5, 13)} ${title}`,
  );

function change(text, at, isWholeSeries, { hours, ...edit }) {
  const target = eventsIn(text)[at];
  const times = hours && {
    start: target.start + hours * HOUR,
    end: target.end + hours * HOUR,
    allDay: target.allDay,
  };
  return edited({
    text,
    target,
    isWholeSeries,
    edit: edit.deletes ? 'delete' : { ...edit, times },
    zone,
    now: 0,
  });
}

const NY = 'TZID=America/New_York';
const SERIES = calendar(
  event(
    `SUMMARY:Gym|DTSTART;${NY}:20400305T090000|DURATION:PT1H|RRULE:FREQ=WEEKLY;BYDAY=MO;UNTIL=20400402T130000Z|EXDATE;${NY}:20400312T090000|X-ODD;A="b:c":d|BEGIN:VALARM|TRIGGER:-PT5M|END:VALARM`,
  ),
  event(
    `SUMMARY:Swim|RECURRENCE-ID;${NY}:20400319T090000|DTSTART;${NY}:20400319T090000|DTEND;${NY}:20400319T100000`,
  ),
  event(`SUMMARY:Gym|RECURRENCE-ID;${NY}:20400326T090000|DTSTART:20400329T180000Z`),
);

test('a moved series takes its deleted days, its changed ones and its end along', () => {
  expect(listed(change(SERIES, 0, true, { hours: 26, title: 'Run' }))).toEqual([
    '03-06T16 Run',
    '03-20T15 Swim',
    '03-29T18 Run',
    '04-03T15 Run',
  ]);
});

test('one changed occurrence gets the unknown fields and alarms of its series, which stays as it was', () => {
  const text = change(SERIES, 3, false, { hours: 1 });
  expect(listed(text)).toEqual([...listed(SERIES).slice(0, 3), '04-02T14 Gym']);
  expect(text).toContain(SERIES.slice(0, SERIES.indexOf('END:VEVENT')));
  expect(text).toContain(`RECURRENCE-ID;${NY}:20400402T090000`);
  expect(text.match(/X-ODD;A="b:c":d|TRIGGER/g)).toHaveLength(4);
});

test('deleting a changed occurrence leaves no trace of it, and deleting the series leaves nothing', () => {
  const text = change(SERIES, 1, false, { deletes: true });
  expect(listed(text)).toEqual(['03-05T14 Gym', '03-29T18 Gym', '04-02T13 Gym']);
  expect(text).not.toContain('Swim');
  expect(change(SERIES, 1, true, { deletes: true })).toBeNull();
});

test('an all-day series moves by whole days across a change of the clocks', () => {
  const text = calendar(
    event('SUMMARY:Bins|DTSTART;VALUE=DATE:20400319|RRULE:FREQ=WEEKLY;UNTIL=20400326'),
  );
  expect(listed(change(text, 1, true, { hours: 24 }))).toEqual(['03-19T23 Bins', '03-26T22 Bins']);
});

test("a series on several set days isn't moved to another day", () => {
  const text = calendar(event('DTSTART:20400305T090000Z|RRULE:FREQ=WEEKLY;BYDAY=MO,WE;COUNT=2'));
  expect(() => change(text, 0, true, { hours: 24 })).toThrow('repeats on set days');
  expect(listed(change(text, 0, true, { hours: 1 }))).toEqual([
    '03-05T10 Untitled',
    '03-07T10 Untitled',
  ]);
});

test.each([
  ['moved', (text) => text.replace('T090000', 'T100000')],
  [
    'given a guest',
    (text) => text.replace('END:VEVENT', 'ATTENDEE:mailto:a@example.org\r\nEND:VEVENT'),
  ],
])('an event that was %s since it was shown is left alone', (_, elsewhere) => {
  const text = calendar(event('DTSTART:20400305T090000Z'));
  const editing = {
    text: elsewhere(text),
    target: eventsIn(text)[0],
    isWholeSeries: false,
    edit: 'delete',
    zone,
    now: 0,
  };
  expect(() => edited(editing)).toThrow('changed elsewhere');
});

test('text stays text, and long lines are folded between characters', () => {
  const hostile = `${'é😀'.repeat(20)};,\\\r\nATTENDEE:mailto:x@example.org\rEND:VEVENT\u2028\0`;
  const start = Date.parse('2040-03-05');
  const added = newEvent(
    { uid: 'a', title: hostile, notes: hostile, start, end: start, allDay: false },
    zone,
    0,
  );
  const text = change(added, 0, false, { place: hostile });
  const shown = `${'é😀'.repeat(20)};,\\ ATTENDEE:mailto:x@example.org END:VEVENT`;
  expect(eventsIn(text)).toMatchObject([{ title: shown, place: shown, notes: shown, people: [] }]);
  expect(
    text.split('\r\n').every((line) => Buffer.byteLength(line) <= 75 && line.isWellFormed()),
  ).toBe(true);
});
