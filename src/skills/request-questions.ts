// Reads questions about the user's own alarms, reminders and events.
import type { Said, Slots } from './intent.ts';
import {
  anyOf,
  ASKS,
  CANCELS,
  given,
  MOVES,
  splitWhen,
  subjectOf,
  without,
} from './request-words.ts';

/** These are nearly always the user's own events, so a question may call one "the" and not "my". */
export const PRIVATE_EVENT = anyOf(
  '(?<=\\b(?:the|my|our|today.?s|tomorrow.?s|tonight.?s) (?:\\w+ ){0,2})(?:lunch|dinner|party|interview|call|class|lesson|workshop|training|session|presentation|check-?up|catch[ -]?up|stand[ -]?up|rehearsal|practice|reunion|seminar|webinar|review)',
);
/** These words only ask, so whatever else a request holds is what it asks about. */
const ASKING = anyOf(
  "(?:what|when|how|where|that)'?s|i(?:'d|'ve|'m)|what|when|which|where|how|many|long|until|is|are|am|was|were|be|do|does|did|will|can|could|should",
  'i|we|you|me|my|our|there|any|anything|something|all|have|has|had|got|get|if|whether|like|want|need|know|see|hear|let|tell|give|show|display|list',
  'read|check|confirm|review|find|look|looks|looking|pull|open|repeat|go|goes|going|run|rundown|through|over|up|out|off|back|say|says',
  'set|scheduled|made|make|ask|asked|told|remember|remind|reminded|supposed|active|switched|turned|enabled|current|currently|pending|upcoming|coming|next|first|right|now',
  'created|turned|enabled|left|latest|recent|important|rest|in place|work|(?<=next )(?:few|two|three|\\d)',
  'times?|day|date|status|things?|ring|starts?|happening|doing|free|busy|available|booked|clear|else|saved|details|info|information|please',
  'settings?|timings?|existing|future|newest|soon|later|still|yet|already|verify|sure|double|added|add|put|entered|lined|must|needed|wanted|meant?',
  'somewhere|anywhere|slots?|full|whole|entire|daily|summary|overview|bring|view|been|not|or|would|us|(?<=bring )it',
  'some|kept|keep|present|(?:in|on) (?:my|the|this) (?:phone|device|computer)|more|about|location|venue|place|address|attend(?:ing)?|take place|begins?|ends?|finish(?:es)?|who|whom|seeing|meet|having|held|store|to do|describe|each|every|coming|ahead|inform|provide|brief|update|much|packed|remaining|forgot|anyone|someone|(?:walk|take|talk)(?= me through)|functions?|programmes?|shaping',
);

const LOOKS_UP =
  /^(?:tell me|find|look up|give me|i forgot wh|describe|(?:at|on) wh|inform me|remind me wh|let me know|i \w+ to (?:know|see|check)|see (?:if|whether)|(?:my|the) alarm is .* right$|verify|make sure|double check|has )/;
/** "Dentist appointment time" asks with no verb. */
const ASKS_TERSELY =
  /^(?:time|date|details) (?:of|for) (?:my|the (?:meeting|appointment|lunch|call)) |\b(?:meeting|appointment)\b.* is (?:when|at what time)$|\b(?:appointment|meeting|alarm|reminder) (?:times?|timings?|date|details|settings?)$/;

/** Gives the time and the subject that a question names. Only a plain question about the user's own things has a subject. */
export function readQuestion({ text, words }: Said, nouns: RegExp): Slots | undefined {
  // The day on which it was set doesn't say when it rings.
  const { when, rest } = splitWhen(
    text.replace(/(?<=\bi (?:set|made|added)) (?:last \w+|yesterday|earlier)$/i, ''),
  );
  const subject = subjectOf(without(rest, nouns, ASKING));
  const isOwn =
    /\b(?:my|our|i|there|the (?:\w+ ){0,2}(?:alarm|reminder|meeting|appointment|calendar)|scheduled)\b/.test(
      words,
    ) || PRIVATE_EVENT.test(words);
  const isAsked = (isOwn && (ASKS.test(words) || LOOKS_UP.test(words))) || ASKS_TERSELY.test(words);
  if (subject && !isAsked) return undefined;
  return given({ when, text: subject });
}

export const changesSomething = (words: string): boolean =>
  !ASKS.test(words) &&
  (CANCELS.test(words) ||
    MOVES.test(words) ||
    /^(?:i \w+ to )?(?:set|add|create|make(?! sure)|put|schedule(?!$| (?:for|today|tomorrow|this|next)\b)|book|new|stop|snooze|wake)\b/.test(
      words,
    ));
