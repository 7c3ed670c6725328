// Reads the user's answers in the first talk. No model is needed, since it may not have arrived yet.
import type { Named } from '../../services/workspace/identity.ts';
import { asName, nameGivenIn, type GivenName } from '../../services/workspace/name-phrases.ts';

export type TalkAnswer =
  | ({ kind: 'name' } & GivenName)
  /** The user would rather not say, or is happy with the assistant's name. */
  | { kind: 'skip' }
  /** The user agrees to give a name or says that one was misheard, but hasn't said the name. */
  | { kind: 'ask again'; who: Named };

export interface TalkSoFar {
  /** The open question is for this name. */
  asking: Named | undefined;
  /** This name has just been saved, so it is the one that a correction is about. */
  lastNamed: Named | undefined;
  assistant: string;
}

const MAX_CHARACTERS = 120;

const whole = (...phrases: string[]): RegExp => new RegExp(`^(?:${phrases.join('|')})$`, 'i');

const PLEASANTRY = /[,.! ]*\b(?:it's )?(?:nice|good|pleased|lovely) to meet you(?: too)?\b/i;
const FILLERS =
  /^(?:(?:hi|hello|hey|good (?:morning|afternoon|evening)|oh|um+|uh+|er+|hm+|well|so|ok|okay|sure|yes|yeah|please|just|actually|i think|maybe)[,.!]* )+/i;
const IS_FINE =
  "(?:is|'s|sounds|would be|will be) (?:just |perfectly )?(?:fine|good|great|nice|ok|okay|perfect|all right|alright)(?: (?:with|by|for) me)?|will do|works(?: for me)?|suits you|it is";
const ENDS_IN_FINE = new RegExp(`(?:,? (?:${IS_FINE}))$`, 'i');

const SKIPS = whole(
  'no|nope|nah|no need|nothing|pass|next(?: question)?|not now|(?:maybe )?later|whatever(?: you (?:like|want))?',
  "(?:let's |can we )?skip(?: (?:it|this|that)(?: one| question)?)?",
  "(?:i'd |i would |i )?(?:rather|prefer) not(?: to)?(?: say)?|i don't (?:want to say|know|care|mind)|(?:it )?doesn't matter",
);
const AGREES = whole(
  'yes|yeah|yep|sure|ok|okay|another(?: name| one)?|a (?:new|different) (?:name|one)',
);
const WAS_MISHEARD = whole(
  "(?:no,? )?(?:that's (?:wrong|not (?:right|it|my name|what i said))|wrong(?: name)?|you (?:misheard(?: me)?|got (?:it|that|my name) wrong))",
);
const CORRECTION =
  /^(?:no[,.!]* )?(?:not \S+ )?(?:i (?:said|meant)|(?:it's|it is|that's) spel(?:led|t)) (.+)$|^(?:no|sorry)[,.!]* (?:not \S+ )?(?:it's|it is) (.+)$/i;
const INTRODUCES_USER = /^(?:i'm|i am|im|this is|(?:the )?name's) (.+)$/i;
const PROPOSES =
  /^(?:it's|it is|how about|what about|let's (?:go with|say|try)|i (?:like|prefer)|(?:i'll )?go with|you(?:'re| are| can be| will be|'ll be)|call you|be) (.+)$/i;

/** Gives nothing for words that are no answer, such as a request. */
export function talkAnswerIn(said: string, talk: TalkSoFar): TalkAnswer | undefined {
  if (said.length > MAX_CHARACTERS) return undefined;
  const { asking, lastNamed, assistant } = talk;
  const text = withoutManners(said, assistant);
  if (lastNamed && WAS_MISHEARD.test(text)) return { kind: 'ask again', who: lastNamed };
  const corrected = correctionIn(text, talk);
  if (corrected) return { kind: 'name', ...corrected };
  if (!asking) return undefined;
  if (SKIPS.test(text) || (asking === 'assistant' && keepsName(text, assistant)))
    return { kind: 'skip' };
  if (AGREES.test(text)) return { kind: 'ask again', who: asking };
  const given = nameIn(text, asking);
  if (!given) return undefined;
  if (given.name.toLowerCase() !== assistant.toLowerCase()) return { kind: 'name', ...given };
  // Someone who says the assistant's name when asked for their own is greeting it.
  return asking === 'assistant' ? { kind: 'skip' } : { kind: 'ask again', who: asking };
}

function withoutManners(said: string, assistant: string): string {
  return said
    .replaceAll('’', "'")
    .replace(/\s+/g, ' ')
    .replace(PLEASANTRY, '')
    .replace(/^[,.! ]+|[,.!? ]+$/g, '')
    .replace(/(?:[,.]? (?:please|thanks|thank you))+$/i, '')
    .replace(FILLERS, '')
    .replace(new RegExp(`^${RegExp.escape(assistant)}(?:[,.!] | (?=i'm |i am |my name))`, 'i'), '')
    .replace(FILLERS, '');
}

function correctionIn(text: string, { asking, lastNamed }: TalkSoFar): GivenName | undefined {
  const match = CORRECTION.exec(text);
  const name = match && asName((match[1] ?? match[2] ?? '').replace(/,? not \S+$/i, ''), true);
  const who = lastNamed ?? asking;
  return name && who ? { who, name } : undefined;
}

/** The voice takes the assistant's name off the start, so "Jarvis is fine" may arrive as "is fine". */
function keepsName(text: string, assistant: string): boolean {
  const it = `(?:${RegExp.escape(assistant)}|it|that|(?:your|the|that) name)`;
  return whole(
    `(?:no[,.]? )?(?:${it} ?)?(?:${IS_FINE}|fine|good)`,
    `(?:no[,.]? )?(?:(?:you can|let's|i'll|we'll) )?(?:just )?(?:stay|keep|leave|stick with|i like)(?: as)?(?: ${it})?(?: as (?:it is|is|you are))?`,
    `no[,.]? ${it}`,
  ).test(text);
}

function nameIn(text: string, asking: Named): GivenName | undefined {
  const stated = nameGivenIn(text, asking);
  if (stated) return stated;
  const own = asName(INTRODUCES_USER.exec(text.replace(/^no[,.]? /i, ''))?.[1] ?? '', true);
  if (own) return { who: 'user', name: own };
  const name = asName((PROPOSES.exec(text)?.[1] ?? text).replace(ENDS_IN_FINE, ''), true);
  return name ? { who: asking, name } : undefined;
}
