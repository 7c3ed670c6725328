import { isComplete, type Route } from '../../assistant/routing/router.ts';
import type { UnclearSpeech } from '../../master/stt/unclear.ts';
import { PATIENCE_MS, patienceFor } from './patience.ts';
import { afterName, isAddressed } from './wake-word.ts';

/** Says what an utterance would mean if it ended here. */
export interface Understood {
  text: string;
  route: Route;
  /** It is false where the name proved to be part of talk that wasn't for Jarvis. */
  woken: boolean;
  /** Nothing more can follow these words. */
  isCommand: boolean;
  /** A pause of this length ends the utterance. */
  patienceMs: number;
  unclear?: UnclearSpeech;
}

export interface UnderstandingParts {
  route: (text: string) => Promise<Route>;
  /** Checks for a whole answer to an open dialog, which needs as short a pause as an instant command. */
  isAnswer: (text: string) => boolean;
  name: () => string;
}

interface Circumstances {
  mode: string;
  woken: boolean;
}

export const NO_WORDS: Understood = {
  text: '',
  route: { to: 'model' },
  woken: false,
  isCommand: false,
  patienceMs: PATIENCE_MS.unsure,
};

/** The words are routed here, since a whole command needs only a short pause. The request keeps the route. */
export async function understand(
  transcript: string,
  circumstances: Circumstances,
  parts: UnderstandingParts,
): Promise<Understood> {
  const { mode, woken } = circumstances;
  const text = withoutName(transcript, circumstances, parts.name());
  if (mode === 'dictation') {
    // A sentence is recognised and punctuated better whole, so one that trails off is waited for.
    const patienceMs = Math.max(PATIENCE_MS.unsure, patienceFor(text, 'model'));
    return { ...NO_WORDS, text, patienceMs };
  }
  const route = await parts.route(text === '' && !woken ? transcript : text);
  // In the first talk, the name is part of an answer such as "Jarvis is fine", or all of it.
  if (route.to === 'first talk' && !woken)
    return { ...NO_WORDS, text: transcript, route, patienceMs: PATIENCE_MS.unsure };
  // A recogniser sometimes loses the name, so a command needs none. One odd word is the name, badly heard.
  const needsNoName = isComplete(route) || (route.to !== 'model' && text === transcript);
  if (woken && !needsNoName && !isAddressed(transcript, parts.name()))
    return { ...NO_WORDS, woken: !transcript.includes(' '), patienceMs: PATIENCE_MS.command };
  const isCommand = isComplete(route) || parts.isAnswer(text);
  const patienceMs = patienceFor(text, isCommand || text === '' ? 'exact' : route.to);
  return { text, route, woken, isCommand, patienceMs };
}

export function withoutName(text: string, { mode, woken }: Circumstances, name: string): string {
  return mode === 'dictation' ? text : (afterName(text, name, woken) ?? text);
}
