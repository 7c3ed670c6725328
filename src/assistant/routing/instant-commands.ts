import type { DeclaredSkill } from '../../skills/declarations.ts';
import type { Intent, IntentContext } from '../../skills/intent.ts';
import { Grammar, type Recognised } from './grammar.ts';
import { recogniseLearned, type Chances } from './learned.ts';
import { saidOf } from './said.ts';

export interface InstantCommandParts {
  skills: readonly DeclaredSkill[];
  chances: Chances;
  context: () => IntentContext;
  /** Gives the name that the user calls Jarvis by. */
  name: () => string;
}

/** Recognises the skills' instant commands, by their exact rules or by what the router has learned. It runs nothing. */
export class InstantCommands {
  readonly intents: ReadonlyMap<string, Intent>;
  readonly #parts: InstantCommandParts;
  readonly #grammar: Grammar;

  constructor(parts: InstantCommandParts) {
    this.#parts = parts;
    this.#grammar = new Grammar(parts.skills);
    this.intents = new Map(parts.skills.flatMap(({ intents = {} }) => Object.entries(intents)));
  }

  exact(request: string): Promise<Recognised | undefined> {
    const { context, name } = this.#parts;
    return this.#grammar.recognise(saidOf(request, name()).text, { list: context().applications });
  }

  /** It judges by the words alone, and so at once. */
  looksExact(request: string): boolean {
    const found = this.#grammar.match(saidOf(request, this.#parts.name()).text);
    return found !== undefined;
  }

  learned(request: string): Promise<Recognised | undefined> {
    const { chances, context, name } = this.#parts;
    return recogniseLearned(saidOf(request, name()), this.intents, chances, context());
  }
}
