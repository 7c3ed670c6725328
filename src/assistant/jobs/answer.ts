import { holdsPrivate, holdsUntrusted, type Message } from 'agent-harness';

/** Holds what a model wrote at the end of its work, and whether it had read untrusted or private content. */
export interface WrittenAnswer {
  text: string;
  untrusted: boolean;
  /** This is true when the model has read the user's own content. */
  private: boolean;
}

export function lastAnswerIn(history: readonly Message[]): WrittenAnswer {
  const last = history.findLast((message) => message.role === 'assistant');
  const parts = last?.content.map((part) => (part.type === 'text' ? part.text : '')) ?? [];
  return {
    text: parts.join('').trim(),
    untrusted: holdsUntrusted(history),
    private: holdsPrivate(history),
  };
}
