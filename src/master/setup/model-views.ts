import { basename } from 'node:path';
import type { KeyStore } from '../../platform/secrets/key-store.ts';
import { OTHER_SERVER } from '../../protocol/model-forms.ts';
import type { KeyView, ModelsView, ModelView, ProviderView } from '../../protocol/window/models.ts';
import { CATALOGUE } from '../../settings/catalogue/catalogue.ts';
import type { ModelBinding, Settings } from '../../settings/schema.ts';
import type { LanguageModels } from '../llm/language-models.ts';
import { CLAUDE_KEY } from '../llm/providers/claude.ts';
import type { ModelStore } from '../models/model-store.ts';
import { PRESETS } from '../servers/presets.ts';
import { serverFor } from '../servers/server-list.ts';
import { keyVariableOf } from './model-facts.ts';

export interface ModelViewParts {
  settings: { readonly current: Settings };
  keys: KeyStore;
  models: LanguageModels;
  store: ModelStore;
  choice: { readonly current: string; names: () => Promise<string[]> };
}

/** Describes the language models and their keys in the user's words. No key's value is in it. */
export async function viewModels(parts: ModelViewParts): Promise<ModelsView> {
  const { settings, keys, choice } = parts;
  const providers = await viewProviders(keys);
  // The order mustn't change when the user picks another model.
  const names = (await choice.names()).sort();
  const models = await Promise.all(names.map((name) => viewModel(name, parts)));
  const all = [
    ...providers.flatMap(({ key }) => (key?.place ? key : [])),
    ...models.flatMap(({ key }) => key ?? []),
    ...(await viewSpeechKeys(parts)),
  ];
  return {
    models,
    current: choice.current,
    fallback: settings.current.fallback,
    providers,
    keys: all.filter(({ name }, at) => all.findIndex((key) => key.name === name) === at),
    hasKeyring: await keys.secrets.usesKeyring().catch(() => true),
  };
}

async function viewKey(keys: KeyStore, name: string, title: string): Promise<KeyView> {
  return { name, title, place: await keys.placeOf(name) };
}

async function viewProviders(keys: KeyStore): Promise<ProviderView[]> {
  const presets = Object.entries(PRESETS).map(
    async ([name, { label, address, hosted }]): Promise<ProviderView> => {
      if (!hosted) return { name, label, kind: 'server', address: address.replace(/\/v1$/, '') };
      const key = await viewKey(keys, hosted.keyVariable, `${label} key`);
      return { name, label, kind: 'service', key: { ...key, site: hosted.keySite } };
    },
  );
  const key = { ...(await viewKey(keys, CLAUDE_KEY, 'Claude key')), site: 'console.anthropic.com' };
  return [
    { name: 'embedded', label: 'This computer', kind: 'local' },
    { name: 'claude', label: 'Claude', kind: 'claude', key },
    ...(await Promise.all(presets)),
    { name: OTHER_SERVER, label: 'Another, with the OpenAI API', kind: 'server' },
  ];
}

async function viewModel(name: string, parts: ModelViewParts): Promise<ModelView> {
  const { settings, keys, models } = parts;
  const binding = models.binding(name);
  const { keyTitle, ...described } = describe(binding, parts);
  const url = ('url' in binding && binding.url) || '';
  const provider = binding.provider === 'openai' && url ? OTHER_SERVER : binding.provider;
  const variable = keyVariableOf(binding, keys.env);
  const key = variable === undefined ? undefined : await viewKey(keys, variable, keyTitle);
  const isListed = name !== 'embedded' && Object.hasOwn(settings.current.models, name);
  const isStored = key?.place === 'keyring' || key?.place === 'file';
  return {
    name,
    ...described,
    isLocal: models.isLocal(name),
    isRemovable: isListed || isStored || settings.current.fallback.includes(name),
    form: { name, provider, url, model: binding.model ?? '', key: '' },
    key,
  };
}

function describe(
  binding: ModelBinding,
  { keys, store }: ModelViewParts,
): Pick<ModelView, 'kind' | 'title' | 'description' | 'download'> & { keyTitle: string } {
  if (binding.provider === 'claude')
    return {
      kind: 'claude',
      title: 'Claude',
      description: claudeTitle(binding.model),
      keyTitle: 'Claude key',
    };
  if (binding.provider === 'embedded') {
    const { model = store.automatic('language', 'en')?.id ?? '' } = binding;
    const entry = CATALOGUE.find(({ id }) => id === model.toLowerCase());
    const title = entry?.title ?? basename(model);
    const description = binding.model ? title : `${title}, chosen automatically`;
    return {
      kind: 'local',
      title: 'This computer',
      description,
      download: entry?.id,
      keyTitle: '',
    };
  }
  const { service, host, preset } = serverFor(binding, keys.env);
  const model = binding.model ?? 'Model chosen automatically';
  if (service && !binding.url)
    return { kind: 'service', title: service, description: model, keyTitle: `${service} key` };
  return {
    kind: 'server',
    title: service ?? (binding.provider === 'openai' ? 'Server' : preset.label),
    description: `${model}, at ${host}`,
    keyTitle: `Key for ${host}`,
  };
}

/** Turns "claude-haiku-5-5" into "Haiku 5.5". */
function claudeTitle(id: string): string {
  const [, family, version] = /^claude-([a-z]+)-(\d+(?:-\d{1,2})?)(?:-\d{8})?$/.exec(id) ?? [];
  if (!family || !version) return id;
  return `${family.charAt(0).toUpperCase()}${family.slice(1)} ${version.replace('-', '.')}`;
}

/** A server may also recognise speech, speak or search the memory, with a key of its own. */
function viewSpeechKeys({ settings, keys }: ModelViewParts): Promise<KeyView[]> {
  const { speech_to_text: recogniser, text_to_speech: speaker, embeddings } = settings.current;
  const uses = {
    'speech recognition': recogniser,
    'the voice': speaker,
    'memory search': embeddings,
  };
  return Promise.all(
    Object.entries(uses).flatMap(([use, binding]) => {
      const variable = keyVariableOf(binding, keys.env);
      return variable === undefined ? [] : viewKey(keys, variable, `Key for ${use}`);
    }),
  );
}
