import type { Said } from '../../skills/intent.ts';
import { normalise } from './normalise.ts';

const GREETING = '(?:hey|hi|hello|ok|okay|oh|um+|uh+|er+|so|well|now|alright|all right|yo)';
const POLITE =
  "(?:please|kindly|just|(?:can|could|would|will) you|i(?:'d| would) like you to|i (?:want|need) you to|go ahead and)";
/** People call an assistant by these names out of habit. */
const OTHER_NAMES = 'jarvis|assistant|computer|siri|alexa|google|cortana';

/** Takes the assistant's name and the manners off both ends of a request. */
export function saidOf(request: string, name: string): Said {
  const names = `(?:${RegExp.escape(name)}|${OTHER_NAMES})`;
  const text = request
    .replaceAll('’', "'")
    .replace(/\s+/g, ' ')
    .trim()
    // "Google" alone is also a verb, and "computer" a noun.
    .replace(new RegExp(`^(?:${GREETING},? )+${names}\\b[,.!:]? `, 'i'), '')
    .replace(new RegExp(`^(?!google |computer )${names}\\b[,.!:]? `, 'i'), '')
    .replace(new RegExp(`^(?:(?:${GREETING}|${POLITE})[,.]? )+`, 'i'), '')
    .replace(/[\s.?]+$|(?<!\d)!+$/, '')
    .replace(new RegExp(`(?:,? (?:please|thanks|thank you|${RegExp.escape(name)}))+$`, 'i'), '');
  return { text, words: normalise(text) };
}
