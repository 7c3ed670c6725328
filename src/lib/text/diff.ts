import { structuredPatch } from 'diff';

const MAX_EDITS = 2000;

/** Gives the difference as a dialog or a card shows it. */
export function diffOf(before: string, after: string): string {
  const hunks = structuredPatch('', '', before, after, '', '', {
    context: 2,
    maxEditLength: MAX_EDITS,
  })?.hunks;
  // When the texts have too little in common to align, every old line is removed and every new one added.
  if (!hunks) return `${before.replace(/^/gm, '-')}\n${after.replace(/^/gm, '+')}`;
  return hunks
    .map(({ lines }) => lines.filter((l) => !l.startsWith('\\')).join('\n'))
    .join('\n…\n');
}
