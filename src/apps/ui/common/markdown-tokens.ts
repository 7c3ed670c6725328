import { Lexer, type MarkedToken, type Token } from 'marked';

/** No person nests quotes or lists this deep, and the parser recurses for each level. */
const MAX_DEPTH = 24;
const NESTING_MARKS = /^(?:[ \t]*(?:>|[-+*][ \t]|\d+[.)][ \t])){24}/m;
/** The parser's time grows with the square of the number of emphasis marks and brackets in a paragraph. */
const MAX_MARKS_IN_PARAGRAPH = 2000;

/** Gives undefined for text that can't be formatted quickly and safely, which is then shown as it is. */
export function tokensOf(text: string): MarkedToken[] | undefined {
  if (NESTING_MARKS.test(text) || hasCrowdedParagraph(text)) return undefined;
  try {
    const tokens = Lexer.lex(text) as MarkedToken[];
    return isTooDeep(tokens, 0) ? undefined : tokens;
  } catch {
    return undefined;
  }
}

/** Each line of a table or a list is parsed by itself, and code isn't parsed at all. */
function hasCrowdedParagraph(text: string): boolean {
  return text
    .replace(/^```[^]*?(^```|$(?![^]))/gm, '')
    .split(/\n(?=\s*(?:\n|\||[-+*] |\d+[.)] ))/)
    .some((paragraph) => (paragraph.match(/[*_~[]/g)?.length ?? 0) > MAX_MARKS_IN_PARAGRAPH);
}

function isTooDeep(tokens: Token[], depth: number): boolean {
  if (depth > 2 * MAX_DEPTH) return true;
  return (tokens as MarkedToken[]).some((token) => {
    const inner = token.type === 'list' ? token.items : 'tokens' in token && token.tokens;
    return inner ? isTooDeep(inner, depth + 1) : false;
  });
}
