import { fold } from '../../lib/text/text.ts';
import type { ConversationRow, ThreadPage } from '../../protocol/window/conversations.ts';
import type { Span, Threads } from '../../store/threads.ts';
import type { TurnRecords } from '../../store/turn-records.ts';
import type { Said } from '../memory/said.ts';
import { threadTurnOf } from './thread.ts';

export interface HistoryParts {
  threads: Threads;
  records: Pick<TurnRecords, 'get'>;
  canUndo: (turn: string) => boolean;
}

/** A passage starts at most this many characters before the match, so that the match shows in a narrow list. */
const LEAD_IN = 16;
const PASSAGE_CHARACTERS = 160;

/** Lists past conversations, and reads them for the user. */
export class History {
  readonly #parts: HistoryParts;

  constructor(parts: HistoryParts) {
    this.#parts = parts;
  }

  /** The most recently used come first. */
  recent(count: number): ConversationRow[] {
    const { threads } = this.#parts;
    return threads
      .recent()
      .flatMap((id) => [threads.rowOf(id) ?? []].flat())
      .take(count)
      .toArray();
  }

  /** Gives those whose own title has every word, and then those in which something that was `said` has. */
  matching(words: string[], said: Iterable<Said>, count: number): ConversationRow[] {
    const { threads } = this.#parts;
    const found = new Map<string, ConversationRow['match']>();
    for (const { id, title } of threads.named())
      if (words.every((word) => fold(title).includes(fold(word)))) found.set(id, undefined);
    const locate = threads.locator();
    for (const { message, text } of said) {
      if (found.size >= count) break;
      const place = locate(message);
      if (place && !found.has(place.conversation))
        found.set(place.conversation, { turn: place.turn, text: passageOf(text, words) });
    }
    return [...found].slice(0, count).flatMap(([id, match]) => {
      const row = threads.rowOf(id);
      return row ? { ...row, match } : [];
    });
  }

  read(id: string, span: Span): ThreadPage | undefined {
    const { threads, records, canUndo } = this.#parts;
    const row = threads.rowOf(id);
    if (!row) return undefined;
    const { turns, hasOlder } = threads.turns(id, span);
    return {
      title: row.title,
      turns: turns
        .map((turn) =>
          threadTurnOf(turn, records.get(turn.start), turn.calls.length > 0 && canUndo(turn.id)),
        )
        .filter(({ request, parts }) => request !== '' || parts.length > 0),
      older: hasOlder ? turns[0]?.start : undefined,
    };
  }
}

function passageOf(marked: string, [first = '']: string[]): string {
  const text = marked
    .replace(/\[([^\]]*)\]\([^)]*\)/g, '$1')
    .replace(/[*`#|]+|:?-{3,}:?|\[[ x]\]/g, '')
    .replace(/\s+/g, ' ')
    .normalize();
  const at = fold(text).indexOf(fold(first));
  if (at <= LEAD_IN) return text.slice(0, PASSAGE_CHARACTERS);
  const start = Math.min(at, text.indexOf(' ', at - LEAD_IN) + 1 || at);
  return `…${text.slice(start, start + PASSAGE_CHARACTERS)}`;
}
