import { Permission, PermissionMode } from 'agent-harness';
import { z } from 'zod';
import { CATALOGUE } from './catalogue/catalogue.ts';
import type { ModelKind } from './catalogue/entry.ts';
import { DictationSettings } from './dictation.ts';
import { Flag, Http, Name } from './fields.ts';
import { MailSettings } from './mail.ts';
import { StorageSettings } from './storage.ts';
import { KEY_NAME } from '../lib/secrets/keys.ts';
import { lower, word } from '../lib/files/yaml-file.ts';
import { DEFAULT_HOTKEYS, hotkeyFault } from '../protocol/hotkey-keys.ts';
import { isLanguage } from '../protocol/languages.ts';
import { MAX_PHRASE_LENGTH, MAX_VOCABULARY } from '../protocol/word-limits.ts';

/** A port's binding is replaced as a unit: its provider decides which other keys it may have. */
function binding<T extends z.ZodType>(schema: T): z.ZodPreprocess<T> {
  return z.preprocess((value) => {
    if (typeof value !== 'object' || value === null) return value;
    return { ...value, provider: 'provider' in value ? lower(value.provider) : 'embedded' };
  }, schema);
}

const Folder = z.string().regex(/^(\/|~\/)/, 'expected a path that starts with / or ~/');
const Minutes = z.number().positive().max(10_000);
const Tcp = z
  .string()
  .regex(/^tcp:\/\/[^/]+:\d+\/?$/, 'expected an address such as tcp://host:10300');
/** It goes into a header, between brackets, so it is plain ASCII with none of its own. */
const Contact = z
  .string()
  .max(200)
  .regex(
    /^(?=[ -'*-~]+$)(\S+@\S+\.\S+|https?:\/\/\S+|\w+:[\w-]+; User:.+)$/,
    'expected your mail address, your web page, or your account as in "wikipedia:en; User:Name"',
  );

const Hotkey = Name.check(({ value, issues }) => {
  const message = hotkeyFault(value);
  if (message) issues.push({ code: 'custom', input: value, message });
});
/** A sound device has the name that the desktop's sound settings give it. */
const Device = Name.max(300);

export const Preset = z.enum([
  'openai',
  'gemini',
  'mistral',
  'groq',
  'openrouter',
  'ollama',
  'lmstudio',
  'llama.cpp',
  'vllm',
  'qvac',
]);

const Server = z.strictObject({
  provider: Preset,
  url: Http.optional(),
  model: Name.optional(),
  key_env: z
    .string()
    .regex(KEY_NAME, 'expected the name of a variable that ends in _KEY or _TOKEN')
    .optional(),
});
export type Server = z.infer<typeof Server>;

const Wyoming = z.strictObject({ provider: z.literal('wyoming'), url: Tcp });
const Embedded = z.strictObject({ provider: z.literal('embedded') });
const Sized = { context: z.int().min(512).optional(), small: z.boolean().optional() };

const ClaudeModel = z.strictObject({
  provider: z.literal('claude'),
  model: Name.default('claude-haiku-5-5'),
  effort: word(z.enum(['low', 'medium', 'high', 'xhigh', 'max'])).default('low'),
  workspace_id: z
    .string()
    .regex(/^[\w-]{1,100}$/, 'expected an id such as wrkspc_01AbC')
    .optional(),
  ...Sized,
});
export type ClaudeModel = z.infer<typeof ClaudeModel>;

const EmbeddedModel = Embedded.extend({
  model: Name.optional(),
  gpu: z.boolean().default(true),
  unload_after_minutes: Minutes.default(10),
  ...Sized,
});
export type EmbeddedModel = z.infer<typeof EmbeddedModel>;

const ServerModel = Server.extend({ ...Sized, vision: z.boolean().optional() });
export type ServerModel = z.infer<typeof ServerModel>;

export const ModelBinding = binding(
  z.discriminatedUnion('provider', [ClaudeModel, EmbeddedModel, ServerModel]),
);
export type ModelBinding = z.infer<typeof ModelBinding>;

export const McpSettings = z.strictObject({
  accept_labels: z.boolean().default(false),
  levels: z.record(z.string(), word(Permission.exclude(['computer_use']))).default({}),
  timeout_seconds: z.number().positive().max(3600).default(60),
});
export type McpSettings = z.infer<typeof McpSettings>;

const model = { model: Name.optional() };
const voice = { voice: Name.optional() };
const speed = { speed: z.number().min(0.5).max(2).default(1) };

const CoreSettings = z.strictObject({
  model: Name.optional(),
  models: z.record(z.string(), ModelBinding).default({}),
  fallback: z.array(Name).default([]),
  language: word(
    z
      .string()
      .regex(/^[a-z]{2,3}([-_][a-z\d]+){0,3}$/, 'expected a language code such as en or de'),
  )
    .transform((tag) => tag.replace(/[-_].*/, ''))
    .refine(isLanguage, 'expected the code of a real language, such as en or de')
    .default('en'),
  speech_to_text: binding(
    z.discriminatedUnion('provider', [
      Embedded.extend({ ...model, unload_after_minutes: Minutes.default(1) }),
      Server,
      Wyoming.extend(model),
    ]),
  ).prefault({}),
  text_to_speech: binding(
    z.discriminatedUnion('provider', [
      Embedded.extend({ ...voice, ...speed }),
      Server.extend({ ...voice, ...speed }),
      Wyoming.extend(voice),
    ]),
  ).prefault({}),
  embeddings: binding(
    z.discriminatedUnion('provider', [Embedded.extend(model), Server.extend({ model: Name })]),
  ).prefault({}),
  vocabulary: z
    .array(
      z
        .union([Name, z.number().transform(String)], 'expected a word or a phrase')
        .pipe(
          z
            .string()
            .max(MAX_PHRASE_LENGTH, `a phrase may have ${MAX_PHRASE_LENGTH} characters at most`),
        ),
      'expected a list such as [Siobhan, Kdenlive]',
    )
    .max(MAX_VOCABULARY, `the list may have ${MAX_VOCABULARY} phrases at most`)
    .default([]),
  dictation: DictationSettings.prefault({}),
  model_source: Name.optional(),
  microphone: Device.optional(),
  speaker: Device.optional(),
  hotkey: Hotkey.default(DEFAULT_HOTKEYS.listen),
  dictation_hotkey: Hotkey.default(DEFAULT_HOTKEYS.dictate),
  wake_word: Flag.default(false),
  follow_up: Flag.default(true),
  early_requests: Flag.default(true),
  barge_in: Flag.default(true),
  cues: Flag.default(true),
  ducking: Flag.default(true),
  permissions: word(PermissionMode).default('default'),
  computer_use: z
    .strictObject({
      steps: z.int().min(1).max(200).default(30),
      minutes: z.number().positive().max(30).default(5),
      screenshot_size: z.int().min(320).max(2000).default(1280),
    })
    .prefault({}),
  residency_floor: word(z.enum(['internet', 'network', 'machine'])).default('internet'),
  projects: z.array(Folder).default([]),
  project_grants: z
    .strictObject({
      servers: z.record(z.string(), z.strictObject({ provider: Name, instance: Name })).default({}),
      knowledge: z.record(z.string(), Folder).default({}),
    })
    .prefault({}),
  speak_routines: Flag.default(false),
  mail: MailSettings.optional(),
  web: z
    .strictObject({
      allow_hosts: z
        .array(z.string().regex(/^[^/\s]+$/, 'expected a host such as nas.local or localhost:3000'))
        .default([]),
      contact: Contact.optional(),
    })
    .prefault({}),
  mcp: z.record(z.string(), McpSettings).default({}),
  storage: StorageSettings.prefault({}),
  fresh_after_minutes: z.number().positive().default(360),
  limits: z
    .strictObject({
      steps: z.int().positive().default(25),
      tokens: z.int().positive().default(400_000),
      reply_tokens: z.int().positive().default(8192),
      daily_tokens: z.int().positive().optional(),
    })
    .prefault({}),
});
export type Settings = z.infer<typeof CoreSettings>;

/** A shape holds the schemas of some keys at the top of config.yaml. */
export type SettingsShape = Record<string, z.ZodType>;

/** Makes the schema of config.yaml from the core's keys and those that the skills add. */
export function settingsSchema(added: readonly SettingsShape[]): z.ZodType<Settings> {
  const shape = added.reduce(mergeShapes, CoreSettings.shape) as typeof CoreSettings.shape;
  return z.strictObject(shape).check(checkModelNames);
}

/** A group such as `web` can get keys from several shapes, but no key can be declared twice. */
function mergeShapes(base: SettingsShape, added: SettingsShape): SettingsShape {
  const merged = { ...base, ...added };
  for (const key of Object.keys(added).filter((name) => Object.hasOwn(base, name))) {
    const [ours, theirs] = [groupShape(base[key]), groupShape(added[key])];
    if (!ours || !theirs) throw new Error(`The setting "${key}" is declared twice.`);
    merged[key] = z.strictObject(mergeShapes(ours, theirs)).prefault({});
  }
  return merged;
}

function groupShape(schema: z.ZodType | undefined): SettingsShape | undefined {
  const inner = schema instanceof z.ZodPrefault ? schema.unwrap() : undefined;
  return inner instanceof z.ZodObject ? inner.shape : undefined;
}

function checkModelNames({ value, issues }: z.core.ParsePayload<Settings>): void {
  const check = (name: string | undefined, ...path: (string | number)[]): void => {
    if (name === undefined || modelNamed(name, value.models)) return;
    const message = `"${name}" is not under "models", and is no provider or Claude model`;
    issues.push({ code: 'custom', path, input: name, message });
  };
  const inCatalogue = (kind: ModelKind, id: string | undefined, ...path: string[]): void => {
    const ids = CATALOGUE.filter((entry) => entry.kind === kind).map((entry) => entry.id);
    if (id === undefined || ids.some((known) => known.toLowerCase() === id.toLowerCase())) return;
    issues.push({
      code: 'custom',
      path,
      input: id,
      message: `expected one of ${ids.join(', ')}`,
    });
  };
  const { speech_to_text: recogniser, text_to_speech: speaker, embeddings } = value;
  if (recogniser.provider === 'embedded')
    inCatalogue('recogniser', recogniser.model, 'speech_to_text', 'model');
  if (speaker.provider === 'embedded')
    inCatalogue('voice', speaker.voice, 'text_to_speech', 'voice');
  if (embeddings.provider === 'embedded')
    inCatalogue('embedder', embeddings.model, 'embeddings', 'model');
  check(value.model, 'model');
  for (const [index, name] of value.fallback.entries()) check(name, 'fallback', index);
}

/** A name is one under `models`, a provider for its default, `provider:model`, or the id of a Claude model or of one in the catalogue. */
export function modelNamed(
  name: string,
  models: Record<string, ModelBinding>,
): ModelBinding | undefined {
  if (Object.hasOwn(models, name)) return models[name];
  const embedded = CATALOGUE.some(({ id, kind }) => kind === 'language' && id === name);
  const full = embedded ? `embedded:${name}` : name.startsWith('claude-') ? `claude:${name}` : name;
  const [, provider, model] = /^([^:]+)(?::(.+))?$/.exec(full) ?? [];
  return ModelBinding.safeParse({ provider, model }).data;
}
