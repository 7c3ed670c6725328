import { z } from 'zod';
import type { LanguageModels } from '../master/language-models.ts';
import type { ModelSwitch } from '../skills/api.ts';
import type { Facts } from '../store/facts.ts';

const Choice = z.object({ name: z.string(), instead: z.string() });

/** Which model answers. A switch outlasts a restart, but not a change of the model in the settings. */
export class ModelChoice implements ModelSwitch {
  readonly #models: LanguageModels;
  readonly #facts: Facts;

  constructor(models: LanguageModels, facts: Facts) {
    this.#models = models;
    this.#facts = facts;
  }

  get current(): string {
    const { configured } = this.#models;
    const choice = Choice.safeParse(JSON.parse(this.#facts.get('model') ?? 'null')).data;
    return choice?.instead === configured ? choice.name : configured;
  }

  choose(name: string): void {
    this.#models.binding(name);
    this.#facts.set('model', JSON.stringify({ name, instead: this.#models.configured }));
  }

  async names(): Promise<string[]> {
    return [...new Set([...(await this.#models.names()), this.current])];
  }

  isLocal(name: string): boolean {
    return this.#models.isLocal(name);
  }
}
