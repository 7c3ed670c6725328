// Spells out whatever could keep part of a text from the person who must approve it.
import { DIFF_MARGIN } from '../../protocol/constants.ts';
import { formatCount, showControls } from './text.ts';

/** Matches characters that take no room or look like a space, and piles of accents that can cover the next line. */
const INVISIBLE =
  /[\p{Cf}\p{Zl}\p{Zp}\p{Default_Ignorable_Code_Point}\u2800\ufffc]|[^\P{Zs} ]|(?<=\p{M}{4})\p{M}/gu;
/** Emoji and several scripts are written with these. */
const JOINER = /^(\u200c|\u200d|\ufe0f)$/u;
const WIDE_GAP = /(?<=\S)[ \t]{12,}|(?<=\S) *\t[ \t]{2,}|[ \t]{41,}|\t{6,}/g;
const MANY_MARKS = /(\\u(?:[\da-f]{4}|\{[\da-f]+\}))\1{11,}/g;
const MANY_LINES = 3;

/** In a diff, the margin holds the line's number and sign. */
interface Line {
  margin: string;
  text: string;
}

export function revealLine(text: string): string {
  // A line break in a file's name must not pass for a second item.
  return markGaps(markInvisible(text, true)).replaceAll('\n', '\\n');
}

export function revealCommand(text: string): string {
  // To a shell, a carriage return is part of the command.
  return revealLines(markInvisible(text.replaceAll('\r', '\\u000d'), false));
}

export function revealText(text: string): string {
  return revealLines(markInvisible(text, true));
}

export function revealDiff(text: string): string {
  return revealLines(markInvisible(text, true), DIFF_MARGIN);
}

function markInvisible(text: string, isProse: boolean): string {
  const marked = showControls(text).replace(INVISIBLE, (char, at: number, whole: string) => {
    const before = whole.charAt(at - 1);
    if (isProse && JOINER.test(char) && before > '\x7f' && !JOINER.test(whole.charAt(at - 2)))
      return char;
    const code = (char.codePointAt(0) ?? 0).toString(16);
    return code.length > 4 ? `\\u{${code}}` : `\\u${code.padStart(4, '0')}`;
  });
  return marked.replace(
    MANY_MARKS,
    (run, one: string) => `[${one}, ${formatCount(run.length / one.length)} times]`,
  );
}

function markGaps(text: string): string {
  return text.replace(WIDE_GAP, (gap) => ` [${formatCount(gap.length)} blanks] `);
}

/** Marks wide gaps, and says how many empty or identical lines there are in place of showing them. */
function revealLines(text: string, marginPattern = /^/): string {
  const runs: [Line, ...Line[]][] = [];
  for (const whole of text.split('\n')) {
    const margin = marginPattern.exec(whole)?.[0] ?? '';
    const line = { margin, text: markGaps(whole.slice(margin.length)) };
    const last = runs.at(-1);
    if (last && areAlike(last[0], line)) last.push(line);
    else runs.push([line]);
  }
  return runs
    .flatMap((run) => {
      const [[first], { length }] = [run, run];
      if (length < MANY_LINES) return run.map((line) => line.margin + line.text);
      return isEmpty(first)
        ? `${first.margin}[${formatCount(length)} empty lines]`
        : [first.margin + first.text, `[the line above, ${formatCount(length - 1)} more times]`];
    })
    .join('\n');
}

const isEmpty = ({ text }: Line): boolean => text.trim() === '';

function areAlike(a: Line, b: Line): boolean {
  const haveSameSign = a.margin.at(-1) === b.margin.at(-1);
  return haveSameSign && (a.text === b.text || (isEmpty(a) && isEmpty(b)));
}
