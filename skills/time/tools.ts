import type { Skill } from '../../src/skills/api.ts';
import { clockTools } from './clock.ts';
import { Entries } from './entries.ts';
import { reminderTools } from './reminders.ts';
import { timerTools } from './timers.ts';

const skill: Skill = (context) => {
  const entries = new Entries(context);
  return [
    ...timerTools(context, entries),
    ...reminderTools(context, entries),
    ...clockTools(context),
  ];
};

export default skill;
