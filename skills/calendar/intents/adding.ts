// This intent adds an event.
import {
  anyOf,
  askForTime,
  ASKS,
  call,
  CANCELS,
  findWhen,
  given,
  MOVES,
  REMARK,
  subjectOf,
  without,
  withoutPoliteQuestion,
  type Intent,
  type IntentContext,
  type Question,
  type Said,
  type Slots,
} from '../../../src/skills/declaration-api.ts';
import { withLikelyHalf } from './half-of-day.ts';
import { ZONE_WORDS } from './zone-words.ts';

const CALENDAR = '(?:calend[ae]r|schedule|diary|agenda|planner)';
const ADDING = anyOf(
  'add(?:ed)?|ad|put|pop|stick|pencil|(?<!\\b(?:my|the) )scheduled?|create|make|set|(?<!\\ban? )book(?! club)|arrange|fix|plan|block(?:ed)?|entry',
  "(?<!with |and )mark(?!'s)|organi[sz]e|register|record|reserve|jot|slot",
  'enter|insert|save|note|write|include|log|new|update(?= my calendar with)',
);
/** To book or schedule one of these is to have it done, and not to write it down. */
const ERRAND =
  /^(?:\w+ ){1,3}(?:table|taxi|cab|uber|ride|hotel|tickets?|reservation|payment|transfer|backup|tweet|e-?mail|thermostat|clock)\b|^book an? flight/;
const OCCASION = anyOf(
  'event|meeting|meet|appointment|appt|birthday|bday|anniversary|interview|party|wedding|conference|lesson|class|session|check-?up',
  '(?:lunch|dinner|breakfast|brunch|coffee|drinks|call|date|catch[ -]?up|review|chat|sync) with',
);
const EVENT = anyOf(
  CALENDAR,
  OCCASION.source,
  'events|meetings|appointments|scheduled|pencil|block|mark|the date',
);
const NEEDS_ONE =
  /^(?:(?:i|we)(?:'d| would)? (?:like|need|want)(?: to have| to(?= meet))?|(?:can|could) (?:i|we) (?:have|get)) /i;

const CLOCK = String.raw`(?:noon|midnight|(?:\d\d?(?::\d\d)?|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve)(?: thirty)?(?: o'?clock)?(?: ?[ap]\.?m\b\.?)?)`;
const HOURS = new RegExp(
  String.raw`\b(?!(?:one|1)(?: to |-)(?:one|1)\b)(?:from ${CLOCK} (?:to|until|till)|between ${CLOCK} and|(?:at )?${CLOCK} (?:until|till)|(?:at )?(?!(?:5|10|five|ten) )${CLOCK} to|(?:from |at )?(?<![\d-])${CLOCK} ?[–-]) ?${CLOCK}(?![\w-]| (?:of |jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec))`,
  'i',
);
const LENGTH =
  /\bfor (?:half an|an?|[\d.]+|one|two|three|four|five|six|ten|fifteen|twenty|thirty|forty[ -]five|ninety)(?: and a half)? (?:hours?|min(?:ute)?s?|days?|weeks?)(?: and a half| (?:and )?\w+ minutes)?\b|\b(?:for )?(?:all|the whole)[ -]day\b/i;

const MONTH =
  '(?:jan(?:uary)?|feb(?:ruary)?|march|april|may|june|july|aug(?:ust)?|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)';
const NTH = String.raw`(?:the )?\d\d?(?:st|nd|rd|th)?`;
const TO = '(?: (?:to|until|through) | ?[–-] ?)';
const DAYS = new RegExp(
  String.raw`\b(?:from )?(?:${NTH}(?: (?:of )?${MONTH})? (?:to|until|through) ${NTH} (?:of )?${MONTH}|${MONTH} ${NTH}${TO}(?:${MONTH} )?${NTH}(?! ?[ap]\.?m\b|:))(?: \d{4})?\b`,
  'i',
);
const LINK = '(?:to|on|in|into|onto|my|the|our|an?|for|with|at|of|and|about)';
const NAMED_CALENDAR = new RegExp(
  String.raw`\b(?:to|on|in|into|onto) (?:(?:my|the|our) )?((?:(?!${LINK} )\S+ ){1,3})${CALENDAR}\b`,
  'i',
);
/** In "a work calendar entry" and "a review to the calendar Work", a word of the title may be a calendar's name. */
const MAY_NAME_CALENDAR = new RegExp(
  String.raw`\b(?!(?:${LINK}|${ADDING.source}) )[\w']+ calend[ae]r\b|\b(?!(?:${ADDING.source}|event|entry|it) )\w+ (?:to|on|in|into) (?:my |the )?calend[ae]r (?!(?:${LINK}|as|please)\b)\w`,
  'i',
);

/** `findWhen` finds only a start, so the end or the length is taken out first. */
function findTimes(text: string): { when?: string; rest: string } {
  const [days] = DAYS.exec(text) ?? [];
  if (days && !findWhen(without(text, DAYS))) return { when: days, rest: without(text, DAYS) };
  const [hours, length] = [HOURS, LENGTH].map((pattern) => pattern.exec(text)?.[0]);
  const left = without(text, HOURS, LENGTH);
  const { when: start, rest = left } = findWhen(left) ?? {};
  // A length alone doesn't say when it is.
  if (!start && !hours) return { rest: text };
  return { when: [start, hours, length].filter(Boolean).join(' '), rest };
}

/** Reads "meeting with Anna Friday at two" and "I need a meeting with Anna", which have no verb of adding. */
function readBareEvent(words: string, when: string | undefined, rest: string): Slots | undefined {
  const isWanted = NEEDS_ONE.test(rest);
  const title = rest.replace(NEEDS_ONE, '').replace(/^(?:i|we)(?: have|'ve got) (?=an? )/i, '');
  const isOther =
    [CANCELS, MOVES, REMARK].some((other) => other.test(words)) ||
    /\b(?:i|me|you|was|tell|know|find|any|next (?:event|meeting|appointment))\b/i.test(title);
  if (isOther || !OCCASION.test(title) || !(when ?? (isWanted || /\bwith\b/.test(words))))
    return undefined;
  return given({
    when,
    text: subjectOf(without(title, new RegExp(`\\b${CALENDAR}\\b`), /\bevent\b/)),
  });
}

function readEvent(said: Said): Slots | undefined {
  const { text, words } = withoutPoliteQuestion(said);
  if (
    ASKS.test(words) ||
    /\b(?:rem[aei]+n?d(?:[aeo]?r)?|alert|notification|alarm|timer|list)\b/.test(words)
  )
    return undefined;
  if (ERRAND.test(words) || /\bto the meeting\b/.test(words)) return undefined;
  const { when, rest: whole } = findTimes(text);
  const rest = without(whole, NAMED_CALENDAR);
  const slots = readTitle(words, when, rest);
  const isUnsure = ZONE_WORDS.test(text) || MAY_NAME_CALENDAR.test(rest);
  return (
    slots &&
    given({
      ...slots,
      calendar: NAMED_CALENDAR.exec(whole)?.[1]?.trim(),
      for: isUnsure ? 'the model' : undefined,
    })
  );
}

function readTitle(words: string, when: string | undefined, rest: string): Slots | undefined {
  const verb = ADDING.exec(rest);
  if (!verb) return readBareEvent(words, when, rest);
  const upToVerb = rest.slice(0, verb.index);
  if (CANCELS.test(upToVerb) || MOVES.test(upToVerb) || !(when ?? EVENT.test(words)))
    return undefined;
  const title = without(
    `${upToVerb}${rest.slice(verb.index + verb[0].length).replace(/^ (?:up|in|down|out|off|me down|it|a note|the date)\b/i, '')}`,
    new RegExp(`\\b(?:(?:to|on|in|into|onto) )?(?:(?:my|the) )?${CALENDAR}(?: entry| event)?\\b`),
    /^ *(?:i(?:'d like| need| want)(?: to)?|let's|help me)\b|\bi(?: have|'ve got)\b/,
    /\b(?:new )?event\b|^ *(?:some )?time (?=for\b)|\bsomething\b|^ *keep\b|\bthis *$/,
  );
  return given({ when, text: subjectOf(title) });
}

/** These are left in a title when a part of the time wasn't understood, or when the request wants more than an entry. */
const FOR_THE_MODEL = anyOf(
  'invite|invitation|guests?|repeat(?:s|ing)?|recurring|annual|(?:dai|week|fortnight|month|year)ly|every|until|till|through|(?:after|before) (?:my|the|that|\\w+$)',
  '(?:mon|tues|wednes|thurs|fri|satur|sun)day$|(?:from|to|at|for) (?:the )?\\d+(?:st|nd|rd|th)?$|calend[ae]r|^(?:this|that|these|them|it)',
  `\\w+ time$|(?:from|between) ${NTH}|${NTH} (?:of )?${MONTH}|${MONTH} ${NTH}`,
);

const isForTheModel = ({ text = '', when = '', for: taker }: Slots): boolean =>
  taker !== undefined ||
  FOR_THE_MODEL.test(String(text)) ||
  [text, when].some((words) => ZONE_WORDS.test(String(words)));

function ask(slots: Slots, context: IntentContext): Question | undefined {
  const { text: title, when } = slots;
  if (isForTheModel(slots)) return undefined;
  if (typeof title !== 'string')
    return {
      text: 'What is the event called?',
      take({ text }) {
        const found = when ? { rest: text } : findTimes(text);
        return given({
          when: found.when,
          text: subjectOf(found.rest.replace(/^(?:call it|it's) /i, '')),
        });
      },
    };
  if (typeof when !== 'string')
    return {
      text: 'When is it?',
      take({ text }) {
        const found = findTimes(text.replace(/^(?:make it|it's|it is) /i, ''));
        return found.when && !subjectOf(found.rest) ? { when: found.when } : undefined;
      },
    };
  const [week] = /\b(?:this|next) week\b/i.exec(when) ?? [];
  if (/^(?:for )?(?:this|next) (?:week|month)$/i.test(when))
    return {
      text: 'On which day?',
      take({ text }) {
        const { when: day, rest } = findTimes(text);
        if (!day || subjectOf(rest)) return undefined;
        const isWeekday = /^(?:on )?(?!to)[a-z]+day\b/i.test(day) && !/\bweek\b/i.test(day);
        return { when: week && isWeekday ? `${week} ${day.replace(/^on /i, '')}` : day };
      },
    };
  // A day alone is the whole day, and the two times of a range explain each other.
  if (HOURS.test(when) || DAYS.test(when) || /^(?:for |on )?today$/i.test(when)) return undefined;
  return askForTime('reminder', { when: withLikelyHalf(when, title, context.now) }, context);
}

export const addIntent: Intent = {
  // It shares a family with alarms and reminders, whose requests look alike.
  learned: { keywords: anyOf(ADDING.source, OCCASION.source), family: 'time.set', read: readEvent },
  example: 'Add lunch with Sam on Friday at one',
  ask,
  call: (slots) =>
    isForTheModel(slots)
      ? undefined
      : call('add_event', { title: slots.text, when: slots.when, calendar: slots.calendar }),
};
