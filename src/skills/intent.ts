import type { Application } from '../platform/launchers/applications.ts';
import type { DirectCall } from '../protocol/requests.ts';
import type { Now } from '../services/time/clock.ts';

/** Slots hold the values that were read from a request. The shared slots fill the named ones. */
export interface Slots {
  seconds?: number;
  percent?: number;
  name?: string;
  [other: string]: string | number | string[] | undefined;
}

/** Gives what the words mean, or nothing if they can't fill the slot. `earlier` holds what the slots before it read, and `request` is all of it as it was written. */
export type SlotParser = (words: string, earlier: Slots, request: string) => Slots | undefined;

/** What the user said, without Jarvis's name, a leading "please" or "can you", and the closing punctuation. */
export interface Said {
  /** It is as they wrote it, for a slot that keeps their words. */
  text: string;
  /** It is in the form that rules are written in: lower case, with digits for numbers and no punctuation. */
  words: string;
}

export interface IntentContext {
  now: Now;
  /** `settingsOf` gives a skill's own from these. */
  settings: { readonly current: object };
  applications: () => Promise<Application[]>;
}

/** Jarvis asks this for a slot that is missing, or that could mean two things. */
export interface Question {
  text: string;
  /** Gives the slots that the answer fills, or nothing when it is no answer to this question. */
  take: (answer: Said) => Slots | undefined;
}

/** An intent is something that the user can ask for which takes one call and no model. */
export interface Intent {
  /**
   * Each rule must match the whole utterance, in lower case, with digits for numbers and no punctuation.
   * `(a|b)` is a choice, `[a]` is optional, `<a>` is a fragment and `{a}` is a slot.
   */
  rules?: string[];
  /** With this, the learned router knows the intent by the examples in the skill's `phrases.txt`. */
  learned?: {
    /** The request's `words` must hold one of these. It keeps a lookalike from acting. */
    keywords: RegExp;
    /** A request with no keyword may match this instead. It only suggests the intent, so the classifier must be surer. */
    hints?: RegExp;
    /** Set this when `read` refuses any word that it doesn't understand. The classifier then needn't be as sure. */
    isStrict?: boolean;
    /** The chances of intents with the same family are added up, and the likeliest one whose `read` takes the request acts. */
    family?: string;
    /** Parses the slots, and leaves out any that is missing. Giving nothing means that the request isn't this intent after all. */
    read: (request: Said, context: IntentContext) => Slots | undefined | Promise<Slots | undefined>;
  };
  /** "What can you do" offers this request. */
  example?: string;
  /** An empty window suggests the example, with the lowest rank first. It must be harmless to try, and need no key or account. */
  suggestionRank?: number;
  /** Gives the next question, or nothing when the slots are complete. */
  ask?: (slots: Slots, context: IntentContext) => Question | undefined;
  /** Giving nothing leaves the request to the model, as when the intent's service isn't set up. */
  call: (slots: Slots, context: IntentContext) => DirectCall | undefined;
}
