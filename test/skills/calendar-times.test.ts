import { expect, test } from 'vitest';
import { movedTimes, newTimes } from '../../skills/calendar/event-times.ts';
import { periodIn } from '../../skills/calendar/period.ts';
import { routerSureOf } from '../support/intents.ts';

const HOUR = 3_600_000;
/** This is a Wednesday morning. */
const now = { ms: Date.parse('2027-03-10T10:00Z'), zone: 'UTC', uptimeMs: 0, boot: '' };
const short = ({ start, end, allDay }) =>
  [start, end].map((ms) => new Date(ms).toISOString().slice(5, allDay ? 10 : 16)).join(' ');

test.each([
  ['Friday at one', '03-12T13:00 03-12T14:00'],
  ['tomorrow from 2 to 4 pm', '03-11T14:00 03-11T16:00'],
  ['tomorrow 2-4pm', '03-11T14:00 03-11T16:00'],
  ['Friday 9:30 - 11am', '03-12T09:30 03-12T11:00'],
  ['between eleven and one on Friday', '03-12T11:00 03-12T13:00'],
  ['Friday 9 to 5', '03-12T09:00 03-12T17:00'],
  ['Friday from noon until 2', '03-12T12:00 03-12T14:00'],
  ['Friday from 10 pm to 2 am', '03-12T22:00 03-13T02:00'],
  ['tomorrow at 10 to 3 pm', '03-11T14:50 03-11T15:50'],
  ['tomorrow at quarter to four', '03-11T15:45 03-11T16:45'],
  ['tomorrow at 3 pm for an hour and a half', '03-11T15:00 03-11T16:30'],
  ['for 20 minutes on Friday at 4', '03-12T16:00 03-12T16:20'],
  ['in 2 hours', '03-10T12:00 03-10T13:00'],
  ['2027-04-01T09:00', '04-01T09:00 04-01T10:00'],
  ['2027-04-01 14:00-15:30', '04-01T14:00 04-01T15:30'],
  ['2027-04-01T09:00:00+02:00/2027-04-01T11:30:00+02:00', '04-01T07:00 04-01T09:30'],
  ['Friday at 5 pm to Sunday at 2 pm', '03-12T17:00 03-14T14:00'],
  ['today', '03-10 03-11'],
  ['on 3 May', '05-03 05-04'],
  ['2027-04-01', '04-01 04-02'],
  ['all day tomorrow', '03-11 03-12'],
  ['from 3 to 5 May', '05-03 05-06'],
  ['3 May 2 to 4 pm', '05-03T14:00 05-03T16:00'],
  ['May 3-5', '05-03 05-06'],
  ['Monday to Wednesday', '03-15 03-18'],
  ['Monday for 3 days', '03-15 03-18'],
])('a new event "%s" runs %s', (when, times) => {
  expect(short(newTimes('Talk', when, undefined, HOUR, now))).toBe(times);
});

test.each([
  ['every Tuesday at 6 pm', 'FREQ=WEEKLY;BYDAY=TU', '03-16T18:00 03-16T19:00'],
  [
    'every weekday from 9 to 9:15 am',
    'FREQ=WEEKLY;BYDAY=MO,TU,WE,TH,FR',
    '03-11T09:00 03-11T09:15',
  ],
  ['every year on 5 June', 'FREQ=YEARLY', '06-05 06-06'],
  ['every month on the 30th', 'FREQ=MONTHLY;BYMONTHDAY=28,29,30;BYSETPOS=-1', '03-30 03-31'],
])('"%s" is a series', (when, rule, times) => {
  const planned = newTimes('Talk', when, undefined, HOUR, now);
  expect([planned.repeat.rule, short(planned)]).toEqual([rule, times]);
});

test.each([
  ['Friday at 8', /morning or the evening/],
  ['next week', /Which day/],
  ['next Friday', /Do you mean/],
  ['Friday for 2 hours', /At what time/],
  ['2027-02-30', /not a date/],
  ['whenever', /don't understand/],
  ['every hour', /once a day at most/],
  ['2027-04-01T09:00 to 2027-04-01T08:00', /passed|before it starts/],
])('"%s" is asked about or refused', (when, message) => {
  expect(() => newTimes('Talk', when, undefined, HOUR, now)).toThrow(message);
});

test('dinner at eight is in the evening', () => {
  expect(short(newTimes('Dinner with Ann', 'Friday at 8', undefined, HOUR, now))).toMatch(
    /^03-12T20:00/,
  );
});

test.each([
  ['4', undefined, '03-11T16:00 03-11T16:30'],
  ['Friday', undefined, '03-12T15:00 03-12T15:30'],
  ['Monday at 9 am', undefined, '03-15T09:00 03-15T09:30'],
  ['from 2 to 4', undefined, '03-11T14:00 03-11T16:00'],
  ['half an hour earlier', undefined, '03-11T14:30 03-11T15:00'],
  ['a week later', undefined, '03-18T15:00 03-18T15:30'],
  ['all day', undefined, '03-11 03-12'],
  [undefined, '2 hours', '03-11T15:00 03-11T17:00'],
])('a move to "%s" for "%s" keeps what it leaves out', (when, duration, times) => {
  const start = Date.parse('2027-03-11T15:00Z');
  expect(
    short(movedTimes({ start, end: start + HOUR / 2, allDay: false }, when, duration, HOUR, now)),
  ).toBe(times);
});

test.each([
  ['at three', 'today at 3:00 PM'],
  ['at 9 am', 'tomorrow at 9:00 AM'],
  ['tomorrow at 8', 'tomorrow at 8:00 AM and 8:00 PM'],
  ['now', 'right now'],
])('a question "%s" is about %s', (when, said) => {
  expect(periodIn(when, now).said).toBe(said);
});

const router = () => routerSureOf(['calendar.add', 'calendar.read'], { now });

test.each([
  ['add lunch with Sam on Friday at one', { title: 'lunch with Sam', when: 'on Friday at one' }],
  [
    'put the workshop in my calendar tomorrow from 2 to 4 pm',
    { title: 'workshop', when: 'tomorrow from 2 to 4 pm' },
  ],
  [
    'schedule a call with Ann on Friday at 3 pm for half an hour',
    { title: 'call with Ann', when: 'on Friday at 3 pm for half an hour' },
  ],
  ['add dinner with Ann on Friday at 8', { title: 'dinner with Ann', when: 'on Friday at 8' }],
])('"%s" adds an event with no model', async (text, input) => {
  expect(await router().route(text)).toEqual({ name: 'add_event', input });
});

test('a missing title, day and half of the day are asked for in turn', async () => {
  const { route } = router();
  expect(await route('add an event to my calendar')).toBe('What is the event called?');
  expect(await route('piano lesson')).toBe('When is it?');
  expect(await route('Friday at 8')).toMatch(/morning or the evening/);
  expect(await route('in the evening')).toEqual({
    name: 'add_event',
    input: { title: 'piano lesson', when: 'friday at 8 pm' },
  });
});

test.each([
  'schedule a meeting tomorrow at 3 pm and invite Ann',
  'add a recurring event for choir on Friday at 7 pm',
  'add a call with Ann tomorrow after my dentist appointment',
])('"%s" wants more than an entry, so it goes to the model', async (text) => {
  expect(await router().route(text)).toBe('model');
});

test('"am I free at three" asks for a yes or a no', async () => {
  expect(await routerSureOf('calendar.read').route('am I free at three')).toEqual({
    name: 'read_calendar',
    input: { when: 'at three', free: true },
  });
});

test('a week is narrowed to a day by a question', async () => {
  const { route } = router();
  expect(await route('schedule a review with Ann next week')).toBe('On which day?');
  const { input } = await route('Thursday at 2 pm');
  expect(short(newTimes(input.title, input.when, undefined, HOUR, now))).toBe(
    '03-18T14:00 03-18T15:00',
  );
});

test.each([
  ['January 14 at 9 am EST', '01-14T14:00 01-14T15:00'],
  ['tomorrow at 9 am New York time', '03-11T14:00 03-11T15:00'],
  ['1 July from 3 to 5 pm London time', '07-01T14:00 07-01T16:00'],
  ['tomorrow at 3 pm Asia/Tokyo', '03-11T06:00 03-11T07:00'],
  ['tomorrow at 3 pm UTC+2', '03-11T13:00 03-11T14:00'],
])('"%s" is read in the zone that it names', (when, times) => {
  expect(short(newTimes('Talk', when, undefined, HOUR, now))).toBe(times);
});

test('"tomorrow" is the user\'s own in any zone, and an unknown zone is refused', () => {
  const night = { ...now, ms: Date.parse('2027-03-10T01:00Z') };
  expect(short(newTimes('Talk', 'tomorrow at 9 am EST', undefined, HOUR, night))).toMatch(
    /^03-11T14/,
  );
  expect(() => newTimes('Talk', 'Friday at 9 am Narnia time', undefined, HOUR, now)).toThrow(/ISO/);
});

test.each([
  ['until 3 am', '03-11T15:00 03-12T03:00'],
  ['until 5', '03-11T15:00 03-11T17:00'],
  ['until Friday at 2 pm', '03-11T15:00 03-12T14:00'],
])('"%s" moves only the end', (when, times) => {
  const start = Date.parse('2027-03-11T15:00Z');
  const event = { start, end: start + HOUR, allDay: false };
  expect(short(movedTimes(event, when, undefined, HOUR, now))).toBe(times);
});

test.each([
  ['add a meeting to my work calendar tomorrow at 5', { title: 'meeting', calendar: 'work' }],
  ['add haircut to my home calendar on Monday at 10', { title: 'haircut', calendar: 'home' }],
  ['add review on Friday at 2 to the work calendar', { title: 'review', calendar: 'work' }],
  ['add talk on the budget to my calendar on Friday at 2', { title: 'talk on the budget' }],
  ['add holiday from 3 to 5 May to my calendar', { title: 'holiday', when: 'from 3 to 5 May' }],
  [
    'add holiday to my calendar from 28 May to 2 June',
    { title: 'holiday', when: 'from 28 May to 2 June' },
  ],
])('"%s" keeps the calendar and the days out of the title', async (text, input) => {
  expect((await router().route(text)).input).toEqual({ when: expect.any(String), ...input });
});

test.each([
  'schedule a call tomorrow at 9 am New York time',
  'add a call tomorrow at 3 pm London time to my calendar',
  'schedule a call tomorrow at 3 pm EST',
  'schedule a call tomorrow at 8 Pacific',
  'add a review to the calendar Work tomorrow at 3 pm',
  'am I free tomorrow at 3 pm EST',
  'when does my meeting end tomorrow',
])('"%s" could be misread, so it goes to the model', async (text) => {
  expect(await router().route(text)).toBe('model');
});

test.each([
  ["what's my next meeting", { tell: 'next' }],
  ["what's my first meeting tomorrow", { when: 'tomorrow', tell: 'first' }],
  ["what's on next Friday", { when: 'next Friday' }],
  ['when am I free tomorrow', { when: 'tomorrow', free: true }],
  ['where is my dentist appointment', { about: 'dentist', tell: 'place' }],
])('"%s" asks for just that', async (text, input) => {
  const { route } = routerSureOf('calendar.read', { settings: { calendars: ['a.ics'] } });
  expect(await route(text)).toEqual({ name: 'read_calendar', input });
});

test('"what\'s on Friday" needs no classifier', async () => {
  expect((await routerSureOf([]).route("what's on Friday")).input).toEqual({ when: 'friday' });
});

test('the year is left out for a day of the coming week', () => {
  const december = { ...now, ms: Date.parse('2026-12-29T10:00Z') };
  expect(['Friday', '20 January'].map((day) => periodIn(day, december).said)).toEqual([
    'on Friday 1 January',
    'on Wednesday 20 January 2027',
  ]);
});
