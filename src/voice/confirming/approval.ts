import { overlaps, type Period } from '../../lib/audio/periods.ts';
import type { Confirmation } from '../../protocol/requests.ts';
import { LIKENESS } from '../input/likeness.ts';
import { repeatsJarvis, type Heard } from '../input/own-words.ts';
import type { Said } from '../output/played.ts';

/** A loudspeaker may be this late, so that the microphone hears what was played before the utterance began. */
const SPEAKER_DELAY_MS = 2000;
/** The microphone and voice detection add this much to the loudspeaker's delay. */
const HEARING_DELAY_MS = 400;

export type Refusal =
  'command' | 'message' | 'needs_reading' | 'too_soon' | 'own_words' | 'unmeasured' | 'other_sound';

export interface SpokenYes {
  heard: Heard;
  confirmation: Confirmation;
  shownAt: number;
  /** This is the time at which Jarvis finished asking. */
  askedAt: number;
  said: readonly Said[];
  /** This is undefined when other programs' sound couldn't be measured. */
  otherSound: { measuredFrom: number; audible: readonly Period[] } | undefined;
}

/** Gives the reason why a spoken yes can't answer this dialog, or undefined if it can. */
export function barToVoice({
  items,
  needsReading,
}: Confirmation): 'command' | 'message' | 'needs_reading' | undefined {
  if (items.some(({ isCommand }) => isCommand)) return 'command';
  if (items.some(({ isMessage }) => isMessage)) return 'message';
  return needsReading ? 'needs_reading' : undefined;
}

/** Checks that a yes is the user's own answer to this dialog. It approves once, and never for later calls. */
export function judgeYes(facts: SpokenYes): 'once' | Refusal {
  const { heard, confirmation, shownAt, askedAt, said, otherSound } = facts;
  const bar = barToVoice(confirmation);
  if (bar) return bar;
  if (heard.from < Math.max(shownAt, askedAt)) return 'too_soon';
  if (said.some((sentence) => overlaps(sentence, heard))) return 'too_soon';
  if (repeatsJarvis(heard, said) || heard.likeness >= LIKENESS.other) return 'own_words';
  if (!otherSound) return 'unmeasured';
  const exposed = { from: heard.from - SPEAKER_DELAY_MS - HEARING_DELAY_MS, to: heard.to };
  if (otherSound.audible.some((sound) => overlaps(sound, exposed))) return 'other_sound';
  return heard.from - SPEAKER_DELAY_MS < otherSound.measuredFrom ? 'too_soon' : 'once';
}
