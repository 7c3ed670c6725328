// These intents set an alarm or a reminder.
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
  type Question,
  type Said,
  type Slots,
} from '../../../src/skills/declaration-api.ts';

const family = 'time.set';

const WAKING = anyOf(
  'wake (?:me|us)|wake[ -]?up (?:call|time|at|for)|(?:get|buzz) (?:me|us) (?:up|out of bed|awake)',
  "(?:to|must|should|gotta) (?:wake|get up|be (?:up|awake|woken))|sure (?:that )?i(?:'?m| am)? (?:up|awake|wake|get up)|need waking|ring(?= (?:at|in) )(?<=^ring)",
);
const ALARM = anyOf('alarms?', WAKING.source);
export const OTHER_ALARMS = anyOf(
  '(?:burglar|house|home|car|security|smoke|fire|door) alarms?|alarm (?:system|sound|tone|volume)|ringtone|louder|quieter|volume',
);
export const OTHER_ALERTS = anyOf(
  '(?:weather|storm|flood|news|price|stock|traffic|travel|fraud|security|amber|e-?mail|message|phone|app|desktop|push) (?:alert|notification)s?',
  '(?:mute|silence|enable|allow|block|turn on|open|dismiss) (?:\\w+ ){0,2}(?:alert|notification)s?|(?:alert|notification) sounds?',
);
const MISSPELT_REMINDER = anyOf(
  'remainder(?! of| when)|remind[ao]r|remider|reminer|remindr|rem[ea]nder|remaider|re minder|remind her(?= for| at)',
);
const MISSPELT_REMIND_ME = anyOf(
  '(?:remaind|remined|remid|remin|remain|remine|reminde) me|(?:remember|rewind) me(?= to| about| at| tomorrow)',
);
const REMINDING = anyOf(
  '(?:do(?:n.?t| not) forget to |remember to |(?:make|be) sure to )?remind(?: me| us)?|reminders?|reminded|reminding',
  'do(?:n.?t| not) let me forget|(?:help me|make sure (?:that )?i) (?:to )?(?:remember|do(?:n.?t| not) forget)|make sure (?:that )?i',
  '(?:alert|notify|ping|nudge|prompt|warn) (?:me|us)|tell me(?= to )|let me know|need to remember|heads[ -]up|(?:an?|set) nudge|notified|alerted|give me a (?:shout|buzz|nudge|prod)',
);
/** Nothing here can wait for a place, a condition or the time of another event. */
const NO_CLOCK_TIME = anyOf(
  '(?:when|whenever|once|if|as soon as|next time) (?:i|we|it|you|he|she|they|the|my|there)',
  '(?:minutes?|hours?|days?|weeks?) (?:before|prior|ahead|early|in advance|after(?! tomorrow))|sunrise|sunset|dawn',
);
/** These words say only that something is wanted. */
const WANTING = anyOf(
  "i(?:'d| would)? (?:like|want|need)|(?:can|could|may) (?:i|you)(?: have| get)?|is it ok|help me|let'?s|would be great",
  'set(?: up)?|said|sit|create|make|add|put(?: in| on)?|keep|schedule|program|activate|start|fix|place|give|send|do|have',
  '(?:turn|switch)(?: on)?|new|another|recurring|repeating|please|kindly|you|me|us|an?|and|one|to be|so',
);
const NEEDING =
  /^(?:(?:that )?i(?: have| need| want|'ve got| got) to|(?:that )?i must|so i do(?:n't| not) forget(?: to| about)?|to|too|that|about|of|for)\b ?/i;

/** Gives the words that are left once those that only ask for something are gone. */
const beyondWanting = (text: string): string | undefined =>
  subjectOf(without(text, WANTING, /\b(?:to|be|get|up|on|i)\b/));

/** These words ask about an alarm that is already there, wherever in the request they stand. */
const ABOUT_AN_ALARM = anyOf(
  'if|whether|what|which|know|tell me|show|see|verify|confirm|check|status|settings|timings|times|still|(?:did|have|do) (?:i|you)',
  'alarms? (?:is|are|was|were)|(?:right|correct|isnt it|is it|or not|yet)$|^i (?:have|had|think|thought)(?! to)(?=.* alarm)|^(?:my|the) alarm',
);
const ASKS_FOR_ALARMS =
  /^(?:(?:i|id|can i|could i|lets) (?:\w+ ){0,3})?(?:set|create|make|add|put|schedule|need|want|(?:\d|give me \d) alarms)\b/;
const ANOTHER_ALARM =
  /,? and (?:then )?(?:another(?: one| alarm)?|one(?: more)?|a second(?: one)?|the other|again) (?:at|for) /gi;

function isOtherThanSettingAlarm(words: string): boolean {
  // What follows "to" is the alarm's purpose, which may hold any verb.
  const request = words
    .replace(/(?<=\balarm\b.*) to (?!\d).*/, '')
    .replace(/\bgo(?:es)? off\b|\bswitch(?= .*\bon\b)/, '');
  return (
    [ASKS, ABOUT_AN_ALARM, REMARK, CANCELS, MOVES, OTHER_ALARMS, /^(?:remind|stop)\b/].some(
      (other) =>
        other.test(request.replace(/^(?:my|the) (?=alarm (?:should|needs|must|has to))/, '')),
    ) ||
    (/\balarms\b/.test(words) && !ASKS_FOR_ALARMS.test(words)) ||
    NO_CLOCK_TIME.test(words) ||
    /\b(?:snooze|again(?! at)|play|music|song|radio|when)\b/.test(words)
  );
}

function readAlarm(said: Said): Slots | undefined {
  const { text, words } = withoutPoliteQuestion(said);
  if (isOtherThanSettingAlarm(words)) return undefined;
  const plain = text
    .replace(
      /\b(?:(?:two|three|2|3|both|some|a couple of) )?alarms\b(?:[,:]? one(?= at | for ))?/i,
      'alarm',
    )
    .replace(ANOTHER_ALARM, ' and at ')
    .replace(
      /(?<![\d:])\b(\d\d?(?: \d\d)?|(?<!past |to )(?:five|six|seven|eight|nine|ten)(?: thirty)?) alarm\b/i,
      'alarm at $1',
    )
    .replace(/\bfor (morning|evening|night) (\w+(?: thirty| o.? ?clock)?)$/i, 'for $2 in the $1')
    .replace(/\balarm on for\b/i, 'alarm for')
    .replace(/ would be \w+$/i, '');
  const { when, rest: found = plain } = findWhen(plain) ?? {};
  const rest = without(
    found,
    /\b(?:to |that will )?(?:go(?:es)? off|ring)\b/,
    /\b(?:in|for) the morning\b/,
  );
  // A number that is left over was part of the time, or a second time.
  if (/\d/.test(rest)) return undefined;
  if (WAKING.test(rest)) return given({ when });
  const [, before = '', after = ''] = /^(.*?)\balarm(?: clock)?\b(.*)$/i.exec(rest) ?? [];
  const purpose = /\b(?:called|named|labell?ed|for|to(?: remind me (?:to|about|of))?) (.+)/i.exec(
    after,
  )?.[1];
  const [, start = before, kind = ''] = /^(.*\b(?:an?|my)) (\w+) $/i.exec(before) ?? [];
  if (!when && (beyondWanting(start) ?? (purpose ? undefined : beyondWanting(after))))
    return undefined;
  return given({ when, text: subjectOf(purpose ?? '') ?? beyondWanting(kind) });
}

/** These follow "remind me" when the user wants an answer now. */
const WANTS_AN_ANSWER =
  /^(?:(?:of|about) )?(?:who|what|when|where|why|how|which|if|whether|again|your|(?:my )?reminders)\b/i;
const AT_A_TIME = /\b(?:at|in|every) (?!the)/i;
const SOMEONE_ELSE = /^(?!to |for )(?:my |the )?\w+(?: \w+)? (?:to|about|that) /i;

const ONTO_A_LIST = /\b(?:to|on|onto|in) (?:my|the|our) (?!reminders? )(?:[\w-]+ ){0,3}list\b/;

/** Puts the usual words in place of misspelt ones, and of other names for a reminder. */
function inUsualWords(text: string): string {
  const spelt = REMINDING.test(text)
    ? text
    : text
        .replace(MISSPELT_REMIND_ME, 'remind me')
        .replace(MISSPELT_REMINDER, 'reminder')
        .replace(/\b(?:notification|alert)\b/i, 'reminder');
  return spelt
    .replace(/\bweekly reminder (?:for|on) (?=\w+day)/i, 'reminder every ')
    .replace(/(?<=\breminder) (?:in|on|to) (?:my|the) calendar\b/i, '')
    .replace(/\bwhen it(?:'s| is) (?=\d|noon|midnight|\w+ (?:[ap]m|o'clock))/i, 'at ');
}

function readReminder(said: Said): Slots | undefined {
  const { text, words } = withoutPoliteQuestion(said);
  const plain = inUsualWords(text);
  if (ASKS.test(words) || NO_CLOCK_TIME.test(plain) || /^(?:stop|quit)\b/.test(words))
    return undefined;
  const { when, rest = plain } = findWhen(plain) ?? {};
  if (OTHER_ALERTS.test(words) || (!when && ONTO_A_LIST.test(words))) return undefined;
  const added = /^(?:add|put) (.+) (?:to|in|on) (?:my|the) reminders?\b/i.exec(rest)?.[1];
  if (added) return given({ when, text: added });

  const { 0: cue = '', index = 0 } = REMINDING.exec(rest) ?? {};
  const before = rest.slice(0, index);
  const after = without(rest.slice(index + cue.length), /^(?: (?:set|for me|later)\b)+/);
  const isNoun = /^reminder/i.test(cue);
  const needsTime = /^(?:make sure (?:that )?i|tell me|let me know|need to remember)$/i.test(cue);
  // "Let me know about tomorrow's meetings" wants an answer now.
  if (/^let me know$/i.test(cue) && !/^to /i.test(after) && !AT_A_TIME.test(when ?? ''))
    return undefined;
  if (cue === '' || /^reminders$/i.test(cue) || REMARK.test(`${before}${cue}`)) return undefined;
  if (WANTS_AN_ANSWER.test(after) || (/^remind$/i.test(cue) && SOMEONE_ELSE.test(after)))
    return undefined;
  if (needsTime && (!when || WAKING.test(words))) return undefined;

  const task = after.replace(NEEDING, '').replace(/^i (?:have|need) to /i, '');
  const isVague = /^(?:do )?(?:something|it|this|that|stuff|a thing)?(?: later)?$/i.test(task);
  if (
    isNoun &&
    !/^i\b.* (?:to|an?) .+ (?:set|make|add|create) /i.test(before) &&
    changesOrSends(before)
  )
    return undefined;
  // "Before five" is a deadline, and doesn't say when to ring.
  if (when && /\b(?:before|after)$/i.test(task)) return undefined;
  if (!isVague) return given({ when, text: task });
  const lead = taskBefore(before);
  // "Remind me about it" leans on earlier talk, unless the request itself said what "it" is.
  return !lead && /\b(?:it|this|that)\b/i.test(task) ? undefined : given({ when, text: lead });
}

const changesOrSends = (start: string): boolean =>
  CANCELS.test(start) ||
  MOVES.test(start) ||
  /\b(?:e-?mail|text|write|send(?! me\b))\b/i.test(start);

/** Reads the task of "a dentist reminder" and of "I have to pay the rent, remind me". */
function taskBefore(before: string): string | undefined {
  const few = beyondWanting(before);
  if (!few?.includes(' ')) return few;
  return before
    .replace(NEEDING, '')
    .replace(/^(?:(?:i|we)(?: have|'ve got| got)|there(?:'s| is)|it(?:'s| is)) /i, '')
    .replace(/(?:[ ,]+(?:so|can|could|will|you|please|set|an?))*[ ,]*$/i, '');
}

const askForText = (slots: Slots): Question => ({
  text: 'What should I remind you about?',
  take(answer) {
    if (/^remind me\b/.test(answer.words)) return readReminder(answer);
    const { when, rest = answer.text } = (slots.when ? undefined : findWhen(answer.text)) ?? {};
    const found = given({ when, text: rest.replace(NEEDING, '') || undefined });
    return Object.keys(found).length > 0 ? found : undefined;
  },
});

export const settingIntents: Record<string, Intent> = {
  'alarm.set': {
    learned: { keywords: ALARM, family, read: readAlarm },
    example: 'Wake me up at seven tomorrow',
    ask: (slots, context) => askForTime('alarm', slots, context),
    call: ({ when, text }) => call('set_alarm', { when, name: text }),
  },
  'reminder.set': {
    learned: {
      keywords: anyOf(
        REMINDING.source,
        MISSPELT_REMINDER.source,
        MISSPELT_REMIND_ME.source,
        'tell me .*to|notification|alert',
      ),
      family,
      read: readReminder,
    },
    example: 'Remind me to call the dentist tomorrow at ten',
    ask: (slots, context) =>
      slots.text ? askForTime('reminder', slots, context) : askForText(slots),
    call: ({ when, text }) => call('set_reminder', { text, when }),
  },
};
