import { namedApplications } from '../../platform/launchers/application-names.ts';
import type { Applications } from '../../platform/launchers/applications.ts';
import type { SlotParser, Slots } from '../../skills/declaration-api.ts';
import type { DeclaredSkill } from '../../skills/declarations.ts';
import { normalise } from './normalise.ts';
import { compile, matches, slotsIn, type Filled, type Pattern } from './patterns.ts';
import { SHARED_SLOTS } from './slots.ts';

/** A longer utterance is no instant command, and matching it could take long. */
const MAX_CHARACTERS = 120;
const SHARED_FRAGMENTS = { the: '(the|my|this|that)' };

export const STOP_INTENT = 'dismiss';
const STOP = compile(
  'never mind|nevermind|stop|stop it|stop that|cancel|cancel that|forget it|dismiss|enough|that is (all|enough)|be quiet|quiet|shut up|wait|hold on|stop (talking|speaking|ringing)',
  {},
);

/** Names an instant command, and holds the slots that were read from the request. */
export interface Recognised {
  intent: string;
  slots: Slots;
}

interface Rule {
  intent: string;
  pattern: Pattern;
  parsers: Record<string, SlotParser>;
}

interface Match {
  command: Recognised;
  filled: Filled;
}

/** Matches the exact rules of every skill's instant commands. The order of the skills makes no difference. */
export class Grammar {
  readonly #rulesBySkill: Rule[][];

  constructor(skills: readonly DeclaredSkill[]) {
    const taken = new Set([STOP_INTENT]);
    for (const { skill, intents = {} } of skills) {
      for (const name of Object.keys(intents)) {
        if (taken.has(name))
          throw new Error(`The skill ${skill} has an intent named ${name}, and so has another.`);
        taken.add(name);
      }
    }
    this.#rulesBySkill = skills.map(rulesOf);
  }

  /** Judges by the words alone, so it is synchronous, and takes "open the door" to name an application. */
  match(utterance: string): Recognised | undefined {
    return mostSpecific(this.#matches(utterance))?.command;
  }

  /** Gives the instant command that an utterance is, or nothing when the model should take it. */
  async recognise(
    utterance: string,
    applications: Pick<Applications, 'list'>,
  ): Promise<Recognised | undefined> {
    const candidates = this.#matches(utterance);
    const best = mostSpecific(candidates);
    // Listing the applications reads the disk, so it is done only when it can change the result.
    if (!(best ? [best] : candidates).some(applicationIn)) return best?.command;
    const installed = await applications.list();
    const possible = candidates.filter((match) => {
      const name = applicationIn(match);
      return name === undefined || namedApplications(name, installed).length === 1;
    });
    return mostSpecific(possible)?.command;
  }

  #matches(utterance: string): Match[] {
    if (utterance.length > MAX_CHARACTERS) return [];
    const words = normalise(utterance).split(' ');
    if (!matches(STOP, words).next().done)
      return [{ command: { intent: STOP_INTENT, slots: {} }, filled: [] }];
    return this.#rulesBySkill.flatMap((rules) => firstMatch(rules, words, utterance) ?? []);
  }
}

function rulesOf({ intents = {}, fragments, slots }: DeclaredSkill): Rule[] {
  const parsers = { ...SHARED_SLOTS, ...slots };
  return Object.entries(intents).flatMap(([intent, { rules = [] }]) =>
    rules.map((rule) => {
      const pattern = compile(rule, { ...SHARED_FRAGMENTS, ...fragments });
      const unknown = slotsIn(pattern).find((slot) => !Object.hasOwn(parsers, slot));
      if (unknown) throw new Error(`The rule "${rule}" uses an unknown {${unknown}}.`);
      return { intent, pattern, parsers };
    }),
  );
}

function firstMatch(rules: Rule[], words: string[], utterance: string): Match | undefined {
  for (const { intent, pattern, parsers } of rules) {
    for (const filled of matches(pattern, words)) {
      const slots = parseSlots(filled, parsers, utterance);
      if (slots) return { command: { intent, slots }, filled };
    }
  }
  return undefined;
}

function parseSlots(
  filled: Filled,
  parsers: Rule['parsers'],
  utterance: string,
): Slots | undefined {
  const slots: Slots = {};
  for (const [slot, words] of filled) {
    const values = parsers[slot]?.(words, slots, utterance);
    if (!values) return undefined;
    Object.assign(slots, values);
  }
  return slots;
}

function applicationIn({ filled }: Match): string | undefined {
  return filled.find(([slot]) => slot === 'application')?.[1];
}

/** Among skills, the rule that leaves the fewest words to its slots wins. A tie is left to the model. */
function mostSpecific(candidates: Match[]): Match | undefined {
  const slotWords = ({ filled }: Match): number =>
    filled.flatMap(([, words]) => words.split(' ')).length;
  const [best, next] = candidates.toSorted((a, b) => slotWords(a) - slotWords(b));
  return best && next && slotWords(best) === slotWords(next) ? undefined : best;
}
