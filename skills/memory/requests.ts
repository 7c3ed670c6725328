import type { Said, Slots } from '../../src/skills/declaration-api.ts';

export const KEEPING_WORDS = /\b(remember|note|mind|forget|memori[sz]e|memory)\b/;

const ASKS_TO_KEEP =
  /^(?:for (?:the record|future reference|later),? )?(?:(?:always|do) )?(?:remember(?: for (?:me|later|next time))?|memori[sz]e|(?:make|take) a (?:mental )?note|take note|note(?: down)?|(?:keep|bear) in mind|(?:don'?t|do not) forget|(?:save|add|commit|store|put)(?: this)? (?:to|in) (?:your )?memory)(?: this(?=[:,]))?[:,]?(?: that)?(?: (.*))?$/i;
/** "Remember to…" is a reminder, "remember when…" is talk, and "remember this" needs the conversation. */
const IS_NO_FACT =
  /^(?:(?:not )?to|me|when|what|whats|how|who|where|why|if|about|of|for|it|this|that|these|those|time|the time)\b|\b(?:i|we) (?:need|have|got|ought) to\b|\b(?:i|we) (?:must|should|gotta)\b/i;
const FEWEST_WORDS = 3;

/** Reads the fact that the user wants kept, in their own words. */
export function readFact({ text }: Said): Slots | undefined {
  const match = ASKS_TO_KEEP.exec(text);
  if (!match) return undefined;
  const fact = match[1]?.replace(/,? for (?:me|later|next time)$/i, '');
  if (fact === undefined) return /\bnote$/i.test(text) ? {} : undefined;
  return isFact(fact) ? { text: fact } : undefined;
}

export function isFact(text: string): boolean {
  return !IS_NO_FACT.test(text) && text.split(' ').length >= FEWEST_WORDS;
}

export const RECALLING_WORDS =
  /\b(tell|told|say|said|mention\w*|remember|recall|memory|memories|notes?|noted|put|leave|left|park|parked|know about my)\b/;

const TOLD =
  '(?:tell you|told you|say|said|mention(?:ed)?|noted?(?: down)?|ask(?:ed)? you to remember)';
const RECALL_FORMS = [
  `\\b(?:i|we)(?:'ve| have)?(?: ever)? ${TOLD}(?: to you| anything| something| before| earlier)* (?:about|regarding|on) (.+)`,
  `^(?:what|where|when|who|which|how)\\b(.*?) did (?:i|we) ${TOLD}(?: that)?(.*)`,
  `^(?:did|have) i(?: ever)? ${TOLD} (.+)`,
  `^(?:search|check|look (?:in|through)) (?:your|my|the) (?:memory|memories|notes) (?:for|about) (.+)`,
  `^(?:look up|find|look for) (.+) in (?:your|my) (?:memory|notes)$`,
  `\\b(?:remember|recall|notes?|memory|memories|noted|saved)(?: anything| do you have| do i have| say)? (?:about|on|of) (.+)`,
  `^what do you know about (my .+)`,
  `^(?:do you (?:still )?(?:remember|recall)|recall) ((?:where|what|which|who|when|my) .+)`,
  `^where did (i (?:put|leave|park)\\b.*)`,
].map((form) => new RegExp(form, 'i'));
/** These are about the conversation itself, which the model has. */
const IS_NO_TOPIC =
  /^(?:it|that|this|them|me|you|earlier|before|yesterday|just now|to\b.*|.*\b(?:just (?:said|asked)|talk\w* about))$/i;

/** Reads what the user wants looked up in memory. */
export function readTopic({ text }: Said): Slots | undefined {
  if (/^(?:forget|delete|erase|remove|remind me to)\b/i.test(text)) return undefined;
  const parts = RECALL_FORMS.map((form) => form.exec(text)).find(Boolean);
  const topic = parts
    ?.slice(1)
    .join('')
    .trim()
    .replace(/ (?:was|is|were|are|again)$/i, '');
  return topic && !IS_NO_TOPIC.test(topic) ? { text: topic } : undefined;
}
