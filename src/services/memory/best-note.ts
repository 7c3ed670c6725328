import type { Recollection } from '../../protocol/queries.ts';
import { hasUnspaced, spacedPartOf, unspacedShare } from './unspaced.ts';
import { isQuestion, shareOf, stemsOf, tellsOfChange } from './wording.ts';

/** A recollection's `source` starts with the first when it is an old reply, and ends with the second when it may replace the one before. */
export const JARVIS_SAID = 'Jarvis said';
export const IS_NEWER = '; newer than the line above';

/** These frame the question, and a note needn't have them. */
const FRAMING = /\b(put|left|leave|keep|kept)\b/gi;

export interface BestNote {
  text: string;
  /** It has most of the words that were asked for. */
  isClose: boolean;
  /** This later note may have replaced it. */
  newer: string | undefined;
}

/** A search also gives what is only vaguely related. With no model to judge, a note must share a word with the query. */
export function bestNoteFor(query: string, found: readonly Recollection[]): BestNote | undefined {
  const wanted = stemsOf(spacedPartOf(query).replace(FRAMING, ''));
  const kinds = Number(wanted.length > 0) + Number(hasUnspaced(query));
  const share = ({ text }: Recollection): number =>
    (shareOf(wanted, stemsOf(spacedPartOf(text))) + unspacedShare(query, text)) /
    Math.max(1, kinds);
  const [best] = found
    .filter((one) => !one.source.startsWith(JARVIS_SAID) && !isQuestion(one.text) && share(one) > 0)
    .sort((a, b) => share(b) - share(a));
  if (!best) return undefined;
  const later = found.slice(found.indexOf(best) + 1);
  const end = later.findIndex(({ source }) => !source.endsWith(IS_NEWER));
  const newer = (end < 0 ? later : later.slice(0, end)).findLast(
    (one) => share(one) >= share(best) || tellsOfChange(one.text),
  );
  return { text: best.text, isClose: share(best) > 0.5, newer: newer?.text };
}
