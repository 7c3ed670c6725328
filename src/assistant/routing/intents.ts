import { parseDuration } from '../../services/time/durations.ts';
import { withDigits } from '../../services/time/numbers.ts';
import { compile, matches } from './grammar.ts';

export interface Slots {
  seconds?: number;
  percent?: number;
  name?: string;
}

const VOLUME_STEP = 10;
const LONGEST = 120;

/**
 * In a rule, `(a|b)` is a choice, `[a]` is optional, `<a>` is one of these phrases, and `{a}` is a slot.
 * A rule must match the whole utterance.
 */
const PHRASES: Record<string, string> = {
  the: '(the|my|this|that)',
  timer: '([<the>] [{name}] timer|[<the>] timer (named|called|for) [the] {name})',
  timers: '(<timer>|[<the>|all [of] [<the>]] timers)',
  start: '(set|start|create|make|add|begin|put on|give me|set up|i need|i want)',
  new: '[a|an|the|my|another|a new]',
  track: '(song|track|item|episode|video)',
  media:
    '([<the>] (music|song|track|media|video|audio|podcast|playback|player|media player)|playing [[<the>] music])',
  volume: '[<the>] (volume|sound) [level]',
  level: '({percent} [percent]|{extreme} [volume])',
  step: '([by] {percent} [percent]|a (bit|little|little bit|notch))',
  now: '[now|right now|currently]',
};

const RULES = {
  dismiss: [
    '(never mind|nevermind|stop|stop it|stop that|cancel|cancel that|forget it|dismiss|enough|that is (all|enough)|be quiet|quiet|shut up|wait|hold on|stop (talking|speaking|ringing))',
  ],
  undo: ['undo [that|it|this|the last (thing|change|action)]', '(take that back|revert that)'],
  'clock.time': [
    'what time (is it|it is) <now>',
    '(what is|tell me|give me) the [current] time <now>',
    'tell me what time it is',
    '[the] [current] time',
  ],
  'clock.date': [
    '(what is|tell me|give me) (the [current] date [today]|todays date)',
    'what (day|date) (is it [today]|is today|it is)',
    '(todays date|[the] [current] date)',
  ],
  'timer.cancel_all': [
    '(cancel|stop|delete|clear|remove) (all [of] [<the>] timers|<the> timers|every timer)',
  ],
  'timer.cancel': ['(cancel|stop|delete|clear|remove|end|turn off) <timer>'],
  'timer.pause': ['(pause|hold) <timer>'],
  'timer.resume': ['(resume|continue|unpause) <timer>'],
  'timer.status': [
    '[what is] [the] status (of|on) <timers>',
    '[what is] <timers> status',
    'check [on] <timers>',
    '[how (much time|much longer|long|much|many minutes) [is|do i have]|[what is the] time] (left|remaining) (on|in|for|of) <timers>',
    'how (much longer|long) on <timers>',
    'how (much time|long) does <timer> have left',
    'how much time is (left|remaining)',
  ],
  'timer.change': [
    '(add|put) [another] {more} [more] (to|on|onto) <timer>',
    '(increase|extend|lengthen) <timer> (by|with) {more}',
    '(remove|subtract|take|take off|deduct) {less} (from|off [of]) <timer>',
    '(decrease|reduce|shorten) <timer> by {less}',
  ],
  'timer.start': [
    '[<start>] <new> {seconds} timer [(named|called|for) [the] {name}]',
    '[<start>] <new> timer [for|of|to] {seconds} [(named|called|for) [the] {name}]',
    '[<start>] <new> timer (named|called|for) [the] {name} for {seconds}',
    '[<start>] <new> {name} timer (for|of) {seconds}',
    '<start> <new> {seconds} {name} timer',
  ],
  'volume.mute': [
    'mute [<volume>|[the] (audio|speakers|computer)]',
    'turn (off the sound|the sound off)',
  ],
  'volume.unmute': [
    '(unmute|un mute) [<volume>|[the] (audio|speakers|computer)]',
    'turn (on the sound|the sound [back] on)',
  ],
  'volume.set': [
    '[set|turn|change|put|make|increase|decrease|raise|lower|bring] [up|down] <volume> [up|down] (to|at) [the] <level>',
    '[set] <volume> <level>',
    '{extreme} volume',
  ],
  'volume.change': [
    '[turn|bring] (<volume> {way}|{way} <volume>) [<step>]',
    'turn (it|<media>) {way} [<step>]',
    '{verb} <volume> [<step>]',
    '[make it] [a (bit|little)] {comparative}',
  ],
  'media.pause': ['pause [it|<media>]', 'stop <media>'],
  'media.resume': ['(resume|unpause) [it|<media>]', '(continue|keep) <media>', 'play [the music]'],
  'media.next': ['[play|(go|skip) to] [the] next [<track>]', 'skip [[<the>] <track>|this|it]'],
  'media.previous': [
    '[play|go [back] to|back to] [the] previous [<track>]',
    '(replay|play|go back to) [the] last <track> [again]',
    'replay [[the] previous <track>]',
    'go back (a|1) <track>',
  ],
  'app.open': ['(open [up]|launch|start|run) {application}'],
};

export type IntentName = keyof typeof RULES;

export interface Intent {
  intent: IntentName;
  slots: Slots;
}

/** A name with one of these is the start of something longer, which is for the model. */
const NOT_A_NAME =
  /\b(and|then|or|but|not|no|if|when|in|on|at|to|for|from|by|with|of|all|every|each|a|an|the|my|timers?|me|it|named|called|please|other|last|first|next|set|start|is|what|which|how)\b/;

const duration =
  (sign: number) =>
  (text: string): Slots | undefined => {
    const seconds = parseDuration(text);
    return seconds ? { seconds: sign * seconds } : undefined;
  };

/** Each gives what the words mean, or nothing if they can't fill the slot. */
const SLOTS: Record<string, (text: string) => Slots | undefined> = {
  seconds: duration(1),
  more: duration(1),
  less: duration(-1),
  name: (name) => (NOT_A_NAME.test(name) || name.split(' ').length > 3 ? undefined : { name }),
  application: (name) => ({ name }),
  percent: (text) =>
    /^\d+$/.test(text) && Number(text) <= 100 ? { percent: Number(text) } : undefined,
  extreme: (text) =>
    /^(max|maximum|full)$/.test(text)
      ? { percent: 100 }
      : text === 'half'
        ? { percent: 50 }
        : undefined,
  way: (text) => direction(text, /^up$/, /^down$/),
  verb: (text) => direction(text, /^(increase|raise)$/, /^(decrease|lower|reduce)$/),
  comparative: (text) => direction(text, /^louder$/, /^(quieter|softer)$/),
};

function direction(text: string, up: RegExp, down: RegExp): Slots | undefined {
  return up.test(text)
    ? { percent: VOLUME_STEP }
    : down.test(text)
      ? { percent: -VOLUME_STEP }
      : undefined;
}

const COMMANDS = Object.entries(RULES).flatMap(([intent, rules]) =>
  rules.map((rule) => ({ intent: intent as IntentName, pattern: compile(rule, PHRASES) })),
);

/** The instant command that an utterance is. An application's name is still to be checked against those installed. */
export function parseIntent(utterance: string): Intent | undefined {
  if (utterance.length > LONGEST) return undefined;
  const words = normalise(utterance).split(' ');
  for (const { intent, pattern } of COMMANDS) {
    for (const filled of matches(pattern, words)) {
      const values = filled.map(([slot, text]) => SLOTS[slot]?.(text));
      if (values.every((value) => value !== undefined))
        return { intent, slots: values.reduce(merge, {}) };
    }
  }
  return undefined;
}

/** A direction and an amount make one signed amount. */
function merge(slots: Slots, more: Slots): Slots {
  const percent =
    slots.percent && more.percent !== undefined
      ? { percent: Math.sign(slots.percent) * more.percent }
      : {};
  return { ...slots, ...more, ...percent };
}

function normalise(utterance: string): string {
  return withDigits(
    utterance
      .replace(/\bnext one\b/i, 'next track')
      .replace(/\b(this|previous|last) one\b/i, '$1 track'),
  )
    .replace(/\b(what|that)['’]?s\b/g, '$1 is')
    .replace(/ ?(%|per cent)/g, ' percent')
    .replace(/['’"“”]|[,!?…]|\.(?!\d)/g, '')
    .replace(
      /^((um|uh|ok|okay|hey|oh|now|please|just|(can|could|would|will) you) )+|( (please|thanks|thank you|for me))+$/g,
      '',
    )
    .trim();
}
