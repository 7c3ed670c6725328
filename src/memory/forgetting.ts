import { shareFound, type Message } from 'agent-harness';
import { z } from 'zod';

/** A fact on its way out: the words that named it, and the lines that held it. */
export const Forgotten = z.object({ query: z.string(), lines: z.array(z.string()) });
export type Forgotten = z.infer<typeof Forgotten>;

/** Enough of a fact's words to be a retelling of it. */
const RETOLD = 0.65;

/** The user's own files lose a line only if it has every word. */
export function states(text: string, query: string): boolean {
  return shareFound(query, text) === 1;
}

/** Transcripts and summaries retell a fact in other words, so there most of them are enough. */
export function retells(text: string, { query, lines }: Forgotten): boolean {
  return states(text, query) || lines.some((line) => shareFound(line, text) >= RETOLD);
}

/** What the two sides said in a turn. A question and its answer may hold a fact only together. */
export function wordsOf(turn: readonly Message[]): string {
  return turn
    .flatMap((message) => (message.role === 'tool' ? [] : [...message.content]))
    .map((part) =>
      part.type === 'text'
        ? part.text
        : part.type === 'tool_call'
          ? JSON.stringify(part.input)
          : part.type === 'opaque'
            ? JSON.stringify(part.data)
            : '',
    )
    .join('\n');
}

/** Takes the sentences that retell a fact out of every text in a JSON value. */
export function scrubbed<T>(value: T, fact: Forgotten): T {
  const clean = (key: string, item: unknown): unknown => {
    // A summary's last lines may hold an answer without its question, so none of them stay.
    if (key === 'latest' && typeof item === 'string') return '';
    if (typeof item !== 'string' || !['text', 'rest'].includes(key) || !retells(item, fact))
      return item;
    const lines = item.split('\n').map((line) => {
      if (!retells(line, fact)) return line;
      const rest = line
        .split(/(?<=[.!?])\s+/)
        .filter((sentence) => !retells(sentence, fact))
        .join(' ');
      return retells(rest, fact) ? '' : rest;
    });
    return lines.join('\n');
  };
  return JSON.parse(JSON.stringify(value, clean)) as T;
}
