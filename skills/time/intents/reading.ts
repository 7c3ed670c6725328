// These intents tell which alarms, reminders and events there are.
import {
  call,
  type Intent,
  type IntentContext,
  type Said,
  type Slots,
} from '../../../src/skills/declaration-api.ts';
import { OTHER_ALARMS, OTHER_ALERTS } from './setting.ts';
import { anyOf, ASKS, CANCELS, given, MOVES, splitWhen, subjectOf, without } from './words.ts';

const family = 'time.read';

const ALARMS = anyOf(
  'alarms?|wak(?:e|ing) me(?: up)?|wake[ -]?up call|(?:getting|being) woken(?: up)?',
);
const REMINDERS = anyOf(
  'reminders?|remainders|alerts?|remind(?:ed|ing)?',
  '(?:need(?:ed)?|supposed|want(?:ed)?|meant?|have|had|trying) to (?:remember|not forget)|(?:should|must) i remember|(?<=(?:have|am) i )forg[eo]tt(?:en|ing)',
);
const CALENDAR = anyOf(
  'calend[ae]rs?|schedule[ds]?|diary|agenda|planner|events?|meetings?|appointments?|plans?|planned|engagements?|commitments?|itinerary',
);
/** These are nearly always the user's own events, so a question may call one "the" and not "my". */
const PRIVATE_EVENT = anyOf(
  '(?<=\\b(?:the|my|our|today.?s|tomorrow.?s|tonight.?s) (?:\\w+ ){0,2})(?:lunch|dinner|party|interview|call|class|lesson|workshop|training|session|presentation|check-?up|catch[ -]?up|stand[ -]?up|rehearsal|practice|reunion|seminar|webinar|review)',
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
/** These words only ask, so whatever else a request holds is what it asks about. */
const ASKING = anyOf(
  "(?:what|when|how|where|that)'?s|i(?:'d|'ve|'m)|what|when|which|where|how|many|long|until|is|are|am|was|were|be|do|does|did|will|can|could|should",
  'i|we|you|me|my|our|there|any|anything|something|all|have|has|had|got|get|if|whether|like|want|need|know|see|hear|let|tell|give|show|display|list',
  'read|check|confirm|review|find|look|looks|looking|pull|open|repeat|go|goes|going|run|rundown|through|over|up|out|off|back|say|says',
  'set|scheduled|made|make|ask|asked|told|remember|remind|reminded|supposed|active|switched|turned|enabled|current|currently|pending|upcoming|coming|next|first|right|now',
  'created|turned|enabled|left|latest|recent|important|rest|in place|work|(?<=next )(?:few|two|three|\\d)',
  'times?|day|date|status|things?|ring|starts?|happening|doing|free|busy|available|booked|clear|else|saved|details|info|information|please',
  'settings?|timings?|existing|future|newest|soon|later|still|yet|already|verify|sure|double|added|add|put|entered|lined|must|needed|wanted|meant?',
  'somewhere|anywhere|slots?|full|whole|entire|daily|summary|overview|bring|view|been|not|or|would|us|(?<=bring )it',
  'some|kept|keep|present|(?:in|on) (?:my|the|this) (?:phone|device|computer)|more|about|location|venue|place|address|attend(?:ing)?|take place|begins?|ends?|finish(?:es)?|who|whom|seeing|meet|having|held|store|to do|describe|each|every|coming|ahead|inform|provide|brief|update|much|packed|remaining|forgot|anyone|someone|(?:walk|take|talk)(?= me through)|functions?|programmes?|shaping',
);

const LOOKS_UP =
  /^(?:tell me|find|look up|give me|i forgot wh|describe|(?:at|on) wh|inform me|remind me wh|let me know|i \w+ to (?:know|see|check)|see (?:if|whether)|(?:my|the) alarm is .* right$|verify|make sure|double check|has )/;
/** "Dentist appointment time" asks with no verb. */
const ASKS_TERSELY =
  /^(?:time|date|details) (?:of|for) (?:my|the (?:meeting|appointment|lunch|call)) |\b(?:meeting|appointment)\b.* is (?:when|at what time)$|\b(?:appointment|meeting|alarm|reminder) (?:times?|timings?|date|details|settings?)$/;

/** Gives the time and the subject that a question names. Only a plain question about the user's own things has a subject. */
function readQuestion({ text, words }: Said, nouns: RegExp): Slots | undefined {
  // The day on which it was set doesn't say when it rings.
  const { when, rest } = splitWhen(
    text.replace(/(?<=\bi (?:set|made|added)) (?:last \w+|yesterday|earlier)$/i, ''),
  );
  const subject = subjectOf(without(rest, nouns, ASKING));
  const isOwn =
    /\b(?:my|our|i|there|the (?:\w+ ){0,2}(?:alarm|reminder|meeting|appointment|calendar)|scheduled)\b/.test(
      words,
    ) || PRIVATE_EVENT.test(words);
  const isAsked = (isOwn && (ASKS.test(words) || LOOKS_UP.test(words))) || ASKS_TERSELY.test(words);
  if (subject && !isAsked) return undefined;
  return given({ when, text: subject });
}

const changesSomething = (words: string): boolean =>
  !ASKS.test(words) &&
  (CANCELS.test(words) ||
    MOVES.test(words) ||
    /^(?:i \w+ to )?(?:set|add|create|make(?! sure)|put|schedule(?!$| (?:for|today|tomorrow|this|next)\b)|book|new|stop|snooze|wake)\b/.test(
      words,
    ));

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

const NOT_THE_CALENDAR = anyOf(
  'alarms?|reminders?|timers?|list$|to-?do list|between|near|nearby|local|around (?:me|here)|in town|who(?! (?:am i|do i)| is .* with$)|last|(?:after|before) (?:my|the)',
  'due|expire|arriv\\w+|pay\\w*|bill|package|order|boarding|vacation days|days off',
);

const CLOCK = String.raw`(?:noon|(?:\d\d?(?::\d\d)?|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve)(?: thirty)?(?: o'?clock)?(?: ?[ap]\.?m\b\.?)?)`;
const TWO_TIMES = new RegExp(
  `\\b(?:between|from) (${CLOCK}) (?:and|to|until|till) (${CLOCK})(?!\\w)`,
  'i',
);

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
  return slots?.text && !namesEvent ? undefined : slots;
}

function hasCalendar({ settings: { current } }: IntentContext): boolean {
  return 'calendars' in current && Array.isArray(current.calendars) && current.calendars.length > 0;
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
  'calendar.read': {
    learned: {
      keywords: anyOf(CALENDAR.source, ABOUT_MY_TIME.source, PRIVATE_EVENT.source),
      hints: DAY_HINTS,
      family,
      read: readEvents,
    },
    example: "What's on tomorrow?",
    // With no calendar, the date of one particular event may be in the notes, which the model can search.
    call: ({ when, text }, context) =>
      text && !hasCalendar(context) ? undefined : call('read_calendar', { when, about: text }),
  },
};
