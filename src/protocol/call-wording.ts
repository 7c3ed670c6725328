// A call is summed up as an order, such as "Move draft.odt to the trash". This tells what came of it.
import { capitalised } from './capitalised.ts';
import type { CallStatus } from './events.ts';

/** A call that outlives its turn has either moved to a job or been stopped. */
export type CallState = CallStatus | 'running' | 'moved' | 'stopped';

export interface CallFacts {
  summary: string;
  status: CallState;
  /** Says why the call was denied, in the words that the model was given. */
  reason?: string | null;
}

export interface CallWording {
  /** Says what happened and to what, as in "Moved draft.odt to the trash". */
  sentence: string;
  /** Says how it ended, in a word or two. */
  verdict: string;
  tone: 'busy' | 'good' | 'neutral' | 'warn' | 'bad';
  /** Explains a call that didn't run. */
  detail?: string;
}

/** A system map's refusal starts with this line, and goes on with the invariants. */
export const HELD = 'Held, and not run yet: this project has a system map.';
/** The model is told this when the user presses Cancel. */
export const DECLINED = 'the user said no';

const REGULAR_VERBS = `add allow ask attach calculate call cancel change check clear click close
  complete connect convert copy count create delegate delete destroy disconnect dismiss drag edit empty extract fetch focus
  launch list lock look lower mark move mute name open pause play press queue raise record reduce remember
  remind remove rename repeat replace reply restart resume save schedule scroll search select shorten skip snooze start stop supersede suspend
  switch tick transcribe turn type unmute untick update use wait work`.split(/\s+/);
const IRREGULAR_PASTS: Record<string, string> = {
  do: 'did',
  find: 'found',
  forget: 'forgot',
  get: 'got',
  go: 'went',
  make: 'made',
  put: 'put',
  read: 'read',
  rewrite: 'rewrote',
  overwrite: 'overwrote',
  run: 'ran',
  say: 'said',
  see: 'saw',
  send: 'sent',
  set: 'set',
  show: 'showed',
  speak: 'spoke',
  take: 'took',
  tell: 'told',
  undo: 'undid',
  write: 'wrote',
};
const DOUBLES_LAST_LETTER = /^(cancel|drag|skip|stop|forget|get|put|run|set)$/;

/** Each turns a summary that isn't a plain order into one. */
const REWORDINGS: [RegExp, (matched: string) => string][] = [
  [/^\(forgotten\)$/, () => 'Do something that has since been forgotten'],
  [/^Undo$/, () => 'Look for something to undo'],
  [/^git /, () => 'Run git '],
  // A call that was invalid has only its tool's name.
  [/^[a-z][\w.-]*$/, (name) => `Use the tool “${name.replace(/_+/g, ' ')}”`],
  // These warnings are for the dialog, and are out of date once it has been answered.
  [/(?<=^(Turn|Restart|Suspend) the computer( off)?)\. .*/s, () => ''],
];
/** Matches a second order, unless it could be part of a quotation or a command. */
const SECOND_VERB = /(?<=^[^":]*(?:, and|your screen and) )(?:change|move|put|replace|run|use)\b/g;

export function sayCall({ summary, status, reason }: CallFacts): CallWording {
  const order = asOrder(summary);
  const [, first = '', rest = ''] = /^([A-Z][a-z]+(?:-click)?)\b(.*)/s.exec(order) ?? [];
  const verb = first.toLowerCase();
  const isKnown =
    REGULAR_VERBS.includes(verb.replace(/.*-/, '')) || Object.hasOwn(IRREGULAR_PASTS, verb);
  // A summary of another shape is left as it is.
  const say = (words: string, ending = rest): string =>
    isKnown ? capitalised(words) + ending : summary;
  const inForm = (form: (verb: string) => string): string =>
    say(form(verb), rest.replace(SECOND_VERB, form));
  const didNot = say(`didn’t ${verb}`);
  switch (status) {
    case 'ok':
      return { sentence: inForm(pastOf), verdict: 'Done', tone: 'good' };
    case 'running':
      return { sentence: inForm(ongoingOf), verdict: 'Running', tone: 'busy' };
    case 'moved':
      return { sentence: inForm(ongoingOf), verdict: 'In the background', tone: 'neutral' };
    case 'stopped':
      return { sentence: say(`started to ${verb}`), verdict: 'Stopped', tone: 'neutral' };
    case 'error':
      return { sentence: say(`couldn’t ${verb}`), verdict: 'Failed', tone: 'bad' };
    case 'denied':
      if (reason?.startsWith(`Not run: ${DECLINED}`))
        return { sentence: didNot, verdict: 'Cancelled', tone: 'neutral' };
      if (reason?.startsWith(HELD))
        return { sentence: didNot, verdict: 'Held', tone: 'warn', detail: invariantsIn(reason) };
      return { sentence: didNot, verdict: 'Not allowed', tone: 'bad', detail: causeIn(reason) };
  }
}

function asOrder(summary: string): string {
  return REWORDINGS.reduce((text, [pattern, reword]) => text.replace(pattern, reword), summary);
}

function ongoingOf(verb: string): string {
  return `${stemOf(verb)}ing`;
}

function stemOf(verb: string): string {
  if (DOUBLES_LAST_LETTER.test(verb)) return verb + verb.slice(-1);
  return verb.replace(/(?<!e)e$/, '');
}

function pastOf(verb: string): string {
  return IRREGULAR_PASTS[verb] ?? `${stemOf(verb).replace(/(?<![aeiou])y$/, 'i')}ed`;
}

function invariantsIn(reason: string): string {
  const rules = Array.from(reason.matchAll(/^ {2}Must preserve \S+: (.*)/gm), ([, rule]) => rule);
  return rules.length === 0
    ? 'The project’s system map covers this file, so its notes must be read first.'
    : ['The project’s system map says that this must stay true:', ...rules].join('\n');
}

/** The sentences after the first tell the model what to do next. */
function causeIn(reason: string | null | undefined): string | undefined {
  const cause = reason?.replace(/^Not run[:.] /, '').split(/(?<=\.) (?=[A-Z])|\n/)[0];
  if (!cause) return undefined;
  return capitalised(cause.replace(/^the user (?=\w+n't)/, 'you ').replace("the user's", 'your'));
}
