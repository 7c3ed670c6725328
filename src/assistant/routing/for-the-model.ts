import type { Said } from '../../skills/intent.ts';

const MAX_CHARACTERS = 200;
const COMMANDS =
  'set|start|stop|cancel|turn|play|pause|open|close|add|remove|delete|remind|tell|show|read|send|email|text|search|find|lock|mute|wake|create|make|put|schedule|save|write|what|whats|when|how|is it|will it';

/** No instant command may take these kinds of request, however much they look like one. */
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

/** These look like one of the kinds above, but each is one plain request. */
const LOOKALIKES = [
  // Finding something, or opening a player, is only the first step of playing it.
  /^(?:find|search|look (?:for|up)|(?:open|go to|start|launch) (?:up )?(?:my |the )?(?:spotify|pandora|youtube|audible|itunes|music|radio|podcasts?|(?:\w+ )?play ?list))\b.*? and (?=play\b)/,
  /^(?:open|check|go to|look at) (?:my|the) (?:[\w-]+ ){0,2}(?:list|calend[ae]r|inbox|e?mails?) and (?=(?:tell me|read|show)\b)/,
  // The second verb is part of the task, as in "remind me to call Tom and tell him".
  /(?<=\bremind me\b.*\bto .*) and (?=(?:tell|show|send|email|text) (?:him|her|them)\b)/,
  /^i (?:dont|do not) (?=(?:need|want) (?:(?:the|my) (?:\w+ ){0,3}alarm\b|.* on (?:the|my) (?:\w+ ){0,2}list any ?more$))/,
];

export function isForTheModel({ text, words }: Said): boolean {
  // A full stop or a question mark in the middle starts a second sentence.
  if (text.length > MAX_CHARACTERS || /[a-z]{3}[.?!;] +\p{L}/iu.test(text)) return true;
  const plain = LOOKALIKES.reduce((left, lookalike) => left.replace(lookalike, ' '), words);
  return Object.values(KINDS).some((kind) => kind.test(plain));
}
