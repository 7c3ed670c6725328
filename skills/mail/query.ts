// Reads a query such as `from:anna is:unread "spare key"`. Its words only ever become values of the search.
import { time, type Condition, type Search, type TextField } from '../../src/skills/api.ts';
import { dayAgo, parsePeriod, type Period } from './periods.ts';
import { FILLER, withOperators } from './plain-words.ts';

export type Query = Omit<Search, 'offset' | 'limit'>;

const MAX_TERMS = 30;
const MAX_DEPTH = 5;
const TOKEN = /\)|(-?)(?:([a-z_]+):(?!\/\/))?(?:(\()|"([^"]*)"?|([^\s()]+))/gi;

const FIELDS = new Map<string, TextField>([
  ...(['from', 'to', 'cc', 'bcc', 'subject', 'body', 'text'] as const).map(
    (field) => [field, field] as const,
  ),
  ['sender', 'from'],
  ['about', 'text'],
  ['filename', 'text'],
]);
const not = (condition: Condition): Condition =>
  condition.kind === 'not' ? condition.condition : { kind: 'not', condition };
const SEEN: Condition = { kind: 'flag', flag: 'seen' };
const FLAGGED: Condition = { kind: 'flag', flag: 'flagged' };
const ANSWERED: Condition = { kind: 'flag', flag: 'answered' };
const STATES = new Map<string, Condition>([
  ['read', SEEN],
  ['seen', SEEN],
  ['unread', not(SEEN)],
  ['unseen', not(SEEN)],
  ['new', not(SEEN)],
  ['flagged', FLAGGED],
  ['starred', FLAGGED],
  ['answered', ANSWERED],
  ['replied', ANSWERED],
  ['unanswered', not(ANSWERED)],
]);
const FOLDER_OPERATOR = /^(in|folder|mailbox|label)$/;
const DATE_OPERATOR = /^(since|after|newer|newer_than|before|older|older_than|until|on|date)$/;

interface Token {
  text: string;
  isNegated: boolean;
  operator: string;
  opens: boolean;
  isQuoted: boolean;
  value: string;
}

/** `myAddress` is asked for only by a query such as `from:me`. */
export function parseQuery(text: string, now: time.Now, myAddress: () => string): Query {
  const clean = text
    .normalize('NFC')
    .toWellFormed()
    .replace(/[\s\p{Cc}]+/gu, ' ')
    .trim();
  const tokens = Array.from(
    withOperators(clean).matchAll(TOKEN),
    ([whole, minus, operator = '', bracket, quoted, bare]): Token => ({
      text: whole,
      isNegated: minus === '-',
      operator: operator.toLowerCase(),
      opens: bracket !== undefined,
      isQuoted: quoted !== undefined,
      value: /^(from|to|cc|bcc):me$/i.test(`${operator}:${bare ?? ''}`)
        ? myAddress()
        : (quoted ?? bare ?? ''),
    }),
  );
  if (tokens.filter(({ value }) => value && !FILLER.test(value)).length > MAX_TERMS)
    throw new Error(
      `A query may have ${MAX_TERMS} terms at most. Give only the words that matter.`,
    );
  return new Parser(tokens, now).parse();
}

class Parser {
  readonly #tokens: Token[];
  readonly #now: time.Now;
  /** These limit the whole search, so they can't be one side of an OR. */
  readonly #limits: Partial<Omit<Query, 'conditions'>> = {};
  #hasWords = false;

  constructor(tokens: Token[], now: time.Now) {
    this.#tokens = tokens;
    this.#now = now;
  }

  /** Words are looked for in the archive too. "Unread" or a date alone means the usual mailbox. */
  parse(): Query {
    const conditions = this.#group('text', 0);
    return { conditions, where: this.#hasWords ? 'most' : 'usual', ...this.#limits };
  }

  /** As in Gmail, OR joins the two terms beside it. */
  #group(field: TextField, depth: number): Condition[] {
    if (depth > MAX_DEPTH) throw new Error('The query has too many brackets inside each other.');
    const all: Condition[] = [];
    let [isChoice, isNegated, wasLimit] = [false, false, false];
    for (let token = this.#tokens.shift(); token; token = this.#tokens.shift()) {
      if (token.text === ')' && depth > 0) break;
      if (/^(or|\|)$/i.test(token.text)) isChoice = true;
      else if (token.text === 'NOT') isNegated = true;
      else if (!isFiller(token)) {
        isNegated = isNegated !== token.isNegated;
        const isLimit = this.#takeLimit(token, isNegated);
        if (isChoice && (isLimit || wasLimit))
          throw new Error(
            'OR can join words, people and states, but not dates, folders or attachments. Search for each in turn.',
          );
        const term = isLimit ? undefined : this.#term(token, field, depth);
        const before = term && isChoice ? all.pop() : undefined;
        const own = term && isNegated ? not(term) : term;
        if (own) all.push(before ? { kind: 'any', conditions: [before, own] } : own);
        [isChoice, isNegated, wasLimit] = [false, false, isLimit];
      }
    }
    return all;
  }

  #term({ operator, opens, value }: Token, field: TextField, depth: number): Condition | undefined {
    const named = FIELDS.get(operator);
    if (opens) {
      const conditions = this.#group(named ?? field, depth + 1);
      return conditions.length > 1 ? { kind: 'all', conditions } : conditions[0];
    }
    if (operator === 'is') return STATES.get(value.toLowerCase()) ?? unknown(`is:${value}`);
    if (operator === 'unread') return /^(false|no)$/i.test(value) ? SEEN : not(SEEN);
    if (operator === 'has') return unknown(`has:${value}`);
    if (operator === 'larger' || operator === 'smaller')
      return { kind: 'size', bound: operator, bytes: bytesIn(value) };
    // Anything else with a colon, such as "Re:hello", is a word.
    const words = (named || !operator ? value : `${operator}:${value}`)
      .replace(/^\*+|\*+$/g, '')
      .trim();
    if (words === '') return undefined;
    this.#hasWords = true;
    return { kind: 'words', field: named ?? field, words };
  }

  #takeLimit({ operator, value, opens }: Token, isNegated: boolean): boolean {
    const limits = this.#limits;
    if (operator === 'has' && /^attachments?$/i.test(value)) {
      limits.hasAttachment = !isNegated;
      return true;
    }
    const isFolder =
      FOLDER_OPERATOR.test(operator) || (operator === 'is' && /^(sent|drafts?)$/i.test(value));
    if (!isFolder && !DATE_OPERATOR.test(operator)) return false;
    if (isNegated || opens)
      throw new Error(`"${operator}:" takes one value, and can't be negated.`);
    if (isFolder) {
      if (limits.where) throw new Error('A query can name one folder, or in:all for every folder.');
      limits.where = /^(all|anywhere|everywhere|\*)$/i.test(value) ? 'all' : { folder: value };
      return true;
    }
    const { ms, zone } = this.#now;
    const today = time.localOf(ms, zone).toPlainDate();
    const ago = operator.endsWith('_than') ? dayAgo(value, today) : undefined;
    const hours = /^(\d{1,4})h$/i.exec(value)?.[1];
    const edge = (side: keyof Period): number =>
      hours
        ? ms - Number(hours) * 3_600_000
        : time.instantOf((ago ?? parsePeriod(value, today)[side]).toPlainDateTime(), zone);
    const isOn = operator === 'on' || operator === 'date';
    if (isOn || /^(since|after|newer)/.test(operator)) limits.since = edge('start');
    if (isOn || operator === 'until') limits.before = edge('end');
    if (/^(before|older)/.test(operator)) limits.before = edge('start');
    return true;
  }
}

function isFiller({ operator, isQuoted, opens, value }: Token): boolean {
  return !operator && !isQuoted && !opens && (value === '' || value === '-' || FILLER.test(value));
}

function bytesIn(size: string): number {
  const [, amount, unit = ''] = /^(\d+(?:\.\d+)?)([km]?)b?$/i.exec(size) ?? [];
  const bytes = Math.round(Number(amount) * 1000 ** ['', 'k', 'm'].indexOf(unit.toLowerCase()));
  if (bytes > 0 && bytes < 2 ** 32) return bytes;
  throw new Error(`I can't read "${size}" as a size. Give one such as 500k or 5M.`);
}

function unknown(term: string): never {
  throw new Error(
    `I don't know "${term}". These work: is:unread, is:read, is:flagged, is:answered and has:attachment.`,
  );
}
