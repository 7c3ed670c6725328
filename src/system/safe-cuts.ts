// Secrets are recognised only after a text has been cut, and only while they are whole.

/** Where a text may be cut, the best first: at a line's end, between words, or at what no key contains. */
const BREAKS = [/\n/g, /[ \t,]/g, /[^\w+/=.~:@%\ud800-\udbff-]/g];
/** A value is known for a secret by such a name shortly before it, so the two stay together. */
const SECRET_NAME = /key|token|secret|pass|pwd|auth|bearer|credential/i;
const NAME_REACH = 80;
const BLOCK_MARK = /-----(BEGIN|END) [A-Z0-9 ]+-----/g;
/** No key in PEM form is longer. */
const BLOCK_REACH = 16_000;

/** The longest start of `text`, up to `length`, that splits no secret. */
export function safeStart(text: string, length: number): string {
  if (text.length <= length) return text;
  const { open, openAt } = blockAround(text, length);
  const limit = open ? openAt : length;
  for (const pattern of BREAKS) {
    const cut = breaksIn(text, 0, limit, pattern).findLast((at) => isSafe(text, at));
    if (cut !== undefined) return text.slice(0, cut);
  }
  return '';
}

/** The longest end of `text`, up to `length`, that splits no secret. */
export function safeEnd(text: string, length: number): string {
  if (text.length <= length) return text;
  for (const pattern of BREAKS) {
    const breaks = breaksIn(text, text.length - length - 1, text.trimEnd().length - 1, pattern);
    const cut = breaks.find((at) => isSafe(text, at));
    if (cut !== undefined) return text.slice(cut);
  }
  return '';
}

/** The places just after each match between `from` and `to`. */
function breaksIn(text: string, from: number, to: number, pattern: RegExp): number[] {
  return Array.from(text.slice(from, to).matchAll(pattern), ({ index }) => from + index + 1);
}

function isSafe(text: string, at: number): boolean {
  const before = text.slice(Math.max(0, at - NAME_REACH), at);
  // At a line's end, only a name whose value is on the next line counts.
  const name = before.endsWith('\n') ? (/[^\n]*[:=][ |>-]*\n$/.exec(before)?.[0] ?? '') : before;
  return !SECRET_NAME.test(name.replace(/.*\n(?=.)/s, '')) && !blockAround(text, at).open;
}

/** Whether `at` lies in a PEM block, also one that lacks its first or its last line. */
function blockAround(text: string, at: number): { open: boolean; openAt: number } {
  const from = Math.max(0, at - BLOCK_REACH);
  const marks = [...text.slice(from, at + BLOCK_REACH).matchAll(BLOCK_MARK)];
  const last = marks.findLast(
    ({ 0: mark, 1: kind, index }) => from + index + (kind === 'END' ? mark.length - 1 : 0) < at,
  );
  const next = marks[last ? marks.indexOf(last) + 1 : 0];
  const openAt = last?.[1] === 'BEGIN' ? from + last.index : at;
  if (next?.[1] === 'END') return { open: true, openAt };
  return { open: last?.[1] === 'BEGIN' && /^[\w+/=\\]{16}/.test(text.slice(at, at + 16)), openAt };
}
