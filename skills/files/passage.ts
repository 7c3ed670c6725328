import { lookalikePattern } from '../../src/skills/api.ts';

/** A passage of more characters than this must match exactly. */
const MAX_LOOSE = 5000;

const LINE_END = /\r\n|\r|\n/g;
const ANY_SPACE = String.raw`[\s\p{Cf}]*`;
/** A match can't end between a letter and its accent. */
const ACCENT = /[\u0300-\u036f]/;

type Span = [start: number, end: number];

export interface Replaced {
  text: string;
  /** This is the passage as the file had it, with plain line ends. */
  old: string;
}

/** Replaces the one place that has the passage, or else the one place that looks the same. */
export function replaceOnce(text: string, old: string, replacement: string): Replaced {
  // The model writes plain line ends whatever the file has, and a file may have several kinds.
  const [plain, wanted] = [text.replace(LINE_END, '\n'), old.replace(LINE_END, '\n')];
  let found = exactSpans(plain, wanted);
  if (found.length === 0 && old.length <= MAX_LOOSE)
    found = spansOf(plain, lookalikePattern(wanted));
  const [span] = found;
  if (!span) throw new Error(`The old passage is not in the file. ${adviceOn(plain, old)}`);
  if (found.length > 1) {
    throw new Error(`The old passage occurs ${found.length} times. Give more of its context.`);
  }
  const [start, end] = [indexIn(text, span[0]), indexIn(text, span[1])];
  const [head, tail] = [text.slice(0, start), text.slice(end)];
  // Each new line ends as the one that it replaces did, and any more end as their neighbour does.
  const ends = text.slice(start, end).match(LINE_END) ?? [];
  const neighbour = ends.at(-1) ?? firstLineEnd(tail) ?? firstLineEnd(head) ?? '\n';
  const ended = replacement.replace(LINE_END, () => ends.shift() ?? neighbour);
  return { text: head + ended + tail, old: plain.slice(...span) };
}

function exactSpans(text: string, passage: string): Span[] {
  const spans: Span[] = [];
  for (let at = text.indexOf(passage); at >= 0; at = text.indexOf(passage, at + passage.length))
    if (!ACCENT.test(text.charAt(at + passage.length))) spans.push([at, at + passage.length]);
  return spans;
}

function spansOf(text: string, pattern: string): Span[] {
  const matches = text.matchAll(new RegExp(`${pattern}(?!${ACCENT.source})`, 'gu'));
  return [...matches].map((match) => [match.index, match.index + match[0].length]);
}

/** Finds where an index into the text with plain line ends lies in the real text. */
function indexIn(text: string, plainIndex: number): number {
  let index = plainIndex;
  for (let at = text.indexOf('\r\n'); at >= 0 && at < index; at = text.indexOf('\r\n', at + 2))
    index++;
  return index;
}

function firstLineEnd(text: string): string | undefined {
  return /\r\n|\r|\n/.exec(text)?.[0];
}

/** Indentation and line breaks can carry meaning, so a passage that differs in those is only suggested. */
function adviceOn(text: string, old: string): string {
  const words = old.split(/[\s\p{Cf}]+/u).filter(Boolean);
  const [near] =
    words.length > 0 && old.length <= MAX_LOOSE
      ? spansOf(text, words.map(lookalikePattern).join(ANY_SPACE))
      : [];
  return near && near[1] - near[0] <= 2 * MAX_LOOSE
    ? `This one differs only in its spaces: ${JSON.stringify(text.slice(...near))}`
    : 'Read it again.';
}
