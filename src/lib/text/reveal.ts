// Spells out whatever could keep part of a text from the person who must approve it.
import { formatCount, showControls } from './text.ts';

/** Matches characters that take no room or look like a space, and piles of accents that can cover the next line. */
const INVISIBLE =
  /[\p{Cf}\p{Zl}\p{Zp}\p{Default_Ignorable_Code_Point}\u2800\ufffc]|[^\P{Zs} ]|(?<=\p{M}{4})\p{M}/gu;
/** Emoji and several scripts are written with these. */
const JOINER = /^(\u200c|\u200d|\ufe0f)$/u;
const WIDE_GAP = /(?<=\S)[ \t]{12,}|(?<=\S) *\t[ \t]{2,}|[ \t]{41,}|\t{6,}/g;
const MANY_MARKS = /(\\u(?:[\da-f]{4}|\{[\da-f]+\}))\1{11,}/g;
const MANY_LINES = 3;

export function revealLine(text: string): string {
  // A line break in a file's name must not pass for a second item.
  return markGaps(markInvisible(text, true)).replaceAll('\n', '\\n');
}

export function revealCommand(text: string): string {
  // To a shell, a carriage return is part of the command.
  return foldLines(markGaps(markInvisible(text.replaceAll('\r', '\\u000d'), false)), /^\s*$/);
}

export function revealDiff(text: string): string {
  return foldLines(markGaps(markInvisible(text, true)), /^[+-]?\s*$/);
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

/** Says how many empty or identical lines there are, in place of showing them. */
function foldLines(text: string, empty: RegExp): string {
  const runs: { line: string; times: number }[] = [];
  for (const given of text.split('\n')) {
    const last = runs.at(-1);
    const isAlike = last && (last.line === given || (empty.test(given) && empty.test(last.line)));
    if (isAlike) last.times++;
    else runs.push({ line: given, times: 1 });
  }
  return runs
    .flatMap(({ line, times }) => {
      if (times < MANY_LINES) return Array<string>(times).fill(line);
      return empty.test(line)
        ? `${line.trim()}[${formatCount(times)} empty lines]`
        : [line, `[the line above, ${formatCount(times - 1)} more times]`];
    })
    .join('\n');
}
