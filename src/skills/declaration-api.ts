// All that a skill's `declaration.ts` may import from Jarvis. It is small, because short commands load every declaration.
import type { DirectCall } from '../protocol/requests.ts';

export { parseDuration } from '../services/time/durations.ts';

/** The values that were read from an utterance. The shared slots fill the named ones. */
export interface Slots {
  seconds?: number;
  percent?: number;
  name?: string;
  [other: string]: string | number | undefined;
}

/** Gives what the words mean, or nothing if they can't fill the slot. `earlier` holds what the slots before it read. */
export type SlotParser = (words: string, earlier: Slots) => Slots | undefined;

/** Something that the user can ask for which takes one call and no model. */
export interface Intent {
  /**
   * Each rule must match the whole utterance, in lower case, with digits for numbers and no punctuation.
   * `(a|b)` is a choice, `[a]` is optional, `<a>` is a fragment and `{a}` is a slot.
   */
  rules?: string[];
  /** Whole sentences in which people ask for this. */
  examples?: string[];
  call: (slots: Slots) => DirectCall;
}

/** The default export of a skill's `declaration.ts`: what the core needs to know of it before any tool exists. */
export interface SkillDeclaration {
  /** The instant commands, by a name that is unique among all skills. When two of one skill match, the first wins. */
  intents?: Record<string, Intent>;
  /** Parts that several of this skill's rules use. `<the>` is shared. */
  fragments?: Record<string, string>;
  /** This skill's own slots. `{seconds}`, `{percent}`, `{name}` and `{application}` are shared. */
  slots?: Record<string, SlotParser>;
}

/** Leaves out the inputs that are undefined, so that an empty slot can be passed as it is. */
export function call(tool: string, input: Record<string, unknown> = {}): DirectCall {
  const given = Object.entries(input).filter(([, value]) => value !== undefined);
  return { name: tool, input: Object.fromEntries(given) };
}
