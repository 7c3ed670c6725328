/** A pause of this length ends the utterance. The length depends on how finished the words sound. */
export const PATIENCE_MS = { command: 190, complete: 410, unsure: 800, trailing: 1600 };

/** No request ends with one of these words. Words that can end one, such as "on" and "that", are left out. */
const DANGLING =
  /\b(a|an|the|my|your|our|their|its|and|or|but|so|because|if|than|to|for|with|of|from|at|into|by|called|named|um+|uh+|er+m?|hm+|please tell me|can you|could you|i|i'd|i'm|i want|i need|i'd like)$/i;

/** `isCommand` is whether the words are a whole instant command. */
export function patienceFor(text: string, isCommand: boolean): number {
  if (isCommand) return PATIENCE_MS.command;
  const words = text.replace(/[\s\p{P}]+$/u, '');
  // "What is it for?" ends well, and the recogniser says so with its question mark.
  const asks = /^(what|who|where|which)\b.*\b(to|for|with|of|from|at|by|called|named)\?$/i.test(
    text,
  );
  if (/(\.\.\.|…|,|-)$/.test(text) || (DANGLING.test(words) && !asks)) return PATIENCE_MS.trailing;
  return /[.!?。！？]["”']?$/.test(text) ? PATIENCE_MS.complete : PATIENCE_MS.unsure;
}
