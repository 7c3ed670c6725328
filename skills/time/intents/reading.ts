// These intents tell which alarms and reminders there are.
import {
  anyOf,
  call,
  changesSomething,
  readQuestion,
  type Intent,
  type Said,
  type Slots,
} from '../../../src/skills/declaration-api.ts';
import { OTHER_ALARMS, OTHER_ALERTS } from './setting.ts';

const family = 'time.read';

const ALARMS = anyOf(
  'alarms?|wak(?:e|ing) me(?: up)?|wake[ -]?up call|(?:getting|being) woken(?: up)?',
);
const REMINDERS = anyOf(
  'reminders?|remainders|alerts?|remind(?:ed|ing)?',
  '(?:need(?:ed)?|supposed|want(?:ed)?|meant?|have|had|trying) to (?:remember|not forget)|(?:should|must) i remember|(?<=(?:have|am) i )forg[eo]tt(?:en|ing)',
);
function readAlarms(said: Said): Slots | undefined {
  const isOther = changesSomething(said.words) || OTHER_ALARMS.test(said.words);
  return isOther ? undefined : readQuestion(said, ALARMS);
}

function readReminders(said: Said): Slots | undefined {
  const isOther =
    changesSomething(said.words) ||
    /^(?:remind me\b(?! what i|.* reminders)|alert me)/.test(said.words) ||
    OTHER_ALERTS.test(said.words);
  const slots = isOther ? undefined : readQuestion(said, REMINDERS);
  // An alert may be an alarm as well as a reminder.
  return slots && /\balerts?\b/.test(said.words) ? { ...slots, kind: 'any' } : slots;
}

export const readingIntents: Record<string, Intent> = {
  'alarm.list': {
    learned: { keywords: ALARMS, family, read: readAlarms },
    call: ({ when, text }) => call('list_reminders', { kind: 'alarm', name: text, when }),
  },
  'reminder.list': {
    learned: { keywords: REMINDERS, family, read: readReminders },
    call: ({ when, text, kind }) =>
      call('list_reminders', { kind: kind ? undefined : 'reminder', name: text, when }),
  },
};
