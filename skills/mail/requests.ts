import type { Said, Slots } from '../../src/skills/declaration-api.ts';

const CHANGES_MAIL =
  /\b(send|write|compose|draft|reply|respond|forward|delete|archive|mark|move|block|unsubscribe|address|password)\b|^e? ?mail (?!check)/;
const SEARCHES = /\b(from|about|regarding|search|find)\b/;
const IS_NEW = /\b(new|unread|unopened|latest|recent|today)\b/;
/** "Did I get an email from Anna" asks what has come in, although it names a sender. */
const ASKS_WHAT_CAME =
  /^(?!.*\b(?:last|yesterday|ago|ever)\b)(?:(?:check|see|tell me|let me know) (?:if|whether) |(?:do|did|have) i (?:have|had|get|got|gotten|received?) |(?:is|are) there |any )/;

/** A request made only of these words asks what has come in, and nothing narrower. */
const PLAIN_WORDS = new Set(
  `a about am an any anybody anyone anything are arrived at box bring came can check come count did do does e email emailed emails empty fetch for get
  give gmail got gotten had has have haven't having how i i'd i've if in inbox is just know lately latest let like list look mail mailbox mails many me
  message messages most my need new newest not now of on open or please pull receive received recent recently refresh right see show some something
  status tell the there there's to today today's unopened unread up update waiting want we what what's whats whether which who yet you`.split(
    /\s+/,
  ),
);
/** Only a name is looked for. Who "my boss" or "Mum" is takes a model, and the user's memory. */
const SENDER =
  /\b[Ff]rom (?!(?:Mum|Mom|Dad|Grand\w+|Work)\b)(\p{Lu}[\p{L}-]+(?: \p{Lu}[\p{L}-]+)?)/u;
const ONE_MAIL =
  /\b(latest|newest|most recent) ((new|unread|unopened) )?(e ?mail|mail|message)\b(?! messages)/;

/** The slot `query` is there when more is asked than the unread mail, and `text` when only a model can answer. */
export function readMailRequest({ text, words }: Said): Slots | undefined {
  if (CHANGES_MAIL.test(words)) return undefined;
  if (SEARCHES.test(words) && !IS_NEW.test(words) && !ASKS_WHAT_CAME.test(words)) return undefined;
  const name = SENDER.exec(text)?.[1];
  const rest = text
    .replace(SENDER, '')
    .toLowerCase()
    .replaceAll('’', "'")
    .replace(/\b(haven't|not) read\b/, 'unread')
    .match(/[\p{L}\p{N}']+/gu);
  if (!rest?.every((word) => PLAIN_WORDS.has(word))) return { text };
  const has = (pattern: RegExp): boolean => pattern.test(rest.join(' '));
  const isToday = has(/\btoday\b/);
  const isAnyState =
    (name !== undefined || isToday || has(/\b(latest|newest|recent)\b/)) &&
    !has(/\b(new|unread|unopened)\b/);
  const limit: Slots = has(ONE_MAIL) && !has(/\b(any|many|count)\b/) ? { limit: 1 } : {};
  if (name === undefined && !isToday && !isAnyState) return limit;
  const terms = [
    ...(name?.split(' ').map((part) => `from:${part}`) ?? []),
    isAnyState ? '' : 'is:unread',
    isToday ? 'on:today' : '',
  ];
  return { query: terms.filter(Boolean).join(' ') || 'newest', ...limit };
}
