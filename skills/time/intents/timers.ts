// These intents start, change and end timers. The rules take the usual wording, and the parsers take looser speech.
import {
  anyOf,
  ASKS,
  call,
  CANCELS,
  findDuration,
  given,
  HOW_LONG,
  subjectOf,
  without,
  type Intent,
  type Question,
  type Said,
  type Slots,
} from '../../../src/skills/declaration-api.ts';

const family = 'timer';

const TIMER = anyOf('timers?|count ?downs?');
const STARTS = anyOf(TIMER.source, 'time(?: are)?|timing|on the clock|is up|ha(?:ve|s) passed');
const ENDS = anyOf(CANCELS.source, 'stop(?:ped)?|end|forget|quit|close|shut|off|down$|done with');
const PAUSES = anyOf(
  'paused?|paws|hold|freeze|suspend|halt|temporarily|for a (?:moment|second|sec|bit)',
);
const RESUMES = anyOf(
  'resumed?|continue|un ?pause|unfreeze|back up|carry on|go on|(?:going|run) again|keep(?= .*going)|off (?:hold|pause)',
);
const LENGTHENS = anyOf('add|extend|increase|longer|more|another|extra|tack|bump');
const SHORTENS = anyOf('shorten|shorter|reduce|lower|less|cut|knock|shave|subtract|take');
/** These words are never a timer's name. */
const FILLER = anyOf(
  'i|id|im|you|me|my|the|an?|it|this|that|to|of|on|onto|for|with|from|by|at|in|about|can|could|lets?|want|need|like|have|get|got|give|put|take|make',
  'set|said|start(?:ed)?|just|now|running|going|active|all|both|each|every|any|out|up|off|away|hit|press|pick|again|paused|stop(?:ped)?|where|left|some|time|throw|moment',
);
const STARTING = anyOf(
  'new|help|go off|rings?|after|stick|keep|run|turn|do|know|tell|when|kitchen|create|begin|called|named|starting|would|may|use|us|activate|launch|quick|be|will',
);
const ASKING = anyOf(
  'how|hows|what|when|which|is|are|do|does|did|has|will|there|long|longer|much|many|minutes|seconds|until|till|before|doing',
  'go(?:es)?|done|ends?|finished|yet|still|say|list|show|tell|check|update|remaining|status',
);

const durationOf = (seconds: number): string => `${Math.abs(seconds)} seconds`;
const isAboutAll = ({ words }: Said): boolean =>
  /\b(?:timers|countdowns|(?:every|each) .*timer)\b/.test(words);

/** What is left of a request must be a short name. More than that is something else that the user wants. */
function readName(words: string, ...known: RegExp[]): Slots | undefined {
  const name = subjectOf(without(words, ...known, TIMER, FILLER));
  return name && (name.split(' ').length > 2 || /\d/.test(name)) ? undefined : given({ name });
}

function readVerb({ words }: Said, verb: RegExp): Slots | undefined {
  if (ASKS.test(words) || !verb.test(words)) return undefined;
  // "Take a minute off the timer" and "take it off hold" have a word of cancelling in them.
  const isOther =
    RESUMES.test(words) || /\btime\b/.test(words) || findDuration(words) !== undefined;
  return verb === ENDS && isOther ? undefined : readName(words, verb);
}

function readStatus({ words }: Said): Slots | undefined {
  const isAsked =
    ASKS.test(words) || /^(?:hows|tell me)|\b(?:left|remaining|update|status)\b/.test(words);
  const slots = isAsked && !RESUMES.test(words) ? readName(words, ASKING) : undefined;
  // Without the word "timer", a name is of something else, as in "how long is left in the film".
  return slots?.name && !TIMER.test(words) ? undefined : slots;
}

function readChange({ words }: Said): Slots | undefined {
  const sign = SHORTENS.test(words) ? -1 : LENGTHENS.test(words) ? 1 : 0;
  const isNew =
    /\b(?:an?|another|new) (?:\w+ ){0,2}timer\b/.test(words) &&
    !/\b(?:the|my) (?:\w+ )?timer/.test(words);
  if (!sign || isNew || ASKS.test(words) || RESUMES.test(words) || /\bto \d/.test(words))
    return undefined;
  const { seconds, rest = words } = findDuration(words) ?? {};
  if (!seconds && /^take (?:the|my) /.test(words)) return undefined;
  const slots = readName(rest, LENGTHENS, SHORTENS);
  return slots && { ...slots, ...(seconds ? { seconds: sign * seconds } : { sign }) };
}

const askByHowLong = (sign: number): Question => ({
  text: 'By how long?',
  take(answer) {
    const seconds = HOW_LONG.take(answer)?.seconds;
    return seconds ? { seconds: sign * seconds } : undefined;
  },
});

function readStart(said: Said): Slots | undefined {
  const words = said.words.replace(/\bgo off\b/, '');
  const isOther = [ASKS, ENDS, PAUSES, RESUMES, /\b(?:change|reset|restart|left|remaining)\b/].some(
    (other) => other.test(words),
  );
  if (isOther || readChange(said)) return undefined;
  const { seconds, rest = words } = findDuration(words) ?? {};
  const asksForOne =
    /^(?!i have|i had|i set|i started|my |the ).*\b(?:set|start|make|create|new|begin|activate|launch|add|an?|another|need|want)\b|^timer(?: start| set| on)?$/.test(
      words,
    );
  if (!seconds && !(asksForOne && /\b(?:timer|count ?down)\b(?! on \w| to | until )/.test(words)))
    return undefined;
  const slots = readName(rest, STARTS, STARTING, /\b(?:add|another)\b/);
  return slots && given({ seconds, ...slots });
}

export const timerIntents: Record<string, Intent> = {
  'timer.cancel_all': {
    rules: ['(cancel|stop|delete|clear|remove) (all [of] [<the>] timers|<the> timers|every timer)'],
    learned: {
      keywords: TIMER,
      family,
      read: (said) => (isAboutAll(said) ? readVerb(said, ENDS) && {} : undefined),
    },
    call: () => call('cancel_timer', { all: true }),
  },
  'timer.cancel': {
    rules: ['(cancel|stop|delete|clear|remove|end|turn off) <timer>'],
    learned: {
      keywords: TIMER,
      family,
      read: (said) =>
        isAboutAll(said) || PAUSES.test(said.words) ? undefined : readVerb(said, ENDS),
    },
    call: ({ name }) => call('cancel_timer', { name }),
  },
  'timer.pause': {
    rules: ['(pause|hold) <timer>'],
    learned: {
      keywords: TIMER,
      family,
      read: (said) => (RESUMES.test(said.words) ? undefined : readVerb(said, PAUSES)),
    },
    call: ({ name }) => call('pause_timer', { name }),
  },
  'timer.resume': {
    rules: ['(resume|continue|unpause) <timer>'],
    learned: { keywords: TIMER, family, read: (said) => readVerb(said, RESUMES) },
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
    learned: { keywords: anyOf(TIMER.source, 'left'), family, read: readStatus },
    call: ({ name }) => call('timer_status', { name }),
  },
  'timer.change': {
    rules: [
      '(add|put) [another] {seconds} [more] (to|on|onto) <timer>',
      '(increase|extend|lengthen) <timer> (by|with) {seconds}',
      '(remove|subtract|take|take off|deduct) {less} (from|off [of]) <timer>',
      '(decrease|reduce|shorten) <timer> by {less}',
    ],
    learned: { keywords: TIMER, family, read: readChange },
    ask: ({ seconds, sign }) => (seconds ? undefined : askByHowLong(Number(sign))),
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
    learned: { keywords: STARTS, family, read: readStart },
    example: 'Set a timer for ten minutes',
    suggestionRank: 1,
    ask: ({ seconds }) => (seconds ? undefined : HOW_LONG),
    call: ({ seconds = 0, name }) => call('start_timer', { duration: durationOf(seconds), name }),
  },
};
