// This intent tells which events there are, and whether the user is free.
import {
  accountsOf,
  anyOf,
  calendarSettings,
  call,
  changesSomething,
  given,
  PRIVATE_EVENT,
  readQuestion,
  settingsOf,
  without,
  type Intent,
  type IntentContext,
  type Said,
  type SlotParser,
  type Slots,
} from '../../../src/skills/declaration-api.ts';
import { ZONE_WORDS } from './zone-words.ts';

const CALENDAR = anyOf(
  'calend[ae]rs?|schedule[ds]?|diary|agenda|planner|events?|meetings?|appointments?|plans?|planned|engagements?|commitments?|itinerary',
);
/** "How does Friday look" has no word for the calendar, only a day. */
const DAY_HINTS = anyOf(
  'today|tomorrow|tonight|\\w+day|week|weekend|morning|afternoon|evening|month|todays|tomorrows',
);
const ABOUT_MY_TIME = anyOf(
  '(?:am i|i am|im|will i be) (?:free|busy|available|booked|doing|supposed)|busy am i|(?:do|if) i have|have i got|what i have|anything|my (?:day|week|weekend|\\w+day)',
  '^(?:what is|anything) (?:on|coming up|happening)|(?:when|what time|what day) (?:is|does) my|when my',
  '(?:some|any)where|whens my|where (?:do|should|must) i (?:\\w+ to )?be|(?:when|what time|what day) (?:is our|am i|do i)|free (?:time|slots?)|coming up|lined up|was added|did (?:i|you) (?:add|put)',
  '(?:where|which day|which date|how long) is my|am i (?:seeing|meeting)|(?:have|do) we (?:got|have)|something on|attend(?:ing)?|when i (?:have|need) to',
);
const NOT_THE_CALENDAR = anyOf(
  'alarms?|reminders?|timers?|list$|to-?do list|between|near|nearby|local|around (?:me|here)|in town|who(?! (?:am i|do i)| is .* with$)|last|(?:after|before) (?:my|the)',
  'due|expire|arriv\\w+|pay\\w*|bill|package|order|boarding|vacation days|days off',
);

const CLOCK = String.raw`(?:noon|(?:\d\d?(?::\d\d)?|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve)(?: thirty)?(?: o'?clock)?(?: ?[ap]\.?m\b\.?)?)`;
const TWO_TIMES = new RegExp(
  `\\b(?:between|from) (${CLOCK}) (?:and|to|until|till) (${CLOCK})(?!\\w)`,
  'i',
);

const ASKS_IF_FREE =
  /\b(?:am i|i am|im|will i be) (?:free|busy|available|booked)\b|\bfree (?:time|slots?)\b/;
/** A list of events doesn't answer these. */
const FOR_THE_MODEL = anyOf('whom?|how long|ends?|finish(?:es)?|second|third|next free');

/** Tells what a question wants to know, if that is less than every event. */
function detailIn(words: string, when: Slots[string]): string | undefined {
  const isSeveral = /\b(?:events|meetings|appointments|things|few)\b/.test(words);
  const ordersIn = (text: string): string[] => text.match(/\b(?:next|first|1st)\b/gi) ?? [];
  // The "next" of "next Friday" belongs to the time.
  const orders = ordersIn(words);
  if (!isSeveral && orders.length > ordersIn(String(when)).length)
    return orders.every((order) => order === 'next') ? 'next' : 'first';
  return /\b(?:wheres?|location|venue|address)\b/.test(words) ? 'place' : undefined;
}

function readEvents({ text: whole, words }: Said): Slots | undefined {
  const [hours, from, to] = TWO_TIMES.exec(whole) ?? [];
  const text = without(whole, TWO_TIMES);
  if (changesSomething(words) || NOT_THE_CALENDAR.test(text)) return undefined;
  const slots = readQuestion({ text, words }, CALENDAR);
  if (slots && hours) slots.when = `${String(slots.when ?? '')} between ${from} and ${to}`.trim();
  // "What do I have in the fridge" has the form of a question about the day.
  const namesEvent =
    CALENDAR.test(words) ||
    PRIVATE_EVENT.test(words) ||
    /\bwhens?\b|^(?:at |on )?(?:what|which) (?:time|day|date)\b|^do i have an? |^am i seeing /.test(
      words,
    );
  if (!slots || (slots.text && !namesEvent)) return undefined;
  const isAboutFree = !slots.text && ASKS_IF_FREE.test(words);
  const wantsAnyGap = isAboutFree && !slots.when && !/\bnow\b/.test(words);
  if (wantsAnyGap || FOR_THE_MODEL.test(words) || ZONE_WORDS.test(whole))
    return { ...slots, for: 'the model' };
  if (!isAboutFree) return given({ ...slots, tell: detailIn(words, slots.when) });
  return { ...slots, when: slots.when ?? 'now', asks: 'free' };
}

function hasCalendar({ settings }: IntentContext): boolean {
  const own = settingsOf({ settings: calendarSettings }, settings);
  return own.calendars.length + accountsOf(own).length > 0;
}

export const weekday: SlotParser = (words) =>
  /^(?:mon|tues|wednes|thurs|fri|satur|sun)day(?: morning| afternoon| evening)?$/.test(words)
    ? { when: words }
    : undefined;

export const readIntent: Intent = {
  rules: ['what is on [for|on|this] {weekday}'],
  learned: {
    keywords: anyOf(CALENDAR.source, ABOUT_MY_TIME.source, PRIVATE_EVENT.source),
    hints: DAY_HINTS,
    // It shares a family with the lists of alarms and reminders, whose requests look alike.
    family: 'time.read',
    read: readEvents,
  },
  example: "What's on tomorrow?",
  // With no calendar in the settings, the date of one particular event may be in the notes, which the model can search too.
  call: ({ when, text, asks, tell, for: taker }, context) =>
    taker !== undefined || (text && !hasCalendar(context))
      ? undefined
      : call('read_calendar', { when, about: text, tell, free: asks ? true : undefined }),
};
