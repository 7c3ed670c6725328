import { z } from 'zod';
import type { LanguageModels } from '../master/llm/language-models.ts';
import { modelNamed, type Settings } from '../settings/schema.ts';
import type { ModelSwitch } from '../skills/api.ts';
import type { Facts } from '../store/facts.ts';
import { attempt, Problem } from '../lib/errors.ts';

const Choice = z.object({
  name: z.string(),
  /** This was the default model when the choice was made. */
  instead: z.string(),
  /** The model was listed under `models`. Without that entry, a name such as "openai" would mean another model. */
  listed: z.boolean().optional(),
  /** The user has been told that it is no longer in the settings. */
  told: z.boolean().optional(),
});
type Choice = z.infer<typeof Choice>;

const parseChoice = (json: string): Choice | undefined =>
  attempt(() => Choice.parse(JSON.parse(json)));

const LOST =
  'My saved data was damaged and your choice of model may be lost, so nothing goes to the cloud until you choose again. Pick a model in Settings, under Models, or run: jarvis ask --model NAME "switch to NAME".';

/**
 * Decides which model answers. A switch outlasts a restart, but not a change of the model in the settings. While the
 * chosen model is missing from the settings, the default answers.
 */
export class ModelChoice implements ModelSwitch {
  readonly #models: LanguageModels;
  readonly #facts: Facts;
  readonly #settings: { readonly current: Settings };

  constructor(models: LanguageModels, facts: Facts, settings: { readonly current: Settings }) {
    this.#models = models;
    this.#facts = facts;
    this.#settings = settings;
  }

  get current(): string {
    const choice = this.#choice();
    return choice && !this.#isRemoved(choice) ? choice.name : this.#models.configured;
  }

  /** Explains why the default has taken the chosen model's place, if it has. */
  get removal(): string | undefined {
    if (this.#mustChooseAgain()) return LOST;
    const choice = this.#choice();
    if (!choice || !this.#isRemoved(choice)) return undefined;
    const { configured } = this.#models;
    const reason = `The model you chose, ${choice.name}, is no longer in your settings, so the default, ${configured}, takes its place.`;
    if (this.isLocal(configured)) return reason;
    return this.#isRefused()
      ? `${reason} It runs in the cloud, which your privacy setting doesn't allow.`
      : `${reason} It runs in the cloud, so your requests and this conversation now go over the internet.`;
  }

  /** Gives the same text as `removal`, until the user has heard it in a turn. */
  get untoldRemoval(): string | undefined {
    return this.#choice()?.told ? undefined : this.removal;
  }

  /** Gives what a turn must say before the model answers, and counts it as said. */
  tellRemoval(): string | undefined {
    this.refuseIfLost();
    const [choice, news] = [this.#choice(), this.untoldRemoval];
    // A refusal is explained each time. The user is still to be told when data does start to leave.
    const told = this.removal !== undefined && !this.#isRefused();
    if (choice && told !== (choice.told ?? false)) this.#save({ ...choice, told });
    return news;
  }

  /** Throws while a request could go somewhere less private than the user once chose. */
  refuseIfLost(): void {
    if (this.#mustChooseAgain()) throw new Problem(LOST);
  }

  choose(name: string): void {
    this.#models.binding(name);
    const listed = Object.hasOwn(this.#settings.current.models, name);
    this.#save({ name, instead: this.#models.configured, listed });
  }

  async names(): Promise<string[]> {
    return [...new Set([...(await this.#models.names()), this.current])];
  }

  isLocal(name: string): boolean {
    return this.#models.isLocal(name);
  }

  #mustChooseAgain(): boolean {
    const stored = this.#facts.get('model');
    if (stored === undefined || parseChoice(stored)) return false;
    return this.#models.order(this.#models.configured).some(({ name }) => !this.isLocal(name));
  }

  #choice(): Choice | undefined {
    const choice = parseChoice(this.#facts.get('model') ?? '');
    // A choice of the default model is ignored, so that it follows the settings.
    const holds = choice?.instead === this.#models.configured && choice.name !== choice.instead;
    return holds ? choice : undefined;
  }

  #save(choice: Choice): void {
    this.#facts.set('model', JSON.stringify(choice));
  }

  #isRemoved({ name, listed }: Choice): boolean {
    const { models } = this.#settings.current;
    return listed ? !Object.hasOwn(models, name) : modelNamed(name, models) === undefined;
  }

  #isRefused(): boolean {
    const { residency_floor: floor } = this.#settings.current;
    return floor !== 'internet' && !this.isLocal(this.#models.configured);
  }
}
