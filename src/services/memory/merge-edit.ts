// Joins the user's edit of a file with whatever was saved to it while they typed.
import { diff3Merge } from 'node-diff3';
import { shareOf, stemsOf } from './wording.ts';

/** A new line with this share of a removed line's words is taken to be a version of it. */
const ALIKE = 0.5;

interface Versions {
  /** The user started from this text. */
  was: string;
  edited: string;
  current: string;
}

export interface Merged {
  text: string;
  /** These are the user's versions of lines that were changed or removed meanwhile. They are kept, so the user must be told. */
  contested: string[];
}

/** Every line that either side wrote is kept. A line that either side removed stays removed. */
export function mergeEdit({ was, edited, current }: Versions): Merged {
  if (current === was) return { text: edited, contested: [] };
  const [old, mine, theirs] = [linesOf(was), linesOf(edited), linesOf(current)];
  const removed = without(old, theirs).filter((line) => line.trim() !== '');
  const typed = without(mine, old);
  // To the merge, a line that the user only moved looks like a new one.
  const gone = new Set(removed.filter((line) => !theirs.includes(line) && !typed.includes(line)));
  const lines = diff3Merge(mine, old, theirs)
    .flatMap(({ ok, conflict }) => ok ?? bothSides(conflict.a, conflict.o, conflict.b))
    .filter((line) => !gone.has(line));
  const rewritten = [...gone].filter((line) => !mine.includes(line));
  return {
    text: lines.map((line) => `${line}\n`).join(''),
    contested: without(typed, theirs).filter((line) =>
      rewritten.some((other) => shareOf(stemsOf(other), stemsOf(line)) >= ALIKE),
    ),
  };
}

function bothSides(mine: string[], old: string[], theirs: string[]): string[] {
  const kept = without(mine, without(old, theirs));
  // An item of a list needn't be there twice, but a repeated line of settings may belong to another key.
  const added = without(theirs, old).filter(
    (line) => !/^[-*+] /.test(line) || !kept.includes(line),
  );
  // An indented line belongs to the one above it. Otherwise what Jarvis saved goes last, where it counts as newer.
  const continuesAbove = old.length === 0 && indentOf(added[0]) > indentOf(kept[0]);
  return continuesAbove ? [...added, ...kept] : [...kept, ...added];
}

/** Each of `others` takes away one line that equals it. */
function without(lines: string[], others: string[]): string[] {
  const counts = new Map<string, number>();
  for (const line of others) counts.set(line, (counts.get(line) ?? 0) + 1);
  return lines.filter((line) => {
    const count = counts.get(line) ?? 0;
    counts.set(line, count - 1);
    return count <= 0;
  });
}

const linesOf = (text: string): string[] =>
  text === '' ? [] : text.replace(/\n$/, '').split('\n');

const indentOf = (line = ''): number => line.length - line.trimStart().length;
