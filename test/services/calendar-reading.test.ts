import { describe, expect, test } from 'vitest';
import { parse, serialise } from '../../src/services/calendar/ical/document.ts';
import { withWholeCharacters } from '../../src/services/calendar/ical/entries.ts';
import { EventList } from '../../src/services/calendar/ical/events.ts';
import { newEvent } from '../../src/services/calendar/ical/new-event.ts';
import { resourcesIn } from '../../src/services/calendar/multistatus.ts';
import { calendar, event } from '../support/calendars.ts';

function read(text, { from = '2040-03-01', to = '2040-05-01', zone = 'UTC' } = {}) {
  const list = new EventList({ from: Date.parse(from), to: Date.parse(to) }, zone);
  list.add('', text);
  const events = list.events.toSorted((a, b) => a.start - b.start);
  const short = (ms) => new Date(ms).toISOString().slice(5, 16);
  return {
    events,
    warnings: list.warnings,
    starts: events.map(({ start }) => short(start)),
    spans: events.map(({ title, start, end }) => `${title} ${short(start)} ${short(end)}`),
  };
}
const daysOf = (...events) =>
  read(calendar(...events.map((lines) => event(lines)))).starts.map((start) => start.slice(0, 5));

const zone = (id, winter, summer) =>
  `BEGIN:VTIMEZONE|TZID:${id}|BEGIN:STANDARD|DTSTART:16011104T020000|RRULE:FREQ=YEARLY;BYDAY=1SU;BYMONTH=11|TZOFFSETFROM:${summer}|TZOFFSETTO:${winter}|END:STANDARD|BEGIN:DAYLIGHT|DTSTART:16010311T020000|RRULE:FREQ=YEARLY;BYDAY=2SU;BYMONTH=3|TZOFFSETFROM:${winter}|TZOFFSETTO:${summer}|END:DAYLIGHT|END:VTIMEZONE`.replaceAll(
    '|',
    '\r\n',
  );

describe('zones', () => {
  const weekly = (id) => event(`DTSTART;TZID=${id}:20400305T090000|RRULE:FREQ=WEEKLY;COUNT=2`);
  const NEW_YORK = ['03-05T14:00', '03-12T13:00'];

  test.each([
    ['Office', zone('Office', '-0500', '-0400')],
    ['"(UTC-05:00) Eastern, US"', zone('(UTC-05:00) Eastern\\, US', '-0500', '-0400')],
    ['(UTC-05:00) Eastern', zone('(UTC-05:00) Eastern', '-0500', '-0400')],
    ['EST', zone('EST', '-0500', '-0400')],
    ['America/New_York', ''],
    ['/freeassociation.sourceforge.net/Tzfile/America/New_York', ''],
    ['Eastern Standard Time', ''],
  ])("a series in the zone %s follows that zone's clock changes", (id, definition) => {
    expect(read(calendar(weekly(id), definition))).toMatchObject({
      starts: NEW_YORK,
      warnings: [],
    });
  });

  test("an unknown zone is taken as the user's, with a warning that names the event", () => {
    const text = calendar(event('SUMMARY:Call|DTSTART;TZID=Mars:20400305T090000'));
    expect(read(text, { zone: 'Asia/Tokyo' })).toMatchObject({
      starts: ['03-05T00:00'],
      warnings: [expect.stringMatching(/"Call" is in the unknown time zone "Mars"/)],
    });
  });

  test("floating times and whole days are in the user's zone", () => {
    const text = calendar(
      event('SUMMARY:A|DTSTART:20400305T090000'),
      event('SUMMARY:B|DTSTART;VALUE=DATE:20400324|DURATION:P2D', 'b'),
    );
    expect(read(text, { zone: 'Europe/Berlin' }).spans).toEqual([
      'A 03-05T08:00 03-05T08:00',
      'B 03-23T23:00 03-25T22:00',
    ]);
  });

  test('a skipped time takes the offset before the gap, and a repeated one is the first', () => {
    const at = (time) =>
      read(calendar(event(`DTSTART;TZID=America/New_York:${time}`)), { to: '2041' }).starts;
    expect([at('20400311T023000'), at('20401104T013000')]).toEqual([
      ['03-11T07:30'],
      ['11-04T05:30'],
    ]);
  });

  test.each(['Europe/Berlin', 'Australia/Lord_Howe', 'Asia/Jerusalem', 'Asia/Kolkata'])(
    'the definition that a new series carries for %s gives the same times as the zone itself',
    (name) => {
      const start = Date.parse('2040-03-05T09:00Z');
      const series = {
        uid: 'a',
        title: 'A',
        start,
        end: start,
        allDay: false,
        repeat: { rule: 'FREQ=WEEKLY' },
      };
      const text = newEvent(series, name, 0);
      const span = { from: '2044', to: '2045' };
      expect(read(text.replaceAll(name, 'Mine'), span)).toMatchObject({
        starts: read(text, span).starts,
        warnings: [],
      });
    },
  );
});

describe('repeats', () => {
  const START = 'DTSTART:20400305T090000Z';

  test.each([
    [
      'listed dates',
      'RDATE:20400307T090000Z,20400305T090000Z|RDATE;VALUE=DATE:20400309',
      '05 07 09',
    ],
    [
      'several rules',
      'RRULE:FREQ=WEEKLY;COUNT=2|RRULE:FREQ=WEEKLY;BYDAY=WE;COUNT=2',
      '05 07 12 14',
    ],
    ['a start that the rule lacks, and that counts', 'RRULE:FREQ=WEEKLY;BYDAY=WE;COUNT=2', '05 07'],
    [
      'a deletion in another zone',
      'RRULE:FREQ=DAILY;COUNT=3|EXDATE;TZID=Asia/Tokyo:20400306T180000',
      '05 07',
    ],
    [
      'a deleted day and start',
      'RRULE:FREQ=DAILY;COUNT=3|EXDATE;VALUE=DATE:20400305,20400307',
      '06',
    ],
    [
      'a rule of exceptions',
      'RRULE:FREQ=DAILY;COUNT=8|EXRULE:FREQ=WEEKLY;BYDAY=TU,WE,TH,FR',
      '05 10 11 12',
    ],
    ['an end that is a date', 'RRULE:FREQ=DAILY;UNTIL=20400306', '05 06'],
    ['an end at the very start of the last', 'RRULE:FREQ=DAILY;UNTIL=20400306T090000Z;', '05 06'],
    ['an empty rule', 'RRULE:', '05'],
  ])('a series with %s falls on the right days', (_, lines, days) => {
    expect(daysOf(`${START}|${lines}`)).toEqual(days.split(' ').map((day) => `03-${day}`));
  });

  test('a monthly series skips a month without its day', () => {
    expect(daysOf('DTSTART;VALUE=DATE:20400131|RRULE:FREQ=MONTHLY')).toEqual(['03-31']);
  });

  test('a period has its own length, and an event that began earlier is still on', () => {
    const lines =
      'SUMMARY:A|DTSTART:20400101T090000Z|DURATION:PT1H|RDATE;VALUE=PERIOD:20400220T090000Z/P11D,20400310T090000Z/20400310T120000Z';
    expect(read(calendar(event(lines))).spans).toEqual([
      'A 02-20T09:00 03-02T09:00',
      'A 03-10T09:00 03-10T12:00',
    ]);
  });

  test('a change to this and future occurrences shifts the rest, apart from those changed singly', () => {
    const text = calendar(
      event(`SUMMARY:A|${START}|DURATION:PT1H|RRULE:FREQ=DAILY;COUNT=5|EXDATE:20400309T090000Z`),
      event(
        'SUMMARY:B|RECURRENCE-ID;RANGE=THISANDFUTURE:20400306T090000Z|DTSTART:20400306T120000Z|DURATION:PT2H',
      ),
      event('SUMMARY:C|RECURRENCE-ID:20400307T090000Z|DTSTART:20400307T070000Z'),
    );
    expect(read(text).spans).toEqual([
      'A 03-05T09:00 03-05T10:00',
      'B 03-06T12:00 03-06T14:00',
      'C 03-07T07:00 03-07T07:00',
      'B 03-08T12:00 03-08T14:00',
    ]);
  });

  test('cancelled and deleted occurrences are gone, and one moved in from outside the span shows', () => {
    expect(
      daysOf(
        `${START}|RRULE:FREQ=MONTHLY|EXDATE:20400405T090000Z`,
        `RECURRENCE-ID:20400305T090000Z|${START}|STATUS:CANCELLED`,
        'RECURRENCE-ID:20400405T090000Z|DTSTART:20400406T090000Z',
        'RECURRENCE-ID:20400905T090000Z|DTSTART:20400420T090000Z',
      ),
    ).toEqual(['04-20']);
  });

  test('lone changed occurrences show, and the highest sequence wins wherever it stands', () => {
    const moved = (id, day, sequence) =>
      `RECURRENCE-ID:204003${id}T090000Z|DTSTART:204003${day}T090000Z|SEQUENCE:${sequence}`;
    expect(daysOf(moved('05', '07', 10), moved('05', '06', 9), moved('12', '13', 0))).toEqual([
      '03-07',
      '03-13',
    ]);
    expect(daysOf('DTSTART:20400308T090000Z|SEQUENCE:2', `${START}|SEQUENCE:1`)).toEqual(['03-08']);
  });

  test("Exchange's midnight names an occurrence of an all-day series", () => {
    expect(
      daysOf(
        'DTSTART;VALUE=DATE:20400405|RRULE:FREQ=WEEKLY;COUNT=2',
        'RECURRENCE-ID:20400411T220000Z|DTSTART;VALUE=DATE:20400413',
      ),
    ).toEqual(['04-05', '04-13']);
  });
});

describe('damage', () => {
  test.each([
    ['DTSTART:20400230T090000Z', /can't be read: "20400230T090000Z" is not a date/],
    ['LOCATION:Here', /can't be read: it has no start/],
    ['DTSTART:20400305T090000Z|RRULE:FREQ=MONTHLY;BYMONTHDAY=45', /may be missing on some days/],
    ['DTSTART:20400305T090000Z|RRULE:FREQ=SECONDLY', /repeats too often/],
    ['DTSTART:20400305T090000Z|RRULE FREQ=DAILY', /has a damaged line/],
    ['DTSTART:20400305T090000Z|DURATION:soon', /may end at another time/],
  ])('the event "%s" is named in a warning, and the others are read', (lines, warning) => {
    const { events, warnings } = read(
      calendar(event(`SUMMARY:Odd|${lines}`), event('SUMMARY:Fine|DTSTART:20400401', 'b')),
    );
    expect(warnings).toEqual([expect.stringMatching(warning)]);
    expect(warnings[0]).toContain('"Odd"');
    expect(events.at(-1).title).toBe('Fine');
  });

  test('a file with stray lines, a missing END and mixed line endings is read, and written back unchanged', () => {
    const text = `\ufeffbegin:vcalendar\nBEGIN:VEVENT\r\nsummary:Tea\\, and\r\n  cake\nthis line was never folded\n\ndtstart:20400305T090000Z\rBEGIN:VEVENT\nDTSTART:20400306\nEND:VEVENT\nEND:VCALENDAR`;
    const { events, warnings } = read(text);
    expect(events.map(({ title }) => title)).toEqual(['Tea, and cake', 'Untitled']);
    expect(warnings).toEqual(['The event "Tea, and cake" is cut off, so it may be wrong.']);
    expect(serialise(parse(text))).toBe(text);
  });

  test('a line that is folded inside a character is mended', () => {
    const bytes = Buffer.from(
      calendar(event('SUMMARY:Caf\xc3\r\n \xa9|DTSTART:20400305')),
      'latin1',
    );
    expect(read(withWholeCharacters(bytes).toString()).events[0].title).toBe('Café');
  });

  test('a web page is no calendar', () => {
    expect(() => read('<html>Please log in</html>')).toThrow('It is not an ICS calendar.');
  });
});

test.each([
  ['references', `${'a&#13;\n'.repeat(2000)}&lt;&amp;amp;`],
  ['a CDATA section', `<![CDATA[${'a\n'.repeat(2000)}<&amp;]]>`],
])("a server's answer may hold an event in %s", (_, data) => {
  const xml = `<d:multistatus xmlns:d="DAV:"><d:response><d:propstat><d:prop><c:calendar-data xmlns:c="c">${data}</c:calendar-data></d:prop></d:propstat></d:response></d:multistatus>`;
  const [{ properties }] = resourcesIn(xml);
  expect(properties['calendar-data'].replaceAll('\r', '')).toBe(`${'a\n'.repeat(2000)}<&amp;`);
});
