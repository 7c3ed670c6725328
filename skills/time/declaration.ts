import { parseDuration, type SkillDeclaration } from '../../src/skills/declaration-api.ts';
import { changingIntents } from './intents/changing.ts';
import { clockIntents } from './intents/clock.ts';
import { readingIntents } from './intents/reading.ts';
import { settingIntents } from './intents/setting.ts';
import { timerIntents } from './intents/timers.ts';

export default {
  about: {
    title: 'Timers and reminders',
    icon: 'AlarmClock',
    description: 'Sets timers, alarms and reminders, and tells the time.',
  },
  smallModel: { tools: ['set_reminder'] },
  roles: {
    snoozes: 'snooze',
    pausesTimers: 'pause_timer',
    resumesTimers: 'resume_timer',
    changesTimers: 'change_timer',
    cancelsTimers: 'cancel_timer',
  },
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
    ...clockIntents,
    ...timerIntents,
    ...settingIntents,
    ...readingIntents,
    ...changingIntents,
  },
} satisfies SkillDeclaration;
