import { describe, expect, test } from 'vitest';
import { findWhen, parseWhen, questionAbout, sayDue } from '../../src/services/time/index.ts';

const nowAt = (iso) => ({ ms: Date.parse(iso), uptimeMs: 0, boot: 'first', zone: 'Europe/Berlin' });
const wednesdayAt = (time) => nowAt(`2027-01-13T${time}+01:00`);
const WEDNESDAY = wednesdayAt('10:00');
const read = (text, kind = 'reminder', now = WEDNESDAY) =>
  sayDue(parseWhen({ text, kind }, now), now);

describe('phrases, on a Wednesday at ten', () => {
  test.each([
    ['in 20 minutes', 'today at 10:20 AM'],
    ['at seven', 'today at 7:00 PM'],
    ['at 11', 'today at 11:00 AM'],
    ['seven oh five a.m.', 'tomorrow at 7:05 AM'],
    ['quarter to eight tomorrow morning', 'tomorrow at 7:45 AM'],
    ['tomorrow at 3', 'tomorrow at 3:00 PM'],
    ['tonight at eight thirty', 'today at 8:30 PM'],
    ['midnight tonight', 'tomorrow at 12:00 AM'],
    ['Wednesday at 9 am', 'Wednesday 20 January at 9:00 AM'],
    ['the day after tomorrow at noon', 'Friday 15 January at 12:00 PM'],
    ['the twenty first of May', 'Friday 21 May at 9:00 AM'],
    ['2027-02-01T08:00', 'Monday 1 February at 8:00 AM'],
    ['2027-02-01T08:00:00-05:00', 'Monday 1 February at 2:00 PM'],
    ['weekdays 08:15', 'every weekday at 8:15 AM, starting tomorrow'],
    [
      'every Monday and Thursday at 6 pm',
      'every Monday and Thursday at 6:00 PM, starting tomorrow',
    ],
    ['every other Monday', 'every 2 weeks on Monday at 9:00 AM, starting Monday 18 January'],
    ['every evening at 7', 'every day at 7:00 PM, starting today'],
    ['on the first of every month', 'every month at 9:00 AM, starting Monday 1 February'],
    ['june 5 10 am', 'Saturday 5 June at 10:00 AM'],
    ['every 15th of the month', 'every month at 9:00 AM, starting Friday 15 January'],
    ['every 25th december', 'every year at 9:00 AM, starting Saturday 25 December'],
    ['friday night at 1', 'Saturday 16 January at 1:00 AM'],
    ['friday at midnight', 'Saturday 16 January at 12:00 AM'],
    ['friday at quarter to midnight', 'Friday 15 January at 11:45 PM'],
    ['friday at ten past midnight', 'Saturday 16 January at 12:10 AM'],
    ['friday night at quarter to twelve', 'Friday 15 January at 11:45 PM'],
    ['tonight at ten to midnight', 'today at 11:50 PM'],
    ['every friday at midnight', 'every Saturday at 12:00 AM, starting Saturday 16 January'],
    ['every sunday night at 1', 'every Monday at 1:00 AM, starting Monday 18 January'],
    ['every friday at 11 at night', 'every Friday at 11:00 PM, starting Friday 15 January'],
    ['17h30', 'today at 5:30 PM'],
    ['in 12 weeks', 'Wednesday 7 April at 10:00 AM'],
    ['every 2nd day at 11', 'every 2 days at 11:00 AM, starting today'],
    [
      'every day at 7 am except Sunday',
      'every Monday, Tuesday, Wednesday, Thursday, Friday and Saturday at 7:00 AM, starting tomorrow',
    ],
    ['every day except on weekends at 7 am', 'every weekday at 7:00 AM, starting tomorrow'],
    ['every day at 7 am starting Monday', 'every day at 7:00 AM, starting Monday 18 January'],
    ['starting tomorrow every day at 11 am', 'every day at 11:00 AM, starting tomorrow'],
    ['every Friday at 8 am from March', 'every Friday at 8:00 AM, starting Friday 5 March'],
    ['every day at 8 am from Monday to Friday', 'every weekday at 8:00 AM, starting tomorrow'],
    ['every day at 5 from Monday to Friday', 'every weekday at 5:00 PM, starting today'],
    ['every day from Monday to Friday at 8 am', 'every weekday at 8:00 AM, starting tomorrow'],
    ['every month on the 5th starting 20 March', 'every month at 9:00 AM, starting Monday 5 April'],
    ['weeknights at 9', 'every weekday at 9:00 PM, starting today'],
    ['in 2 days at 5 pm', 'Friday 15 January at 5:00 PM'],
    ['for tomorrow at 8 am', 'tomorrow at 8:00 AM'],
    ['hourly', 'every hour, starting today at 11:00 AM'],
  ])('"%s" is %s', (text, expected) => expect(read(text)).toBe(expected));

  test.each([
    ['2027-04-10', 'on the 31st', '2027-05-31'],
    ['2027-01-31', 'on the 30th', '2027-03-30'],
    ['2027-02-10', 'on the 28th', '2027-02-28'],
    ['2027-02-10', 'on the last day', '2027-02-28'],
  ])('on %s, "%s" is %s', (today, text, expected) =>
    expect(parseWhen({ text, kind: 'reminder' }, nowAt(`${today}T10:00Z`)).local).toBe(
      `${expected}T09:00:00`,
    ),
  );

  test('an alarm at six is in the morning', () =>
    expect(read('tomorrow at six', 'alarm')).toBe('tomorrow at 6:00 AM'));

  test.each([
    'whenever',
    'yesterday at 3',
    'today at 9 am',
    'at 25:00',
    'February 30',
    '2/30',
    'last Friday',
    'Friday 3/4',
    'the fifth Monday of February 2027',
    'twice a day',
    'at 8 or thereafter',
    'every day at 7 am 0 times',
    'every day at 7 am for 50 years',
    'every Monday at 7 am until tomorrow',
    'tomorrow at 3 pm EST',
    'every first Monday of the month',
    'every 5 seconds',
    'every 0 days',
    'every day at 7 am except tomorrow',
    'every year in March',
    'every month in March',
    'every day at 7 am this week',
    'every day next week at 7 am',
    'every day at 7 am but not today',
    'every day at 7 am except next Monday',
    'every day at 7 am except this Friday',
    'every day at 7 am except Friday evening',
    'every day at 7 am except Monday and tomorrow',
    'every day at 7 am except Monday except Friday',
    'every day at 7 am except holidays',
    'every weekday at 7 am except the 15th',
    'every day at 7 am by Friday',
    'every day from 9 to 5',
    'every other day except Sunday',
    'every other weekday',
    'every week except Monday',
    'every month on the 5th except in March',
    'every hour until 5 pm',
    'every 20 minutes for an hour',
    'tomorrow at 7 am for a week',
    'tomorrow at 7 am at 9',
    'tomorrow in 2 hours',
    '7 am in the evening',
    'in 99999999 weeks',
    '',
  ])('"%s" is refused, not guessed at', (text) =>
    expect(() => read(text)).toThrow(/understand|passed|not a time|can repeat/),
  );
});

describe('times as people say them', () => {
  test.each([
    ['at 9 for tonight', 'today at 9:00 PM'],
    ['836pm', 'today at 8:36 PM'],
    ['8p.m.', 'today at 8:00 PM'],
    ['7 30 p m', 'today at 7:30 PM'],
    ['7:30p', 'today at 7:30 PM'],
    ['0730', 'tomorrow at 7:30 AM'],
    ['19.30', 'today at 7:30 PM'],
    ['half seven', 'today at 7:30 PM'],
    ['around eleven', 'today at 11:00 AM'],
    ['this time tomorrow', 'tomorrow at 10:00 AM'],
    ['quarter of five', 'today at 4:45 PM'],
    ['elevenish', 'today at 11:00 AM'],
    ['in the afternoon at 3', 'today at 3:00 PM'],
    ['5 am tonight', 'tomorrow at 5:00 AM'],
    ['the end of the day', 'today at 11:59 PM'],
    ['an hour later', 'today at 11:00 AM'],
    ['in about ten minutes', 'today at 10:10 AM'],
    ['2027-02-01 11:30', 'Monday 1 February at 11:30 AM'],
    ['Friday 15 at 4', 'Friday 15 January at 4:00 PM'],
  ])('"%s" is %s', (text, expected) => expect(read(text)).toBe(expected));

  test.each([
    ['5 days from today', 'Monday 18 January'],
    ['next week Wednesday', 'Wednesday 20 January'],
    ['next Monday', 'Monday 18 January'],
    ['a week tomorrow', 'Thursday 21 January'],
    ['three Fridays from now', 'Friday 29 January'],
    ['on 22.04', 'Thursday 22 April'],
    ['March 5 2027 in the morning', 'Friday 5 March'],
    ['Friday week', 'Friday 22 January'],
    ['in two weeks on Monday', 'Monday 25 January'],
    ['in 3 business days', 'Monday 18 January'],
    ['this weekend', 'Saturday 16 January'],
    ['the end of the month', 'Sunday 31 January'],
    ['next month on the 15th', 'Monday 15 February'],
    ['the first Monday of June', 'Monday 7 June'],
    ['the last Friday of this month', 'Friday 29 January'],
    ['the day before Christmas', 'Friday 24 December'],
    ['Good Friday', 'Friday 26 March'],
    ['Thanksgiving', 'Thursday 25 November'],
    ['25/3', 'Thursday 25 March'],
    ['5.3.2027', 'Friday 5 March'],
    ['5-Mar-27', 'Friday 5 March'],
    ['Fri, 5 March', 'Friday 5 March'],
    ['the fifth of March twenty twenty seven', 'Friday 5 March'],
  ])('"%s" is %s, and the reply says that it is at 9:00', (text, day) =>
    expect(read(text)).toBe(`${day} at 9:00 AM`),
  );

  test.each([
    ['at 8 am and 8 pm', 'today at 8:00 PM and tomorrow at 8:00 AM'],
    ['tomorrow morning and evening', 'tomorrow at 9:00 AM and 7:00 PM'],
    ['Monday and Thursday at 5', 'tomorrow at 5:00 PM and Monday 18 January at 5:00 PM'],
    ['daily for 7 days', 'every day at 9:00 AM until Wednesday 20 January, starting tomorrow'],
    ['twice a day at 8am and 8pm', 'every day at 8:00 AM and 8:00 PM, starting today at 8:00 PM'],
    [
      'every day at 7 am until Saturday',
      'every day at 7:00 AM until Saturday 16 January, starting tomorrow',
    ],
    [
      'every day at 7 am 5 times',
      'every day at 7:00 AM until Monday 18 January, starting tomorrow',
    ],
    [
      'every Monday in March',
      'every Monday at 9:00 AM until Monday 29 March, starting Monday 1 March',
    ],
    [
      'every day at 7 am from March 1 to March 5',
      'every day at 7:00 AM until Friday 5 March, starting Monday 1 March',
    ],
    ['Monday to Friday at 7 am', 'every weekday at 7:00 AM, starting tomorrow'],
  ])('"%s" rings %s', (text, expected) => expect(read(text)).toBe(expected));

  test.each([
    ['reminder', 'at 5', '10:00', 'today at 5:00 PM'],
    ['reminder', 'at 9', '20:00', 'today at 9:00 PM'],
    ['reminder', 'at 8', '22:00', 'tomorrow at 8:00 AM'],
    ['reminder', 'tomorrow at 10', '10:00', 'tomorrow at 10:00 AM'],
    ['reminder', 'tonight at 3', '00:30', 'today at 3:00 AM'],
    ['alarm', 'at 7', '22:00', 'tomorrow at 7:00 AM'],
    ['alarm', 'at 3', '14:00', 'today at 3:00 PM'],
    ['alarm', 'every weekday at 7', '14:00', 'every weekday at 7:00 AM, starting tomorrow'],
  ])('the %s "%s", set at %s, is plainly for %s', (kind, text, time, expected) =>
    expect(read(text, kind, wednesdayAt(time))).toBe(expected),
  );
});

describe('questions', () => {
  test.each([
    [
      'reminder',
      'tomorrow at 8',
      '10:00',
      'Is that 8 in the morning or the evening?',
      'the evening',
      'tomorrow at 8:00 PM',
    ],
    [
      'reminder',
      'every day at half past 7',
      '10:00',
      'Is that half past 7 in the morning or the evening?',
      'A.M.',
      'every day at 7:30 AM, starting tomorrow',
    ],
    [
      'reminder',
      'at 12',
      '15:00',
      'Is that 12, noon or midnight?',
      'midnight',
      'tomorrow at 12:00 AM',
    ],
    ['reminder', 'at 12', '15:00', 'Is that 12, noon or midnight?', 'noon', 'tomorrow at 12:00 PM'],
    [
      'alarm',
      'for 7',
      '15:00',
      'Is that 7 in the morning or the evening?',
      'tomorrow morning',
      'tomorrow at 7:00 AM',
    ],
    [
      'alarm',
      'for 7',
      '15:00',
      'Is that 7 in the morning or the evening?',
      'make it 7:30 pm',
      'today at 7:30 PM',
    ],
    ['reminder', 'this evening', '21:10', 'At what time?', 'ten', 'today at 10:00 PM'],
    ['reminder', 'this evening', '21:10', 'At what time?', 'in half an hour', 'today at 9:40 PM'],
    ['reminder', 'today', '10:00', 'At what time?', 'at 4', 'today at 4:00 PM'],
    ['alarm', 'tomorrow morning', '22:00', 'At what time?', 'six thirty', 'tomorrow at 6:30 AM'],
    [
      'reminder',
      'Friday 23 at 4',
      '10:00',
      'Do you mean Friday 15 January or Saturday 23 January?',
      'this Friday',
      'Friday 15 January at 4:00 PM',
    ],
    [
      'reminder',
      'Friday 23 at 4',
      '10:00',
      'Do you mean Friday 15 January or Saturday 23 January?',
      'the twenty third',
      'Saturday 23 January at 4:00 PM',
    ],
    [
      'reminder',
      'Friday 23 at 4',
      '10:00',
      'Do you mean Friday 15 January or Saturday 23 January?',
      'the 23rd of April',
      'Friday 23 April at 4:00 PM',
    ],
    [
      'reminder',
      'Monday 5 March',
      '10:00',
      'Do you mean Monday 8 March or Friday 5 March?',
      'Monday',
      'Monday 8 March at 9:00 AM',
    ],
    [
      'reminder',
      'next Friday',
      '10:00',
      'Do you mean Friday 15 January or Friday 22 January?',
      'the second one',
      'Friday 22 January at 9:00 AM',
    ],
    [
      'alarm',
      'tomorrow at 7',
      '00:30',
      'Do you mean today or Thursday 14 January?',
      'today',
      'today at 7:00 AM',
    ],
  ])(
    'the %s "%s", set at %s, gets "%s", which "%s" settles',
    (kind, text, time, asked, answer, expected) => {
      const now = wednesdayAt(time);
      const question = questionAbout(text, now, kind);
      expect(question.text).toBe(asked);
      expect(() => read(text, kind, now)).toThrow(asked);
      expect(read(question.combine(answer), kind, now)).toBe(expected);
    },
  );

  test('a phrase with two doubts gets one question after the other', () => {
    const day = questionAbout('next Friday at 8', WEDNESDAY).combine('next week');
    expect(read(questionAbout(day, WEDNESDAY).combine('pm'))).toBe('Friday 22 January at 8:00 PM');
  });

  test.each(['never mind', "what's the weather this evening", 'not in the morning', 'I am tired'])(
    '"%s" is no answer',
    (words) => expect(questionAbout('tomorrow at 8', WEDNESDAY).combine(words)).toBeUndefined(),
  );
});

describe('finding the time in a request', () => {
  test.each([
    ['tomorrow remind me at five to call Mum', 'tomorrow at five', 'remind me to call Mum'],
    [
      'remind me to buy 2 eggs on Friday at 8 p.m.',
      'on Friday at 8 p.m.',
      'remind me to buy 2 eggs',
    ],
    ['remind me at 5 to book a table for 8 pm', 'at 5', 'remind me to book a table for 8 pm'],
    [
      'remind me in half an hour to run for 20 minutes',
      'in half an hour',
      'remind me to run for 20 minutes',
    ],
    [
      'remind me daily at 8 am and 8 pm to take pills for 7 days',
      'daily at 8 am and 8 pm for 7 days',
      'remind me to take pills',
    ],
    [
      'remind me tomorrow to book a room for 3 days',
      'tomorrow',
      'remind me to book a room for 3 days',
    ],
    ['remind me to call May on the 3rd', 'on the 3rd', 'remind me to call May'],
    ['remind me to set the oven to 200 at 5', 'at 5', 'remind me to set the oven to 200'],
    ['remind me to book a table for 4 on Friday', 'on Friday', 'remind me to book a table for 4'],
    ['remind me to send the Friday report at 3', 'at 3', 'remind me to send the Friday report'],
    ['remind me to leave at 5 pm EST', 'at 5 pm EST', 'remind me to leave'],
    ['remind me tomorrow after 5 to go', 'tomorrow after 5', 'remind me to go'],
    ['set an alarm for seven thirty', 'seven thirty', 'set an alarm'],
    ['wake me at 7', 'at 7 am', 'wake me'],
    ["what's tomorrow's weather", 'tomorrow', "what's weather"],
    ['how many days until Christmas', 'Christmas', 'how many days until'],
  ])('"%s" has "%s"', (text, when, rest) => expect(findWhen(text)).toEqual({ when, rest }));

  test.each([
    'remind me to buy Christmas presents',
    "remind me about tomorrow's meeting",
    'remind me to meet her at 10 Downing Street',
    'remind me to get the daily paper',
    "remind me to watch the 9 o'clock news",
    'remind me to look at one thing',
    'remind me that I sat in the sun',
  ])('"%s" has none', (text) => expect(findWhen(text)).toBeUndefined());
});

test.each(['5 March 2030 in the morning', '5 March twenty thirty in the morning'])(
  'the year in "%s" is not a time of day',
  (phrase) => {
    expect(read(findWhen(`remind me ${phrase} to go`).when)).toMatch(/5 March 2030 at 9:00/);
  },
);

test('"coming" stays in the task when it is a verb', () => {
  expect(findWhen('John is coming Friday')).toEqual({ when: 'Friday', rest: 'John is coming' });
  expect(findWhen('remind me coming Friday to go').rest).toBe('remind me to go');
});
