import { explain, Problem } from '../../lib/errors.ts';
import { redactor } from '../../lib/secrets/keys.ts';
import { hasKey } from '../../lib/secrets/stored-keys.ts';
import type { KeyStore } from '../../platform/secrets/key-store.ts';
import { addressIn, OTHER_SERVER } from '../../protocol/model-forms.ts';
import type { ModelForm } from '../../protocol/window/models.ts';
import type { Floor } from '../../settings/local-only.ts';
import { ModelBinding, modelNamed } from '../../settings/schema.ts';
import type { Edit, SettingsFile } from '../../settings/settings-file.ts';
import type { LanguageModels } from '../llm/language-models.ts';
import { forTheForm } from '../advice.ts';
import { testConnection, type OfferedModel } from './connection-test.ts';
import { addressOf, keyVariableOf, serviceOf } from './model-facts.ts';

export interface ModelEditorParts {
  settings: SettingsFile;
  keys: KeyStore;
  floor: Floor;
  models: LanguageModels;
  choice: { readonly current: string; choose: (name: string) => void };
}

/** Holds the keys of a model's entry in config.yaml that the form decides. */
type Fields = Record<'provider' | 'url' | 'model' | 'key_env', string | undefined>;

interface Plan {
  fields: Fields;
  binding: ModelBinding;
  /** The form changes this model, which is in the list already. */
  earlier?: { name: string; binding: ModelBinding };
  /** The key that the user typed belongs in this variable. */
  typed?: { variable: string; key: string };
}

/** Adds, changes and removes the language models in config.yaml, along with their keys. */
export class ModelEditor {
  readonly #parts: ModelEditorParts;

  constructor(parts: ModelEditorParts) {
    this.#parts = parts;
  }

  async test(form: ModelForm): Promise<OfferedModel[]> {
    const { keys, floor } = this.#parts;
    const { binding, typed } = this.#plan(form);
    if (binding.provider === 'embedded') return [];
    const env = typed ? { ...keys.env, [typed.variable]: typed.key } : keys.env;
    return testConnection(binding, env, floor).catch((error: unknown) => {
      // A server may quote the key in its refusal, and Jarvis doesn't know this one yet.
      const text = redactor({ TYPED_KEY: typed?.key })(explain(error));
      throw new Problem(forTheForm(text));
    });
  }

  /** Gives the model's name. */
  async save(form: ModelForm, use: boolean): Promise<string> {
    const { settings, keys, models, choice } = this.#parts;
    await settings.load();
    const { fields, binding, earlier, typed } = this.#plan(form);
    const name = earlier?.name ?? this.#freeName(binding);
    const isListed = Object.hasOwn(settings.current.models, name);
    // Key by key, so that the entry's comments and other keys stay.
    const edits = Object.entries(fields).map(([key, value]): Edit => [
      ['models', name, key],
      value,
    ]);
    const isBuiltIn = name === 'embedded' && !isListed && fields.model === undefined;
    // A Claude key would otherwise make Claude the default, unasked.
    const model = use ? name : models.configured;
    // The key comes first, since a keyring may refuse it. No address is paired with a new variable yet.
    if (typed) await keys.set(typed.variable, typed.key);
    await settings.change([...(isBuiltIn ? [] : edits), [['model'], model]]);
    if (use) choice.choose(name);
    if (earlier && isListed) await this.#dropOwnKey(earlier.binding);
    return name;
  }

  async use(name: string): Promise<void> {
    const { settings, models, choice } = this.#parts;
    const before = models.configured;
    await settings.load();
    const { models: listed, fallback } = settings.current;
    const edits: Edit[] = [[['model'], name]];
    // A model that only the `model` key named would vanish from the list.
    const binding = modelNamed(before, listed);
    const wouldVanish = !Object.hasOwn(listed, before) && before !== binding?.provider;
    if (binding && wouldVanish && before !== name && binding.provider !== 'ollama')
      edits.push([['models', before], { provider: binding.provider, model: binding.model }]);
    if (fallback.includes(name)) edits.push(this.#withoutFallback(name));
    await settings.change(edits);
    choice.choose(name);
  }

  async remove(name: string): Promise<void> {
    const { settings, keys, models, choice } = this.#parts;
    await settings.load();
    // Otherwise requests could go to a service that the user didn't pick.
    if (name === choice.current)
      throw new Problem('This model is in use. Choose another one first.');
    const binding = models.binding(name);
    const inUse = choice.current;
    await settings.change([
      [['models', name], undefined],
      [['model'], inUse],
      this.#withoutFallback(name),
    ]);
    choice.choose(inUse);
    await this.#dropOwnKey(binding);
    // A service stays in the list for as long as its key is stored.
    const variable = keyVariableOf(binding, keys.env);
    if (variable && serviceOf(binding, keys.env) && !this.#isInUse(variable))
      await keys.set(variable, '');
  }

  #plan(form: ModelForm): Plan {
    const { keys, models } = this.#parts;
    const fields = fieldsOf(form);
    const bare = parseBinding(fields);
    const name =
      form.name ?? this.#configured.find((one) => this.#isSame(models.binding(one), bare));
    const earlier = name === undefined ? undefined : { name, binding: models.binding(name) };
    // A stored key goes only to the address that it was stored for.
    const isSameAddress =
      earlier !== undefined && addressOf(earlier.binding, keys.env) === addressOf(bare, keys.env);
    if (isSameAddress && 'key_env' in earlier.binding) fields.key_env = earlier.binding.key_env;

    const key = bare.provider === 'embedded' ? '' : form.key.trim();
    if (/[^!-~]/.test(key))
      throw new Problem('The key has a character that no key has. Copy it again.');
    const service = serviceOf(bare, keys.env);
    // A server's new key gets a new variable, since another server may share the old one.
    if (key && !service) fields.key_env = this.#freeVariable();
    const binding = parseBinding({ ...(isSameAddress && earlier.binding), ...fields });
    const variable = keyVariableOf(binding, keys.env);
    if (service && variable && !key && !hasKey(keys.env, variable))
      throw new Problem(`Enter your ${service} key.`);
    return { fields, binding, earlier, typed: key && variable ? { variable, key } : undefined };
  }

  #isSame(one: ModelBinding, other: ModelBinding): boolean {
    const { env } = this.#parts.keys;
    return (
      one.provider === other.provider &&
      one.model === other.model &&
      addressOf(one, env) === addressOf(other, env)
    );
  }

  get #configured(): string[] {
    const { settings, models, choice } = this.#parts;
    const { models: listed, fallback } = settings.current;
    return [...Object.keys(listed), models.configured, choice.current, ...fallback, 'embedded'];
  }

  /** The user says this name to switch models, so it is the provider's where that is free. */
  #freeName(binding: ModelBinding): string {
    const isOwnServer = binding.provider === 'openai' && binding.url !== undefined;
    const base = isOwnServer ? 'server' : binding.provider;
    const isFree = (name: string): boolean => !this.#configured.includes(name);
    const plain = [base, binding.model?.split('/').at(-1) ?? base].find(isFree);
    if (plain) return plain;
    for (let number = 2; ; number++) if (isFree(`${base}${number}`)) return `${base}${number}`;
  }

  #freeVariable(): string {
    for (let number = 1; ; number++) {
      const variable = `SERVER_${number}_API_KEY`;
      if (!hasKey(this.#parts.keys.env, variable) && !this.#isInUse(variable)) return variable;
    }
  }

  #isInUse(variable: string): boolean {
    const { settings, keys, models } = this.#parts;
    const { speech_to_text: recogniser, text_to_speech: speaker, embeddings } = settings.current;
    return [
      ...this.#configured.map((name) => models.binding(name)),
      recogniser,
      speaker,
      embeddings,
    ].some((binding) => keyVariableOf(binding, keys.env) === variable);
  }

  /** Deletes the key that the form once stored for a server, when nothing uses it any more. */
  async #dropOwnKey(binding: ModelBinding): Promise<void> {
    const variable = 'key_env' in binding ? binding.key_env : undefined;
    if (variable && /^SERVER_(\d+_)?API_KEY$/.test(variable) && !this.#isInUse(variable))
      await this.#parts.keys.set(variable, '');
  }

  #withoutFallback(name: string): Edit {
    const others = this.#parts.settings.current.fallback.filter((other) => other !== name);
    return [['fallback'], others.length > 0 ? others : undefined];
  }
}

function fieldsOf({ provider, url, model }: ModelForm): Fields {
  const address = url.trim() === '' ? undefined : addressIn(url);
  // With no address, another kind of server would mean OpenAI itself.
  if (!address && (url.trim() !== '' || provider === OTHER_SERVER))
    throw new Problem("Enter the server's address, such as http://192.168.1.20:8080.");
  return {
    provider: provider === OTHER_SERVER ? 'openai' : provider,
    url: address,
    model: model.trim() || undefined,
    key_env: undefined,
  };
}

function parseBinding(fields: object): ModelBinding {
  const given = Object.entries(fields).filter(([, value]) => value !== undefined);
  const binding = ModelBinding.safeParse(Object.fromEntries(given)).data;
  if (!binding) throw new Problem("These details don't fit this kind of model.");
  return binding;
}
