import { diffWordsWithSpace, structuredPatch } from 'diff';
import type { TextPart } from '../../protocol/cards.ts';

const MAX_EDITS = 2000;
const CONTEXT_LINES = 3;

/** Gives the difference as a dialog or a card shows it. A removed line has its old number, and any other its new one. */
export function diffOf(before: string, after: string): string {
  const options = { context: CONTEXT_LINES, maxEditLength: MAX_EDITS };
  const signed = (sign: string, text: string): string[] =>
    text === ''
      ? []
      : text
          .replace(/\n$/, '')
          .split('\n')
          .map((line) => sign + line);
  // When the texts have too little in common to align, every old line is removed and every new one added.
  const hunks = structuredPatch('', '', before, after, '', '', options)?.hunks ?? [
    { oldStart: 1, newStart: 1, lines: [...signed('-', before), ...signed('+', after)] },
  ];
  const numbered = hunks.map(({ oldStart, newStart, lines }) => {
    let [oldNumber, newNumber] = [oldStart, newStart];
    return lines
      .filter((line) => !line.startsWith('\\'))
      .map((line) => {
        const sign = line.charAt(0);
        const number = sign === '-' ? oldNumber : newNumber;
        if (sign !== '+') oldNumber++;
        if (sign !== '-') newNumber++;
        return { sign, number: String(number), text: line.slice(1) };
      });
  });
  const width = numbered.flat().reduce((most, { number }) => Math.max(most, number.length), 0);
  return numbered
    .map((lines) =>
      lines.map(({ sign, number, text }) => `${number.padStart(width)} │${sign}${text}`).join('\n'),
    )
    .join('\n…\n');
}

/** Texts with less than this share in common, such as a translation, are easier to read one after the other. */
const LEAST_IN_COMMON = 0.3;

/** Gives the difference between two pieces of prose, word by word. Neighbouring words that change make one part. */
export function wordChanges(before: string, after: string): TextPart[] {
  const parts: TextPart[] = [];
  let [removed, added, kept] = ['', '', 0];
  const endChange = (): void => {
    if (removed) parts.push({ text: removed, change: 'removed' });
    if (added) parts.push({ text: added, change: 'added' });
    [removed, added] = ['', ''];
  };
  for (const change of diffWordsWithSpace(before, after, { maxEditLength: MAX_EDITS }) ?? []) {
    const { value: text } = change;
    if (change.added || change.removed || (text === ' ' && removed && added)) {
      if (!change.added) removed += text;
      if (!change.removed) added += text;
    } else {
      endChange();
      parts.push({ text });
      kept += text.length;
    }
  }
  endChange();
  if (kept >= LEAST_IN_COMMON * Math.min(before.length, after.length)) return parts;
  return [{ text: before, change: 'removed' }, { text: '\n' }, { text: after, change: 'added' }];
}
