// People and models write queries as sentences, and in IMAP's own words. This turns both into operators.
import { NAMED, RELATIVE } from './periods.ts';

const MAIL = String.raw`(?:e-?mails?|mails?|messages?)`;
const FOLDER = 'inbox|sent|drafts|spam|junk|trash|archive';
/** These say nothing about which message is meant. */
export const FILLER = new RegExp(
  `^(?:${MAIL}|the|an?|my|me|any|all|of|for|in|on|from|to|with|and|about|regarding|containing|mentioning|latest|newest|recent|\\*)$`,
  'i',
);
const OPENING = String.raw`(?:(?:${MAIL}|the|an?|my|me|any|all|latest|newest|last|most|recent|find|show|search|for|\S+:\S+) )*`;

const words = (source: string, flags = 'gi'): RegExp =>
  new RegExp(String.raw`(?<![^\s(])(?:${source})(?![^\s)])`, flags);

const REWRITES: [RegExp, string][] = [
  [words(String.raw`(FROM|TO|CC|BCC|SUBJECT|BODY|TEXT|SINCE|BEFORE|ON) (\S+)`, 'g'), '$1:$2'],
  [words('SEEN|FLAGGED|ANSWERED|UNANSWERED', 'g'), 'is:$&'],
  [words(`unread|unseen|unopened|new(?= ${MAIL}(?: |$))|^new$`), 'is:unread'],
  [words('starred|flagged'), 'is:flagged'],
  [words('(?:with|has|having) (?:an )?attachments?'), 'has:attachment'],
  [words(`(since|after|before|until) (?:the )?(${RELATIVE}|${NAMED})`), '$1:"$2"'],
  [words(`(?:on|in|during) (?:the )?(${NAMED})`), 'on:"$1"'],
  [words(`(?<!:"[^"]*)(?:(?:from|in|during|within) )?(?:the )?(${RELATIVE})(?:'s)?`), 'on:"$1"'],
  [words(String.raw`in (?:the |my )?(\S+) folder`), 'in:$1'],
  [words(`in (?:the |my )?(${FOLDER})`), 'in:$1'],
  [new RegExp(`^(?:my )?(${FOLDER})(?: ${MAIL})?$`, 'i'), 'in:$1'],
  [
    new RegExp(
      `^(${OPENING})(?:last|most recent|find|show|search) (?=${OPENING}${MAIL}(?: |$))`,
      'i',
    ),
    '$1',
  ],
  // Further on, as in "flight from Paris", it may not be a sender. As a plain word it matches one too.
  [
    new RegExp(`^(${OPENING})(from|to) (?:the |my )?(?!(?<=to )me(?: |$))([^\\s:]+)(?!\\S)`, 'i'),
    '$1$2:$3',
  ],
];

/** What is in quotes is left as it is. */
export function withOperators(query: string): string {
  const quoted: string[] = [];
  const masked = query
    .replace(/[“”„]/g, '"')
    .replace(/(?<=^|[\s:])'([^'"]+)'(?!\S)/g, '"$1"')
    .replace(/"[^"]*"?/g, (text) => `"${quoted.push(text) - 1}#"`)
    .replace(/[?!.,;]+(?= |$)/g, '')
    .replace(/\b(from|to|cc|bcc|subject|body|is|in|has|folder|since|after|before|on): /gi, '$1:');
  return REWRITES.reduce(
    (text, [pattern, operator]) => text.replace(pattern, operator),
    masked,
  ).replace(/"(\d+)#"/g, (_, at: string) => quoted[Number(at)] ?? '');
}
