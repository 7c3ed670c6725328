import { structuredPatch } from 'diff';

const MAX_EDITS = 2000;

/** As a dialog or a card shows it. */
export function diffOf(before: string, after: string): string {
  const hunks = structuredPatch('', '', before, after, '', '', {
    context: 2,
    maxEditLength: MAX_EDITS,
  })?.hunks;
  // With too little in common to align, all goes and all is new.
  if (!hunks) return `${before.replace(/^/gm, '-')}\n${after.replace(/^/gm, '+')}`;
  return hunks
    .map(({ lines }) => lines.filter((l) => !l.startsWith('\\')).join('\n'))
    .join('\n…\n');
}
