// These helpers are shared by the parsers of requests about alarms, reminders and events.
import { parseDuration } from '../services/time/durations.ts';
import { findWhen } from '../services/time/find-when.ts';
import { questionAbout } from '../services/time/questions.ts';
import type { IntentContext, Question, Said, Slots } from './intent.ts';

/** Makes a pattern that finds any of the alternatives as whole words. */
export const anyOf = (...lines: string[]): RegExp =>
  new RegExp(`\\b(?:${lines.join('|')})\\b`, 'i');

export const CANCELS = anyOf(
  'cancel(?:l?ed)?|deleted?|removed?|clear|erase|wipe|scrap|drop|ditch|kill|abort|unset|disable|deactivate',
  '(?:get )?rid of|no longer need|(?:turn|switch|shut|take|call)(?= .*\\boff\\b)',
);
export const MOVES = anyOf(
  'move|change|reschedule|reset|switch(?! .*\\b(?:on|off)\\b)|shift|push|delay|postpone|prepone|put off|bump',
  'bring(?= .*\\bforward)|update|adjust|edit|modify|alter|(?:make|set)(?= (?:my|the) .*\\b(?:earlier|later)$)',
);
/** A request that starts like this asks about something, and changes nothing. */
export const ASKS =
  /^(?:what|whens?|which|where|who|how|is(?! it ok)|are|am|was|were|any|(?:do|did|has|does) (?:i|we|you|my|the)|have (?:i|we|you)|show|list|display|read|check|confirm)\b/;

/** These words show a remark about what has happened, and no request. */
export const REMARK = anyOf(
  'didnt|went|slept|already|yesterday|forgot|hate|love|thanks? (?:you )?for|is (?:too|broken)|^you remind',
);

/** Takes every match of the patterns out of a text. */
export function without(text: string, ...patterns: RegExp[]): string {
  return patterns
    .reduce((left, { source }) => left.replace(new RegExp(source, 'gi'), ' '), text)
    .replace(/\s+/g, ' ')
    .replace(/^[\s,:]+|[\s,:]+$/g, '');
}

const JOINING_WORD =
  "(?:a|an|the|my|our|me|i|it|to|for|of|on|in|at|as|about|that|with|from|and|is|called|named|please|'s)";
const LOOSE_ENDS = new RegExp(`^(?:${JOINING_WORD}(?:,? |$))+|(?:,? ${JOINING_WORD})+$`, 'gi');

/** Gives "dentist" for "about the dentist on", and nothing when no word is left. */
export const subjectOf = (text: string): string | undefined =>
  text.trim().replace(LOOSE_ENDS, '') || undefined;

/** Slots with no value are left out, since `jarvis intent` shows them. */
export const given = (slots: Slots): Slots =>
  Object.fromEntries(Object.entries(slots).filter(([, value]) => value !== undefined));

const MONTHS =
  'january|february|march|april|may(?! i\\b)|june|july|august|september|october|november|december';
const PLANS = '(?:calendar|schedule|diary|agenda|events|meetings|appointments|plans|reminders)';

/** `findWhen` passes over these, since nothing can be set for them, but they do pick out what is already there. */
const LOOSE_TIMES = anyOf(
  `(?:(?:in|for|during) (?:the month of )?|(?<=${PLANS} (?:of |this )?))(?:${MONTHS})|(?:${MONTHS})(?:'s)?(?= ${PLANS})`,
  `(?<=${PLANS} (?:the )?)\\d\\d?(?:st|nd|rd|th)$`,
  '(?:(?:for|on|in) )?(?:(?:the|my) )?(?:week ?day|weekend|week|month|morning|afternoon|evening)',
  '(?:my|rest of the) day|(?<=\\b(?:my|the) )(?:\\d\\d?(?:[: ]\\d\\d)?|(?:four|five|six|seven|eight|nine|ten|eleven) (?:fifteen|thirty|forty[ -]five))(?= (?:alarm|reminder))',
);

/** Splits a request about existing alarms, reminders or events into the time that it names and its other words. */
export function splitWhen(text: string): { when?: string; rest: string } {
  const plain = text.replace(/\b(today|tomorrow|tonight|\w+day|week|weekend|morning)'s\b/gi, '$1');
  const found = findWhen(plain);
  if (found)
    return {
      ...found,
      when: found.when.replace(/^(?:on|from|for|about(?= \w*(?:day|morrow|night)\b)) /i, ''),
    };
  const [loose] = LOOSE_TIMES.exec(plain) ?? [];
  if (!loose) return { rest: plain };
  const when = loose
    .replace(/^(?:(?:for|on|in|during|the month of|the|my) )+|'s$/gi, '')
    .replace(/^(?:rest of the )?day$/i, 'today');
  return { when, rest: without(plain, LOOSE_TIMES) };
}

/** Finds the longest run of words that is a length of time. */
export function findDuration(words: string): { seconds: number; rest: string } | undefined {
  const all = without(words, /\b(?:more|extra|another(?= \d))\b/)
    .replace(/\banother\b/, 'a')
    .split(' ');
  for (let length = Math.min(all.length, 8); length > 0; length--)
    for (let start = 0; start + length <= all.length; start++) {
      const seconds = parseDuration(all.slice(start, start + length).join(' '));
      if (seconds) return { seconds, rest: all.toSpliced(start, length).join(' ') };
    }
  return undefined;
}

export const HOW_LONG: Question = {
  text: 'For how long?',
  take({ words }) {
    const found = findDuration(words.replace(/^(?:for )?(\d+)$/, '$1 minutes'));
    const filler = /\b(?:for|by|about|make it|set it|lets say|say|maybe|just|to)\b/;
    return found && without(found.rest, filler) === '' ? { seconds: found.seconds } : undefined;
  },
};

/** Gives the phrase of time in an answer that holds nothing else. */
export function whenIn(answer: string): string | undefined {
  const bare = answer.replace(/^(?:(?:make it|set it|move it|let's say|say|maybe|for|to) )+/i, '');
  const found = findWhen(bare) ?? findWhen(`in ${bare}`);
  return found && !subjectOf(without(found.rest, /\b(?:remind|wake|up)\b/))
    ? found.when
    : undefined;
}

/** These openings are questions only out of politeness. */
const POLITE_QUESTION =
  /^(?:do you think (?:that )?(?:you|i) (?:could|can)|(?:is there )?any (?:chance|way) (?:of|(?:that )?(?:you|i) (?:could|can))|would it be (?:possible|ok|okay) to|i (?:was )?wonder(?:ing)? if (?:you|i) (?:could|can)) /i;

export function withoutPoliteQuestion({ text, words }: Said): Said {
  return { text: text.replace(POLITE_QUESTION, ''), words: words.replace(POLITE_QUESTION, '') };
}

/** Asks for a time that is missing, or that could mean two things. */
export function askForTime(
  kind: 'alarm' | 'reminder',
  { when }: Slots,
  { now }: IntentContext,
): Question | undefined {
  if (typeof when !== 'string')
    return {
      text: 'For what time?',
      take({ text }) {
        const answer = whenIn(text);
        return answer ? { when: answer } : undefined;
      },
    };
  const question = questionAbout(when, now, kind);
  return (
    question && {
      text: question.text,
      take({ text }) {
        const combined = question.combine(text);
        return combined ? { when: combined } : undefined;
      },
    }
  );
}
