import type { StoredTurn } from '../../store/conversations.ts';
import { isCommon, isOneCommonWord, namesIn, states } from './forgetting.ts';
import { isQuestion, pattern, sentencesOf, shareOf, stemsOf } from './wording.ts';

/** An exchange is a request and its answer. */
export interface Exchange {
  turn: string;
  at: number;
  request: string;
  reply: string;
  /** Holds the inputs of its calls, and the model's reasoning. */
  unspoken: string;
  isFollowUp: boolean;
}

/** After a longer silence, "it" is something else. */
const FOLLOW_UP_MS = 30 * 60_000;
const SHORT_WORDS = 16;
const LONG_WORD_LETTERS = 7;
const POINTS_BACK =
  /\b(?:it|its|them|they|those)\b|\b(?:that|this)\b(?=\W*$| (?:is|be|mean|means|make|get|go|affect|cause|safe|normal|bad|run|for|with|in|to|an?)\b)|^(?:is|does|will|can|could|would) (?:that|this)\b(?! (?:file|folder|page|week))/i;
const POINTS_NOWHERE =
  pattern(`(?:time|day|date) is it, it (?:going to )?(?:rain|snow)\\w*, it (?:be )?(?:sunny|cold|warm|hot|windy),
  turn it (?:up|down|off|on)`);
const GOES_ON =
  /^(?:why(?: not)?|how (?:so|come|long|often|much)|tell me more|go on|what else|anything else|what (?:should|can|do) I (?:do|eat|avoid|take)(?: now| then)?)\W*$|^(?:what|how) about\b|\b(?:the|my|any) (?:\w+ )?(?:symptoms|treatments?|side effects|dose|dosage|cure|risks|causes|condition|illness|diagnosis|prognosis|medication|medicine)\b(?! of)/i;

/** Finds the past exchanges that tell of a fact, and those that go on from them. The one under way is left out. */
export function exchangesAbout(
  turns: Iterable<StoredTurn>,
  query: string,
  tells: (text: string) => boolean,
): Exchange[] {
  const found: Exchange[] = [];
  let before: { conversation: string; exchange: Exchange } | undefined;
  for (const turn of turns) {
    const exchange = exchangeOf(turn);
    if (exchange.request === '' || turn.isUnderWay) continue;
    const { request, reply, unspoken } = exchange;
    // A question and its answer may hold a fact only together.
    const answers =
      isQuestion(request) &&
      !isOneCommonWord(query) &&
      stemsOf(reply).length <= 4 &&
      states(`${request} ${reply}`, query);
    const direct = answers || [request, reply, unspoken].some(tells);
    exchange.isFollowUp =
      !direct && before?.conversation === turn.conversation && follows(exchange, before.exchange);
    before = direct || exchange.isFollowUp ? { ...turn, exchange } : undefined;
    if (before) found.push(exchange);
  }
  return found;
}

function follows({ request, at }: Exchange, before: Exchange): boolean {
  if (at - before.at > FOLLOW_UP_MS) return false;
  const [first = ''] = sentencesOf(request);
  const pointer = POINTS_NOWHERE.test(first) ? undefined : POINTS_BACK.exec(first);
  // With many words before it, a pronoun stands for one of them.
  const pointsBack = pointer && stemsOf(first.slice(0, pointer.index)).length <= 3;
  if (first.split(/\s+/).length <= SHORT_WORDS && (pointsBack || GOES_ON.test(first))) return true;
  return shareOf(distinctiveWords(request), stemsOf(`${before.request} ${before.reply}`)) > 0;
}

/** Gives names and long words, which two texts seldom share by chance. */
export function distinctiveWords(text: string): string[] {
  const long = text.match(new RegExp(`\\p{L}{${LONG_WORD_LETTERS},}`, 'gu')) ?? [];
  return [...namesIn(text), ...stemsOf(long.join(' ')).filter((stem) => !isCommon(stem))];
}

function exchangeOf({ turn, at, messages }: StoredTurn): Exchange {
  const [request, reply, unspoken] = [new Set<string>(), new Set<string>(), new Set<string>()];
  for (const message of messages) {
    if (message.role === 'tool') continue;
    for (const part of message.content) {
      if (part.type === 'text') (message.role === 'user' ? request : reply).add(part.text);
      else if (part.type === 'tool_call') unspoken.add(JSON.stringify(part.input));
      else if (part.type === 'opaque') unspoken.add(JSON.stringify(part.data));
    }
  }
  const joined = (texts: Set<string>): string => [...texts].join('\n');
  return {
    turn,
    at,
    request: joined(request),
    reply: joined(reply),
    unspoken: joined(unspoken).replaceAll('\\n', '\n'),
    isFollowUp: false,
  };
}
