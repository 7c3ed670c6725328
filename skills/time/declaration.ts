import { z } from 'zod';
import {
  call,
  Name,
  parseDuration,
  type SkillDeclaration,
} from '../../src/skills/declaration-api.ts';

const durationOf = (seconds: number): string => `${Math.abs(seconds)} seconds`;

const settings = { calendars: z.array(Name).default([]) };

export default {
  settings,
  // Whoever has a calendar's address can read it.
  secretAddresses: ['calendars'],
  destinations: ({ calendars }) =>
    calendars
      .filter((source) => /^\w+:\/\//.test(source))
      .map((address, index) => ({ what: 'calendar', name: String(index + 1), address })),
  smallModel: { tools: ['set_reminder'] },
  roles: { snoozes: 'snooze' },
  fragments: {
    timer: '([<the>] [{name}] timer|[<the>] timer (named|called|for) [the] {name})',
    timers: '(<timer>|[<the>|all [of] [<the>]] timers)',
    start: '(set|start|create|make|add|begin|put on|give me|set up|i need|i want)',
    new: '[a|an|the|my|another|a new]',
    now: '[now|right now|currently]',
  },
  slots: {
    less(words) {
      const seconds = parseDuration(words);
      return seconds ? { seconds: -seconds } : undefined;
    },
  },
  intents: {
    'clock.time': {
      rules: [
        'what time (is it|it is) <now>',
        '(what is|tell me|give me) the [current] time <now>',
        'tell me what time it is',
        '[the] [current] time',
      ],
      call: () => call('clock', { tell: 'time' }),
    },
    'clock.date': {
      rules: [
        '(what is|tell me|give me) (the [current] date [today]|todays date)',
        'what (day|date) (is it [today]|is today|it is)',
        '(todays date|[the] [current] date)',
      ],
      call: () => call('clock', { tell: 'date' }),
    },
    'timer.cancel_all': {
      rules: [
        '(cancel|stop|delete|clear|remove) (all [of] [<the>] timers|<the> timers|every timer)',
      ],
      call: () => call('cancel_timer', { all: true }),
    },
    'timer.cancel': {
      rules: ['(cancel|stop|delete|clear|remove|end|turn off) <timer>'],
      call: ({ name }) => call('cancel_timer', { name }),
    },
    'timer.pause': {
      rules: ['(pause|hold) <timer>'],
      call: ({ name }) => call('pause_timer', { name }),
    },
    'timer.resume': {
      rules: ['(resume|continue|unpause) <timer>'],
      call: ({ name }) => call('resume_timer', { name }),
    },
    'timer.status': {
      rules: [
        '[what is] [the] status (of|on) <timers>',
        '[what is] <timers> status',
        'check [on] <timers>',
        '[how (much time|much longer|long|much|many minutes) [is|do i have]|[what is the] time] (left|remaining) (on|in|for|of) <timers>',
        'how (much longer|long) on <timers>',
        'how (much time|long) does <timer> have left',
        'how much time is (left|remaining)',
      ],
      call: ({ name }) => call('timer_status', { name }),
    },
    'timer.change': {
      rules: [
        '(add|put) [another] {seconds} [more] (to|on|onto) <timer>',
        '(increase|extend|lengthen) <timer> (by|with) {seconds}',
        '(remove|subtract|take|take off|deduct) {less} (from|off [of]) <timer>',
        '(decrease|reduce|shorten) <timer> by {less}',
      ],
      call: ({ seconds = 0, name }) =>
        call('change_timer', {
          how: seconds > 0 ? 'add' : 'remove',
          duration: durationOf(seconds),
          name,
        }),
    },
    'timer.start': {
      rules: [
        '[<start>] <new> {seconds} timer [(named|called|for) [the] {name}]',
        '[<start>] <new> timer [for|of|to] {seconds} [(named|called|for) [the] {name}]',
        '[<start>] <new> timer (named|called|for) [the] {name} for {seconds}',
        '[<start>] <new> {name} timer (for|of) {seconds}',
        '<start> <new> {seconds} {name} timer',
      ],
      call: ({ seconds = 0, name }) => call('start_timer', { duration: durationOf(seconds), name }),
    },
  },
} satisfies SkillDeclaration<typeof settings>;
