import { diffArrays } from 'diff';

/** Beyond this many changed lines, comparing would stall the daemon. */
const MAX_EDIT_LINES = 4000;

const linesOf = (bytes: Buffer): string[] =>
  bytes.toString('latin1').match(/[^\n]*\n|[^\n]+/g) ?? [];

/**
 * Makes the edit from `before` to `after` in another version of the file. It gives undefined when the edit touches
 * lines that the other version lacks. Unlike a merge by git, it can separate neighbouring lines.
 */
export function replayEdit(before: Buffer, after: Buffer, onto: Buffer): Buffer | undefined {
  if (before.equals(onto)) return after;
  if ([before, after, onto].some((bytes) => bytes.includes(0))) return undefined;
  const [old, target] = [linesOf(before), linesOf(onto)];
  const [edits, differences] = [hunksOf(old, linesOf(after)), hunksOf(old, target)];
  if (!edits || !differences) return undefined;

  // Edits are applied from the end, so that the positions of the earlier ones stay right.
  for (const edit of edits.reverse()) {
    if (differences.some(({ start, end }) => start < edit.end && edit.start < end))
      return undefined;
    const shift = differences
      .filter(({ end }) => end <= edit.start)
      .reduce((sum, { start, end, lines }) => sum + lines.length - (end - start), 0);
    target.splice(edit.start + shift, edit.end - edit.start, ...edit.lines);
  }
  const joinsLines = target.slice(0, -1).some((line) => !line.endsWith('\n'));
  return joinsLines ? undefined : Buffer.from(target.join(''), 'latin1');
}

/** The old lines from `start` up to `end` are replaced by `lines`. */
interface Hunk {
  start: number;
  end: number;
  lines: string[];
}

function hunksOf(old: string[], changed: string[]): Hunk[] | undefined {
  const parts = diffArrays(old, changed, { maxEditLength: MAX_EDIT_LINES });
  if (!parts) return undefined;
  const hunks: Hunk[] = [];
  let at = 0;
  for (const { added, removed, value } of parts) {
    const end = added ? at : at + value.length;
    if (added || removed) {
      const { start, lines } = (hunks.at(-1)?.end === at && hunks.pop()) || {
        start: at,
        lines: [],
      };
      hunks.push({ start, end, lines: added ? [...lines, ...value] : lines });
    }
    at = end;
  }
  return hunks;
}
