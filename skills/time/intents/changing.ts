// These intents move, cancel and snooze alarms and reminders.
import {
  anyOf,
  ASKS,
  call,
  CANCELS,
  findDuration,
  given,
  MOVES,
  splitWhen,
  subjectOf,
  whenIn,
  without,
  type Intent,
  type Said,
  type Slots,
} from '../../../src/skills/declaration-api.ts';
import { OTHER_ALARMS } from './setting.ts';

type Kind = 'alarm' | 'reminder';

const family = 'time.change';
const NOUNS: Record<Kind, RegExp> = {
  alarm: anyOf('alarms?|wake[ -]?up (?:call|time|alarm)|(?<=my )wake[ -]?up'),
  reminder: anyOf('reminders?(?: list)?|reminding me'),
};
const FILLER = anyOf(
  "i(?:'d)? (?:want|need|like)(?: to)?|(?:that |which )?(?:i|you)(?: have| just)? (?:set|made|kept|put)|(?:that|which) (?:is|are|was)|can be|any ?more|(?:from|in|on) my phone",
  'set|make|off|out|back|forward|time|all|every|next|first|upcoming|(?:my|the|of|a)',
);

/** Reads which entry is meant. The verb is taken out only once, since "move the car" may be what it is about. */
function readWhich(text: string, kind: Kind, verb: RegExp): Slots {
  const { when, rest } = splitWhen(
    text
      .replace(verb, ' ')
      .replace(
        /\b(?:at )?(five|six|seven|eight|nine|ten|eleven) (?=alarm|reminder)/i,
        "$1 o'clock ",
      )
      .trim(),
  );
  const name = subjectOf(without(rest, NOUNS[kind], FILLER));
  return given({
    when,
    text: name,
    next: /\b(?:next|first) (?:alarm|reminder)/i.test(text) ? 1 : undefined,
  });
}

/** The verb must come before the noun or be the last word, or "a reminder to cancel the milk" would cancel one. */
function hasVerb(words: string, verb: RegExp, kind: Kind): boolean {
  const [found, noun] = [verb.exec(words), NOUNS[kind].exec(words)];
  // Nothing here knows which one was set last, or was just spoken of.
  if (/\b(?:this|that|last|latest|previous) (?:alarm|reminder)/.test(words)) return false;
  if (!found || !noun || ASKS.test(words) || OTHER_ALARMS.test(words)) return false;
  const between = words.slice(noun.index + noun[0].length, found.index);
  return found.index < noun.index || /^ (?:can be )?$/.test(between);
}

const ENDS = anyOf(CANCELS.source, "stop|quit|forget|do(?:n'?t| not) (?:need|want)");

function readCancel({ text, words }: Said, kind: Kind): Slots | undefined {
  if (!hasVerb(words, ENDS, kind) || /\b(?:events?|calend[ae]r|and)\b/.test(words))
    return undefined;
  const slots = readWhich(text, kind, ENDS);
  const isAll = /\b(?:all|every (?:alarm|reminder)|alarms|reminders)\b/.test(words) && !slots.text;
  // "Turn off the alarm" is said to one that is ringing, and must not take away tomorrow's.
  if (/\b(?:stop|off|kill)\b/.test(words) && !isAll && !slots.when && !slots.text) return undefined;
  return isAll ? { ...slots, all: 1 } : slots;
}

function readMove({ text, words }: Said, kind: Kind): Slots | undefined {
  if (!hasVerb(words, MOVES, kind) || /\b(?:alarms|reminders|name|wording|text)\b/.test(words))
    return undefined;
  const which = (part: string): Slots => {
    const { when, ...others } = readWhich(part, kind, MOVES);
    return given({ ...others, from: when });
  };
  const nounAt = text.search(NOUNS[kind]);
  const joints = [...text.matchAll(/ (?:to|for|until|till) /gi)].filter(
    ({ index }) => index > nounAt && !/\bquarter$/i.test(text.slice(0, index)),
  );
  // "Change the alarm for tomorrow" says which one, and "reschedule it for tomorrow" says when to.
  const takesFor = /\b(?:reschedule|reset)\b/.test(words);
  for (const { index, 0: joint } of joints) {
    const when = whenIn(text.slice(index + joint.length));
    const isTarget = joint === ' for ' ? takesFor : !/^ for .* to /.test(text.slice(index));
    if (when && isTarget) return { ...which(text.slice(0, index)), when };
  }
  const shift = findDuration(words);
  if (shift) {
    const isEarlier = /\b(?:earlier|sooner|bring|prepone)\b/.test(words);
    if (!isEarlier && !/\b(?:later|push|delay|postpone|put off)\b/.test(words)) return undefined;
    const when = `${shift.seconds / 60} minutes ${isEarlier ? 'earlier' : 'later'}`;
    return { ...which(without(shift.rest, /\b(?:by|earlier|sooner|later)\b/)), when };
  }
  // "Change my alarm to birdsong" doesn't ask to move it.
  return / to (?!change|move)/.test(words.slice(words.search(MOVES))) ? undefined : which(text);
}

const cancelIntent = (kind: Kind): Intent => ({
  learned: { keywords: NOUNS[kind], family, read: (said) => readCancel(said, kind) },
  call: ({ when, text, all, next }) =>
    call('cancel_reminder', {
      kind,
      name: text,
      when: when ?? (next && 'next'),
      all: all ? true : undefined,
    }),
});

const moveIntent = (kind: Kind): Intent => ({
  learned: { keywords: NOUNS[kind], family, read: (said) => readMove(said, kind) },
  ask: ({ when }) =>
    when
      ? undefined
      : {
          text: 'To what time?',
          take({ text }) {
            const answer = whenIn(text);
            return answer ? { when: answer } : undefined;
          },
        },
  call: ({ when, text, from, next }) =>
    call('move_reminder', { kind, name: text, when: from ?? (next && 'next'), to: when }),
});

const SNOOZING = anyOf('snooze|(?:ring|off|remind me|wake me(?: up)?) again|let me sleep');
const SNOOZE_FILLER = anyOf(
  'alarm|reminder|timer|this|again|once|more|another|bit|little|longer|while|hit|press|push|button|put|want|need|let|give|set|do|go',
);

function readSnooze({ words }: Said): Slots | undefined {
  const { seconds, rest = words } = findDuration(words) ?? {};
  if (subjectOf(without(rest, SNOOZING, SNOOZE_FILLER))) return undefined;
  if (!seconds && !words.includes('snooze')) return undefined;
  return given({ seconds });
}

export const changingIntents: Record<string, Intent> = {
  'alarm.move': moveIntent('alarm'),
  'alarm.cancel': cancelIntent('alarm'),
  'reminder.move': moveIntent('reminder'),
  'reminder.cancel': cancelIntent('reminder'),
  snooze: {
    learned: { keywords: SNOOZING, read: readSnooze },
    call: ({ seconds }) => call('snooze', { duration: seconds && `${seconds} seconds` }),
  },
};
