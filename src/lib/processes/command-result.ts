import { ToolFailure } from 'agent-harness';
import type { Card } from '../../protocol/cards.ts';
import type { Finished } from './process-tree.ts';
import { safeEnd } from '../text/safe-cuts.ts';

/** With the exit code, this fits the first page of a result for a context of 2,048 tokens. */
const END_BYTES = 800;
/** A model with a large context gets this much on one page, so it is left in one piece. */
const WHOLE_BYTES = 28_000;
const BEFORE_END_BYTES = 12_000;
/** The HUD shows this many lines without scrolling. */
const CARD_LINES = 8;

/**
 * Gives the model and the HUD how a command ended and its last lines, and only then the rest. For a command
 * that failed, the same is thrown. `silence` is the result of one that printed nothing.
 */
export function commandResult(
  { fault, output }: Finished,
  { title, silence }: { title: string; silence: string },
): { text: string; card?: Card } {
  const printed = output.trimEnd().replace(/^\s*\n/, '');
  if (!fault && printed === '') return { text: silence };
  const status = fault ?? 'Exit code 0.';
  const end = lastBytes(printed, END_BYTES);
  const shown = safeEnd(printed, end.split('\n').slice(-CARD_LINES).join('\n').length);
  const card: Card = { kind: 'text', title, text: `${status}\n${shown}`.trimEnd() };
  const whole = fault ? `${fault}\n${printed}`.trimEnd() : printed;
  const text = end === printed ? whole : [status, ...endFirst(printed, end)].join('\n');
  if (fault) throw new ToolFailure(text, card);
  return { text, card };
}

function endFirst(printed: string, end: string): string[] {
  const section = (heading: string, text: string): string[] =>
    text === '' ? [] : [`[${heading}]`, text.trimEnd()];
  const first = section('The end of the output:', end);
  if (Buffer.byteLength(printed) <= WHOLE_BYTES)
    return [...first, ...section('All of the output:', printed)];
  const earlier = printed.slice(0, printed.length - end.length);
  const before = lastBytes(earlier, BEFORE_END_BYTES);
  return [
    ...first,
    ...section('What came just before that:', before),
    ...section('The rest, from the start:', earlier.slice(0, earlier.length - before.length)),
  ];
}

/** Pages are measured in bytes, of which a character may take several. */
function lastBytes(text: string, bytes: number): string {
  const fitting = Buffer.from(text).subarray(-bytes).toString();
  return safeEnd(text, fitting.length);
}
