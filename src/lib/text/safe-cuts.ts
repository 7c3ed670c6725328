// Secrets are recognised only after a text has been cut, and only while they are whole.

/** A text is best cut at a line's end, then between words, and last at a character that no key contains. */
const BREAKS = [/\n/g, /[ \t,]/g, /[^\w+/=.~:@%\ud800-\udbff-]/g];
/** A value is recognised as a secret by such a name shortly before it, so the two stay together. */
const SECRET_NAME = /key|token|secret|pass|pwd|auth|bearer|credential/i;
const NAME_REACH = 80;
/** Matches a PEM block, also one that lacks its last line or its first. */
const PEM_BLOCK =
  /-----BEGIN [A-Z\d ]{1,40}-----(?:(?:[^-]|-(?!----)){0,16000}-----END [A-Z\d ]{1,40}-----|(?:\s[\w+/=]{16,80}){0,200})|(?:^[\w+/=]{60,80}\n){1,200}(?:[\w+/=]{1,80}\n){0,2}-----END [A-Z\d ]{1,40}-----/gm;

/** Gives the longest start of `text`, up to `length`, that splits no secret. */
export function safeStart(text: string, length: number): string {
  if (text.length <= length) return text;
  const isSafe = safetyIn(text);
  for (const pattern of BREAKS) {
    const cut = breaksIn(text, 0, length, pattern).findLast(isSafe);
    if (cut !== undefined) return text.slice(0, cut);
  }
  return '';
}

/** Gives the longest end of `text`, up to `length`, that splits no secret. */
export function safeEnd(text: string, length: number): string {
  if (text.length <= length) return text;
  const isSafe = safetyIn(text);
  const [from, to] = [text.length - length - 1, text.trimEnd().length - 1];
  for (const pattern of BREAKS) {
    const cut = breaksIn(text, from, to, pattern).find(isSafe);
    if (cut !== undefined) return text.slice(cut);
  }
  return '';
}

/** Lists the places just after each match between `from` and `to`. */
function breaksIn(text: string, from: number, to: number, pattern: RegExp): number[] {
  return Array.from(text.slice(from, to).matchAll(pattern), ({ index }) => from + index + 1);
}

function safetyIn(text: string): (cut: number) => boolean {
  const blocks = text.includes('-----') ? [...text.matchAll(PEM_BLOCK)] : [];
  return (cut) => {
    const before = text.slice(Math.max(0, cut - NAME_REACH), cut);
    const line = before.slice(before.slice(0, -1).lastIndexOf('\n') + 1);
    // At a line's end, only a name whose value is on the next line counts.
    const mayLeadValue = !line.endsWith('\n') || /[:=][ |>-]*\n$/.test(line);
    if (mayLeadValue && SECRET_NAME.test(line)) return false;
    return !blocks.some(({ 0: block, index }) => index < cut && cut < index + block.length);
  };
}
