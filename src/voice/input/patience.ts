import type { Route } from '../../assistant/routing/router.ts';

/** A pause of this length ends the utterance. The length depends on how finished the words sound. */
export const PATIENCE_MS = {
  command: 190,
  likelyCommand: 410,
  complete: 600,
  unsure: 800,
  trailing: 1600,
};

/** No request ends with one of these words. Words that can end one, such as "on" and "that", are left out. */
const DANGLING =
  /\b(a|an|the|my|your|our|their|its|and|or|but|so|because|if|than|to|for|with|of|from|at|into|by|called|named|um+|uh+|er+m?|hm+|please tell me|can you|could you|i|i'd|i'm|i want|i need|i'd like)$/i;

/** `kind` is where the router sends the words, or `exact` if nothing more can follow them. */
export function patienceFor(text: string, kind: Route['to'] | 'exact'): number {
  if (kind === 'exact') return PATIENCE_MS.command;
  const words = text.replace(/[\s\p{P}]+$/u, '');
  // "What is it for?" ends well, and the recogniser says so with its question mark.
  const asks = /^(what|who|where|which)\b.*\b(to|for|with|of|from|at|by|called|named)\?$/i.test(
    text,
  );
  if (/(\.\.\.|…|,|-)$/.test(text) || (DANGLING.test(words) && !asks)) return PATIENCE_MS.trailing;
  // "Set an alarm" sounds complete, but the router knows that its time is missing.
  if (kind !== 'model') return kind === 'tool' ? PATIENCE_MS.likelyCommand : PATIENCE_MS.unsure;
  // The model is usually at work on these words already, so the wait costs little.
  return /[.!?。！？]["”']?$/.test(text) ? PATIENCE_MS.complete : PATIENCE_MS.unsure;
}
