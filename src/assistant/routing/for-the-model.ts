import type { Said } from '../../skills/intent.ts';

const MAX_CHARACTERS = 200;
const COMMANDS =
  'set|start|stop|cancel|turn|play|pause|open|close|add|remove|delete|remind|tell|show|read|send|email|text|search|find|lock|mute|wake|create|make|put|schedule|save|write|what|whats|when|how|is it|will it';

/** The kinds of request that no instant command may take, however much they look like one. */
const KINDS: Record<string, RegExp> = {
  negation:
    /^(?:(?:no|nope|actually|i|do|you|and|but) )*(?:dont|do not|never|not|no need|wont|shouldnt|didnt)\b(?! (?:let me )?forget| (?:like|care for) this)/,
  twoRequests: new RegExp(
    `\\b(?:and then|and also|after that|and afterwards|(?:and|then|also|plus) (?:please |can you |could you )?(?:${COMMANDS}))\\b`,
  ),
  leansOnEarlierTalk:
    /^(?:and|also|actually|no|yes|what about|how about|same)\b|\b(?:instead|the same (?:thing|again|for)|the other 1|that 1(?! more))\b/,
  aboutACommand:
    /^(?:how (?:do|can|would|could|should) (?:i|you|we|1) (?!say\b)|how to|why\b|what (?:happens|would happen)|is (?:it possible|there a way)|are you able)/,
  condition:
    /^(?:if|unless|whenever|every time|as soon as)\b|\b(?:unless|only if|but not|except)\b/,
};

export function isForTheModel({ text, words }: Said): boolean {
  // A full stop or a question mark in the middle starts a second sentence.
  if (text.length > MAX_CHARACTERS || /[a-z]{3}[.?!;] +\p{L}/iu.test(text)) return true;
  return Object.values(KINDS).some((kind) => kind.test(words));
}
