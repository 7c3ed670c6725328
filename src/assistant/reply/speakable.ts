import { Lexer, type MarkedToken, type Token } from 'marked';

const EMOJI =
  /(?![©®™])[\p{Extended_Pictographic}\p{Regional_Indicator}\p{Emoji_Modifier}]|\u200d|\ufe0f|\u20e3|[\u{e0020}-\u{e007f}]/gu;
const ADDRESS = /\b(?:[a-z][a-z0-9+.-]{1,15}:\/\/|www\.)[^\s<>]+/gi;
/** Matches a path that starts at the root, the home folder or a dot, or a relative one with a file extension. */
const PATH =
  /(?<![^\s("'“‘])(?:(?:~|\.{1,2})?(?:\/[^\s/]+)+\/?|(?:[^\s/("'“‘]+\/)+[^\s/]*\.[a-z]\w{0,4}\b)/gi;
const MULTIPLICATION = /(?<=[\d)])\*(?=[\d(])|(?<=[\d)] )\*(?= [\d(])/g;
/** An underscore stays in a mail address, which would be another address without it. */
const SEPARATORS = /(?:_(?![\w.+-]{0,64}@\w)|[|\p{Cc}\s])+/gu;
const CLOSING_MARKS = /[.,;:!?)"'”’]*$/;
const ENTITIES: Record<string, string> = { amp: '&', lt: '<', gt: '>', quot: '"', nbsp: ' ' };

/**
 * Gives one sentence of Markdown without what is only for the eye, or "" when nothing is left. Numbers and symbols stay
 * as written, and are spelled out on their way to the voice.
 */
export function speakable(markdown: string): string {
  const words = plain(Lexer.lexInline(markdown.replace(MULTIPLICATION, '×')))
    .replace(EMOJI, '')
    .replace(/&(\w+);/g, (entity, name: string) => ENTITIES[name] ?? entity)
    .replace(ADDRESS, (address) => keepingMarks(address, siteOf))
    .replace(PATH, (path) => keepingMarks(path, fileOf))
    // Emphasis that spans two sentences leaves a marker in each.
    .replace(/[*`]|~~/g, '')
    .replace(SEPARATORS, ' ')
    .replace(/ (?=[.,;:!?]+( |$))/g, '')
    .trim();
  if (!/[\p{L}\p{N}]/u.test(words)) return '';
  return /[.,;:!?…。！？]["'”’)]*$/.test(words) ? words : `${words}.`;
}

function plain(tokens: Token[]): string {
  return (tokens as MarkedToken[])
    .map((token) => {
      // HTML's own tags are lower case. Others are words, as in "press <Enter>".
      if (token.type === 'html') return /^<(\p{Lu}[\w+ ]*)>$/u.exec(token.raw)?.[1] ?? ' ';
      if (token.type === 'br') return ' ';
      if (token.type === 'codespan' && /^[~.]*\/./.test(token.text)) return fileOf(token.text);
      // Single tildes are far more often two paths in the home folder.
      if (token.type === 'del' && !token.raw.startsWith('~~')) return token.raw;
      if ('tokens' in token && token.tokens) return plain(token.tokens);
      return 'text' in token ? token.text : '';
    })
    .join('');
}

/** Shortens a match, but not the punctuation of the sentence that came with it. */
function keepingMarks(match: string, shorten: (text: string) => string): string {
  const end = match.search(CLOSING_MARKS);
  return shorten(match.slice(0, end)) + match.slice(end);
}

function siteOf(address: string): string {
  const host = URL.parse(address.includes('://') ? address : `https://${address}`)?.hostname;
  return host ? host.replace(/^www\./, '') : fileOf(address);
}

function fileOf(path: string): string {
  return path.split('/').findLast(Boolean) ?? '';
}
