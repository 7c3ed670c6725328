import { expect, test } from 'vitest';
import { periodOf } from '../../src/services/time/periods.ts';
import { routerSureOf } from '../support/intents.ts';

const SETTING = ['alarm.set', 'reminder.set', 'calendar.add'];
const READING = ['calendar.read', 'alarm.list', 'reminder.list'];
const CHANGING = ['alarm.cancel', 'reminder.cancel', 'alarm.move', 'reminder.move'];
const CLOCK = ['clock.time', 'clock.date', 'clock.world', 'clock.until'];
const TIMERS = 'start cancel cancel_all pause resume status change'
  .split(' ')
  .map((verb) => `timer.${verb}`);
const ALL = [...SETTING, ...READING, ...CHANGING, ...CLOCK, ...TIMERS, 'snooze'];
const CALENDAR = { settings: { calendars: ['a.ics'] } };

test.each([
  [SETTING, 'Wake me up at 6:30 am tomorrow', 'set_alarm', { when: 'at 6:30 am tomorrow' }],
  [SETTING, 'set a gym alarm for 5 pm please', 'set_alarm', { when: '5 pm', name: 'gym' }],
  [
    SETTING,
    'Remind me to cancel the milk at 4 pm',
    'set_reminder',
    { text: 'cancel the milk', when: 'at 4 pm' },
  ],
  [
    SETTING,
    'I have to call Priya tomorrow, remind me',
    'set_reminder',
    { text: 'call Priya', when: 'tomorrow' },
  ],
  [
    READING,
    'what alarms do I have tomorrow',
    'list_reminders',
    { kind: 'alarm', when: 'tomorrow' },
  ],
  [READING, 'when is my dentist reminder', 'list_reminders', { kind: 'reminder', name: 'dentist' }],
  [
    SETTING,
    'set two alarms, one at 8 am and one at 8 pm',
    'set_alarm',
    { when: 'at 8 am and at 8 pm' },
  ],
  [
    SETTING,
    'set a remainder to stretch at 4 pm',
    'set_reminder',
    { text: 'stretch', when: 'at 4 pm' },
  ],
  [SETTING, 'let me know at 4 pm to stretch', 'set_reminder', { text: 'stretch', when: 'at 4 pm' }],
  [
    SETTING,
    'notification at 4 pm to stretch',
    'set_reminder',
    { text: 'stretch', when: 'at 4 pm' },
  ],
  [READING, 'what are my alarm settings', 'list_reminders', { kind: 'alarm' }],
  [READING, 'what alerts do I have', 'list_reminders', {}],
  [READING, 'what was I meant to remember', 'list_reminders', { kind: 'reminder' }],
  [READING, 'June events', 'read_calendar', { when: 'June' }],
  [READING, 'do I have to be somewhere tomorrow', 'read_calendar', { when: 'tomorrow' }],
  [
    READING,
    'am I free from 2 to 4 tomorrow',
    'read_calendar',
    { when: 'tomorrow between 2 and 4', free: true },
  ],
  [CLOCK, 'what time is it in Stowe Vermont', 'clock', { tell: 'time', place: 'Vermont' }],
  [CLOCK, 'what day will Christmas be', 'clock', { tell: 'date', when: 'Christmas' }],
  [
    CLOCK,
    'what date is the last Friday of the month',
    'clock',
    { tell: 'date', when: 'the last Friday of the month' },
  ],
  [READING, "what's on tomorrow", 'read_calendar', { when: 'tomorrow' }],
  [READING, 'what does my week look like', 'read_calendar', { when: 'week' }],
  [
    CHANGING,
    'cancel my dentist reminder',
    'cancel_reminder',
    { kind: 'reminder', name: 'dentist' },
  ],
  [CHANGING, 'delete all my alarms', 'cancel_reminder', { kind: 'alarm', all: true }],
  [CHANGING, 'cancel my next alarm', 'cancel_reminder', { kind: 'alarm', when: 'next' }],
  [
    CHANGING,
    "move my 7 o'clock alarm to 7:30",
    'move_reminder',
    { kind: 'alarm', when: "7 o'clock", to: '7:30' },
  ],
  [
    CHANGING,
    'move the reminder to cancel the milk to Friday',
    'move_reminder',
    { kind: 'reminder', name: 'cancel milk', to: 'Friday' },
  ],
  [
    CHANGING,
    'push my alarm back half an hour',
    'move_reminder',
    { kind: 'alarm', to: '30 minutes later' },
  ],
  ['snooze', 'snooze it for five more minutes', 'snooze', { duration: '300 seconds' }],
  [CLOCK, 'have you got the time', 'clock', { tell: 'time' }],
  [CLOCK, "tomorrow's date", 'clock', { tell: 'date', when: 'tomorrow' }],
  [
    CLOCK,
    'what day of the week is the 14th of May',
    'clock',
    { tell: 'date', when: 'the 14th of May' },
  ],
  [CLOCK, 'what time is it in San Francisco', 'clock', { tell: 'time', place: 'San Francisco' }],
  [CLOCK, 'how many sleeps until Christmas', 'time_until', { when: 'Christmas' }],
  [
    TIMERS,
    'time the eggs for six minutes',
    'start_timer',
    { duration: '360 seconds', name: 'eggs' },
  ],
  [
    TIMERS,
    'knock a minute off the timer',
    'change_timer',
    { how: 'remove', duration: '60 seconds' },
  ],
  [TIMERS, 'take the timer off hold', 'resume_timer', {}],
  [TIMERS, 'stop the timer for a moment', 'pause_timer', {}],
  [TIMERS, 'get rid of my timers', 'cancel_timer', { all: true }],
])('among %j, "%s" calls %s', async (intents, text, name, input) => {
  expect(await routerSureOf(intents).route(text)).toEqual({ name, input });
});

test.each([
  [SETTING, ['set an alarm', 'For what time?', 'six am'], 'set_alarm', { when: 'six am' }],
  [
    SETTING,
    [
      'set a reminder',
      'What should I remind you about?',
      'to buy milk',
      'For what time?',
      'in ten minutes',
    ],
    'set_reminder',
    { text: 'buy milk', when: 'in ten minutes' },
  ],
  [
    SETTING,
    ['remind me tomorrow at 8 to run', expect.stringMatching(/morning or the evening/), 'evening'],
    'set_reminder',
    { text: 'run', when: 'tomorrow at 8 pm' },
  ],
  [
    CHANGING,
    ['change my alarm', 'To what time?', '8'],
    'move_reminder',
    { kind: 'alarm', to: '8' },
  ],
  [
    TIMERS,
    ['start a pasta timer', 'For how long?', 'nine minutes'],
    'start_timer',
    { duration: '540 seconds', name: 'pasta' },
  ],
  [
    TIMERS,
    ['shorten the timer', 'By how long?', 'two minutes'],
    'change_timer',
    { how: 'remove', duration: '120 seconds' },
  ],
  [
    CLOCK,
    ['what time is it in Australia', expect.stringMatching(/Which city.*Sydney/), 'Perth'],
    'clock',
    { tell: 'time', place: 'Perth, Australia' },
  ],
  [
    CLOCK,
    ['what time is it in another city', 'For which place?', 'Lima'],
    'clock',
    { tell: 'time', place: 'Lima' },
  ],
  [
    TIMERS,
    ['could I have a timer', 'For how long?', 'a minute'],
    'start_timer',
    { duration: '60 seconds' },
  ],
])('among %j, what is missing is asked for in %j', async (intents, talk, name, input) => {
  const { route } = routerSureOf(intents);
  const answers = [];
  for (const text of talk.filter((_, at) => at % 2 === 0)) answers.push(await route(text));
  expect(answers).toEqual([...talk.filter((_, at) => at % 2 === 1), { name, input }]);
});

test.each([
  'cancel my dentist appointment',
  'delete the meeting from my calendar',
  'turn off the alarm',
  'change my alarm sound',
  'I slept through my alarm',
  'remind me who won the cup',
  'remind me to buy milk when I get home',
  'remind Tom to buy milk',
  "what's on TV tonight",
  'what time is it in Narnia',
  'what time does the bank open',
  'how many days until my birthday',
  'my timer is broken',
  'what time is it in New England',
  'are there any weather alerts',
])('"%s" goes to the model, however sure the classifier is', async (text) => {
  expect(await routerSureOf(ALL).route(text)).toBe('model');
});

test('one particular event is looked for only when there is a calendar', async () => {
  const text = 'when is my haircut';
  expect(await routerSureOf(READING).route(text)).toBe('model');
  expect(await routerSureOf(READING, CALENDAR).route(text)).toEqual({
    name: 'read_calendar',
    input: { about: 'haircut' },
  });
});

test.each([
  'tell me if my alarm is set for 7 am',
  'my alarm is set for 7 am right',
  'verify the alarm for 7 am',
  'alarms for 7 am',
  "when's the 7 am alarm",
  'alarm timings tomorrow',
  "let me know about tomorrow's meetings",
  'remind me to add milk to my shopping list',
])('"%s" sets nothing', async (text) => {
  expect(await routerSureOf(SETTING).recognise(text)).toBeUndefined();
});

test.each([
  ['meeting with Mark tomorrow at 3 pm', { text: 'meeting with Mark', when: 'tomorrow at 3 pm' }],
  ['I need a meeting with Leila', { text: 'meeting with Leila' }],
  ["add Zara's birthday", { text: "Zara's birthday" }],
])('"%s" is a new event', async (text, slots) => {
  expect(await routerSureOf(SETTING).recognise(text)).toEqual({ intent: 'calendar.add', slots });
});

test.each([
  ['next week', /^next week$/],
  ['next Friday', /^on Friday/],
  ['tomorrow between 2 and 4', /^tomorrow between 2:00.PM and 4:00.PM$/],
  ['today between nine and five', /^today between 9:00.AM and 5:00.PM$/],
  ['tonight between 8 and 10', /^today between 8:00.PM and 10:00.PM$/],
])('the period "%s" is read with no question', (phrase, said) => {
  const now = { ms: Date.parse('2027-03-10T10:00Z'), zone: 'UTC', uptimeMs: 0, boot: '' };
  expect(periodOf(phrase, now).said).toMatch(said);
});
