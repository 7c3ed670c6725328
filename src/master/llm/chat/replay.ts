import type { AssistantPart } from 'agent-harness';
import { z } from 'zod';

const Fields = z.record(z.string(), z.unknown());
export type Fields = z.infer<typeof Fields>;

/** Holds what a server sent beside its words and calls, and needs to see again, such as Gemini's thought signatures. */
const Replay = z.object({
  message: Fields,
  /** The keys are our own ids of the calls. */
  calls: z.record(z.string(), z.object({ id: z.string(), fields: Fields, functionFields: Fields })),
});
export type Replay = z.infer<typeof Replay>;

/** It goes into the history as a part of the answer, so it is stored with it. */
export function replayPart(author: string, replay: Replay): AssistantPart[] {
  const isEmpty = Object.keys({ ...replay.message, ...replay.calls }).length === 0;
  return isEmpty ? [] : [{ type: 'opaque', provider: author, data: replay }];
}

export function replayIn(content: readonly AssistantPart[], author: string): Replay | undefined {
  const own = content
    .filter((part) => part.type === 'opaque')
    .find((part) => part.provider === author);
  return Replay.safeParse(own?.data).data;
}

/** OpenRouter streams a block of thought in pieces, and its signature is valid only for the whole block. */
export function addThoughtBlock(blocks: Fields[], piece: Fields): void {
  const last = blocks.at(-1);
  const field = piece.type === 'reasoning.summary' ? 'summary' : 'text';
  const isSameBlock = last !== undefined && last.type === piece.type && last.index === piece.index;
  if (!isSameBlock || piece.type === 'reasoning.encrypted') {
    blocks.push({ ...piece });
    return;
  }
  const text = [last[field], piece[field]].filter((part) => typeof part === 'string').join('');
  Object.assign(last, filled(piece), { [field]: text });
}

/** Leaves out the empty fields, which servers repeat in each piece. */
export function filled(fields: Fields): Fields {
  return Object.fromEntries(
    Object.entries(fields).filter(
      ([, value]) => value !== null && value !== undefined && value !== '',
    ),
  );
}
