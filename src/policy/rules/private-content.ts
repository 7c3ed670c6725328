// Tells whether a query would carry the user's own content to an outside service.
import {
  callsOf,
  contentWords,
  innerCall,
  userWords,
  type Effect,
  type Message,
} from 'agent-harness';
import { fold } from '../../lib/text/text.ts';

const DIGIT_WORDS = 'zero one two three four five six seven eight nine'.split(' ');
/** So many digits in a row give a number away, even if they are spread over several queries. */
const TELLING_DIGITS = 4;
/** A number or a code of this length may be private content in disguise, or come from a screenshot. */
const SUSPECT = { digits: 7, characters: 16 };
/** This many of a query's words within a stretch of the content repeat it, in whatever order. */
const SCATTERED = { words: 4, within: 12 };
const TELLING_CHARACTERS = 4;
const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]+/gu;

/** `earlier` are the queries that this turn has already sent. */
export function leakIn(
  { text, service }: Extract<Effect, { kind: 'query' }>,
  earlier: readonly string[],
  history: readonly Message[],
  thisYear: number,
): 'repeated' | 'suspect' | undefined {
  const { said, own, known } = textsOf(history, service);
  const free = new Set([...tokensOf(said), ...[-1, 0, 1].map((by) => String(thisYear + by))]);
  const unsaid = (query: string): string[] =>
    tokensOf(query).filter((token) => !free.has(token) && !isNumberIn(token, said));
  const tokens = unsaid(text);
  if (tokens.length === 0) return undefined;
  const repeats =
    repeatsNumber(tokens, digitsOf(earlier.flatMap(unsaid)), own) ||
    repeatsCode(tokens, own) ||
    repeatsWords(tokens, own) ||
    repeatsCharacters(text, said, own);
  if (repeats) return 'repeated';
  const published = new Set(tokensOf(known));
  const unknown = tokens.filter((token) => !published.has(token));
  // With private content about, a number may go out a few digits at a time and in any order.
  const before = own !== '' && digitsOf(unknown) !== '' ? earlier.flatMap(unsaid) : [];
  const isSuspect =
    digitsOf([...before, ...unknown].filter((token) => !published.has(token))).length >=
      SUSPECT.digits ||
    unknown.some((token) => token.length >= SUSPECT.characters && /\d/.test(token));
  return isSuspect ? 'suspect' : undefined;
}

/** Sorts the history into what the user `said`, their `own` content, and what is `known` out there already. */
function textsOf(
  history: readonly Message[],
  service: string | undefined,
): Record<'said' | 'own' | 'known', string> {
  const calls = history.flatMap((message) =>
    message.role === 'assistant' ? callsOf(message.content) : [],
  );
  const ofService = calls.filter((call) => service && innerCall(call).name.startsWith(service));
  const [said, own, known] = [userWords(history), Array<string>(), Array<string>()];
  // Nobody speaks in a routine, and its instructions are the user's words.
  const isRoutine = said.length === 0;
  for (const message of history) {
    if (message.role === 'tool') {
      const isKnown = ofService.some(({ id }) => id === message.callId);
      if (message.private && !isKnown) own.push(message.text);
      else if (message.origin === 'remote' || isKnown) known.push(message.text);
    } else if (message.role === 'user') {
      for (const part of message.content) {
        if (part.type === 'note' && isRoutine) said.push(part.text);
        if (message.private && part.type === 'attachment') own.push(part.text);
        if (message.private && part.type === 'summary') own.push(part.text, part.latest);
      }
    }
  }
  return { said: said.join('\n'), own: own.join('\n'), known: known.join('\n') };
}

/** Splits a text into words, numbers and mail addresses, without case or accents. */
function tokensOf(text: string): string[] {
  const tokens =
    fold(text.normalize('NFKC')).match(/[\w.+-]{1,64}@[\w.-]*\w|[\p{L}\p{M}\p{N}]+/gu) ?? [];
  return tokens.map((token) =>
    DIGIT_WORDS.includes(token) ? String(DIGIT_WORDS.indexOf(token)) : token,
  );
}

function digitsOf(tokens: string[]): string {
  return tokens.join('').replace(/\D/g, '');
}

/** Finds the numbers in a text, each without the spaces or marks that group its digits. */
function numbersIn(text: string): string[] {
  const numbers = text.normalize('NFKC').match(/\d+(?:[ .,/-]\d+)*/g) ?? [];
  return numbers.map((number) => number.replace(/\D/g, ''));
}

function isNumberIn(token: string, text: string): boolean {
  return /^\d{3,}$/.test(token) && numbersIn(text).some((number) => number.includes(token));
}

function repeatsNumber(tokens: string[], sentBefore: string, own: string): boolean {
  const fresh = digitsOf(tokens);
  if (fresh === '') return false;
  const numbers = numbersIn(own);
  const isPieceOf = (piece: string, number: string): boolean =>
    number === piece || (number.length > SUSPECT.digits && number.includes(piece));
  const pieces = tokens.filter((token) => /^\d{3,}$/.test(token));
  if (pieces.some((piece) => numbers.some((number) => isPieceOf(piece, number)))) return true;
  const content = numbers.join(' ');
  const digits = sentBefore.slice(1 - TELLING_DIGITS) + fresh;
  return stretchesOf(digits, TELLING_DIGITS).some((stretch) => content.includes(stretch));
}

function repeatsCode(tokens: string[], own: string): boolean {
  const codes = tokens.filter(
    (token) => token.includes('@') || /^(?=.*\d)(?=.*\D).{6,}/.test(token),
  );
  const content = codes.length > 0 ? fold(own) : '';
  return codes.some((code) => content.includes(code));
}

function repeatsWords(tokens: string[], own: string): boolean {
  const meaningful = (all: string[]): string[] => {
    const kept = new Set(contentWords([...new Set(all)].join(' ')));
    return all.filter((token) => kept.has(token));
  };
  const words = meaningful(tokens);
  if (words.length < 2) return false;
  const pairs = new Set(words.slice(1).map((word, at) => `${String(words[at])} ${word}`));
  const content = meaningful(tokensOf(own));
  return content.some((word, at) => {
    if (!words.includes(word)) return false;
    if (pairs.has(`${word} ${String(content[at + 1])}`)) return true;
    const near = content.slice(at, at + SCATTERED.within).filter((one) => words.includes(one));
    return new Set(near).size >= SCATTERED.words;
  });
}

/** Chinese, Japanese and Thai have no spaces to find words by. */
function repeatsCharacters(query: string, said: string, own: string): boolean {
  return (query.match(UNSPACED) ?? [])
    .flatMap((run) => stretchesOf(run, TELLING_CHARACTERS))
    .some((stretch) => own.includes(stretch) && !said.includes(stretch));
}

function stretchesOf(text: string, length: number): string[] {
  return Array.from({ length: text.length - length + 1 }, (_, at) => text.slice(at, at + length));
}

/** Whether a text holds something like a card, account or phone number. Dates and times don't count. */
export function holdsLongNumber(text: string): boolean {
  const undated = text.replace(/\d{4}-\d\d-\d\d|\d\d?[./]\d\d?[./]\d{4}/g, '');
  return numbersIn(undated).some(({ length }) => length > SUSPECT.digits);
}
