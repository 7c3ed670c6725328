import type { Said } from '../../skills/intent.ts';
import { normalise } from './normalise.ts';

const GREETING =
  '(?:hey|hi|hello|ok|okay|oh|um+|uh+|er+|so|well|now|alright|all right|yo|excuse me|good (?:morning|afternoon|evening)(?=,? (?:what|how|please|can|tell|play|set)))';
const POLITE =
  "(?:please|kindly|just|(?:can|could|would|will) you|i(?:'d| would) like you to|i (?:want|need) you to|go ahead and|do me a favou?r and|be so kind as to|pls|plz)";
/** People call an assistant by these names out of habit. */
const OTHER_NAMES = 'jarvis|assistant|computer|siri|alexa|google|cortana';
/** After a greeting, one word before these openings is a name for the assistant, however it was heard. */
const GREETED_NAME =
  /^(?:hey|hi|hello),? (?!(?:i|you|so|do|don't|dont|never|not|guess|ask|say|and|but)\b)\p{L}+,? (?=(?:what|when|how|please|(?:can|could) you|(?:tell|show|give|remind|wake) me|do i|is (?:it|there)|are there|play|set|add)\b)(?<!\b(?:me|know|see|check|please|just) )/iu;

/** Takes the assistant's name and the manners off both ends of a request. */
export function saidOf(request: string, name: string): Said {
  const names = `(?:${RegExp.escape(name)}|${OTHER_NAMES})`;
  const text = request
    .replaceAll('’', "'")
    .replace(/\s+/g, ' ')
    .trim()
    .replace(GREETED_NAME, '')
    // "Google" alone is also a verb, and "computer" a noun.
    .replace(new RegExp(`^(?:${GREETING},? )+${names}\\b[,.!:]? `, 'i'), '')
    .replace(new RegExp(`^(?!google |computer )${names}\\b[,.!:]? `, 'i'), '')
    .replace(new RegExp(`^(?:(?:${GREETING}|${POLITE})[,.]? )+`, 'i'), '')
    .replace(/[\s.?]+$|(?<!\d)!+$/, '')
    .replace(new RegExp(`(?:,? (?:please|thanks|thank you|${RegExp.escape(name)}))+$`, 'i'), '');
  return { text, words: normalise(text) };
}
