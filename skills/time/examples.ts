// These requests are model-written. They decide when a small model is offered each tool.
import type { ToolExamples } from '../../src/skills/declaration-api.ts';

export default [
  {
    tool: 'start_timer',
    requests: {
      'Set a timer for 5 minutes': { duration: '5 minutes' },
      'Time twelve minutes for the potatoes': { duration: 'twelve minutes' },
      'Count down 30 seconds': { duration: '30 seconds' },
      'The cake needs two hours, time it': { duration: 'two hours' },
      'tea timer 4 min': { duration: '4 min' },
      'egg timer 7 mins': { duration: '7 mins' },
      'Timer for 15 minutes': { duration: '15 minutes' },
      'Start a twenty minute countdown': { duration: 'twenty minutes' },
      'Start a 1 hour timer called laundry': { duration: '1 hour', name: 'laundry' },
    },
  },
  {
    tool: 'change_timer',
    requests: {
      'Add 5 minutes to the timer': { how: 'add', duration: '5 minutes' },
      'Give the timer one more minute': { how: 'add', duration: '1 minute' },
      'Take 30 seconds off the timer': { how: 'remove', duration: '30 seconds' },
      'Change the timer to 10 minutes': { how: 'set', duration: '10 minutes' },
    },
  },
  {
    tool: 'pause_timer',
    requests: {
      'Pause the timer': {},
      'Hold the countdown': {},
    },
  },
  {
    tool: 'resume_timer',
    requests: {
      'Resume the timer': {},
      'Let the countdown carry on': {},
    },
  },
  {
    tool: 'cancel_timer',
    askedBy: /\b(cancel|stop|delete|remove|scrap|kill|end|clear|drop|off|rid of|forget|need)\b/i,
    requests: {
      'Cancel the timer': {},
      'Stop the tea timer': { name: 'tea' },
      'Get rid of all my timers': { all: true },
    },
  },
  {
    tool: 'timer_status',
    requests: {
      'How long is left on the timer?': {},
      'When will the timer finish?': {},
      'Check my timers': {},
      'Is the countdown still running?': {},
    },
  },
  {
    tool: 'set_alarm',
    requests: {
      'Set an alarm for 7:15': { when: '7:15' },
      'Wake me at six tomorrow': { when: 'six tomorrow' },
      'I must get up at 8 am on Monday': { when: '8 am on Monday' },
      'Alarm every day at quarter to seven': { when: 'every day at quarter to seven' },
      'Wake me up in two hours': { when: 'in two hours' },
    },
  },
  {
    tool: 'set_reminder',
    requests: {
      'Remind me to water the plants at 7 pm': { text: 'water the plants', when: '7 pm' },
      'Remind me on Sunday at ten to phone Dad': { text: 'phone Dad', when: 'Sunday at ten' },
      'In an hour, remind me about the oven': { text: 'the oven', when: 'in an hour' },
      'Ping me at 2 pm about the parcel': { text: 'the parcel', when: '2 pm' },
      'Remind me to stretch in 10 minutes': { text: 'stretch', when: 'in 10 minutes' },
      'Tell me to leave at 3:30': { text: 'leave', when: '3:30' },
      "Don't let me miss the bus tomorrow at 8": { text: 'the bus', when: 'tomorrow at 8' },
      'Alert me every Tuesday at 9 to pay Sam': { text: 'pay Sam', when: 'every Tuesday at 9' },
    },
  },
  {
    tool: 'list_reminders',
    requests: {
      'What reminders do I have?': {},
      'List my alarms': {},
      'Is an alarm set for tomorrow?': {},
      'What did I ask to be reminded of?': {},
    },
  },
  {
    tool: 'cancel_reminder',
    askedBy: /\b(cancel|stop|delete|remove|scrap|kill|clear|drop|off|rid of|forget|need)\b/i,
    requests: {
      'Cancel the reminder about the plants': { name: 'plants' },
      'Delete my gym alarm': { name: 'gym' },
      'I no longer need the rent reminder': { name: 'rent' },
      'Cancel my 7 am alarm': { kind: 'alarm', when: '7 am' },
    },
  },
  {
    tool: 'move_reminder',
    requests: {
      'Move my alarm to 7:30': { to: '7:30', kind: 'alarm' },
      'Push the rent reminder to Friday': { to: 'Friday', name: 'rent' },
      'Make that nine instead': { to: 'nine' },
    },
  },
  {
    tool: 'snooze',
    requests: {
      Snooze: {},
      'Snooze it for five minutes': { duration: 'five minutes' },
    },
  },
  {
    tool: 'read_calendar',
    requests: {
      'What is on my calendar?': {},
      'Do I have any meetings today?': { when: 'today' },
      'When is my next appointment?': {},
      'Am I free tomorrow morning?': { when: 'tomorrow morning' },
      'Check my diary': {},
      'Anything planned for this evening?': { when: 'this evening' },
      'What does my schedule look like?': {},
      'What have I got on next week?': { when: 'next week' },
    },
  },
  {
    tool: 'clock',
    requests: {
      'What time is it in Chicago?': { tell: 'time', place: 'Chicago' },
      'Current time in Delhi': { tell: 'time', place: 'Delhi' },
      'What is the date in Sydney?': { tell: 'date', place: 'Sydney' },
    },
  },
  {
    tool: 'time_until',
    requests: {
      'How many days until Christmas?': { when: 'Christmas' },
      'How long is it till 14 May?': { when: '14 May' },
    },
  },
] satisfies ToolExamples[];
