import { z } from 'zod';
import { MAX_ADDRESS_LENGTH, MAX_KEY_LENGTH, MAX_MODEL_NAME_LENGTH } from '../model-forms.ts';
import { ById, ByName, Nothing } from './inputs.ts';
import type { KeyPlace } from './settings.ts';

export type ModelKind = 'claude' | 'service' | 'server' | 'local';

/** An empty text stands for the usual address, the automatic choice of model, or the key that is already stored. */
export const ModelForm = z.object({
  /** Names the model that is being edited. */
  name: z.string().max(MAX_MODEL_NAME_LENGTH).optional(),
  provider: z.string().max(50),
  url: z.string().max(MAX_ADDRESS_LENGTH),
  model: z.string().max(MAX_MODEL_NAME_LENGTH),
  key: z.string().max(MAX_KEY_LENGTH),
});
export type ModelForm = z.infer<typeof ModelForm>;

export interface KeyView {
  /** This is the key's variable, which the user isn't shown. */
  name: string;
  title: string;
  place: KeyPlace | 'environment' | undefined;
}

export interface ProviderView {
  name: string;
  label: string;
  kind: ModelKind;
  /** A server usually has this address. */
  address?: string;
  /** Only Claude and the hosted services have this. Keys are made on the site. */
  key?: KeyView & { site: string };
}

export interface ModelView {
  name: string;
  kind: ModelKind;
  title: string;
  description: string;
  isLocal: boolean;
  /** One that Jarvis finds by itself, as it does those of a running Ollama, can't be removed. */
  isRemovable: boolean;
  /** This is the id of a local model's download. */
  download?: string;
  form: ModelForm;
  key?: KeyView;
}

export interface ModelsView {
  models: ModelView[];
  current: string;
  fallback: string[];
  providers: ProviderView[];
  /** Holds the keys that the models use, and the stored keys of services. */
  keys: KeyView[];
  hasKeyring: boolean;
}

export interface DownloadView {
  id: string;
  kind: 'language' | 'recogniser' | 'voice' | 'embedder';
  /** The download's `progress` events have this as their label. */
  title: string;
  bytes: number;
  state: 'available' | 'downloading' | 'installed' | 'damaged';
  /** This many bytes have arrived. Once all have, the model is being prepared. */
  done: number;
  /** With none, it knows about a hundred. */
  languages?: readonly string[];
  /** Jarvis picks it when the user chooses none of its kind. */
  isAutomatic: boolean;
  /** This computer has too little memory for it. */
  isTooLarge: boolean;
  isRemovable: boolean;
  /** Says what it is in use for, and what to change before it can be removed. */
  use?: string;
}

export const modelMethods = {
  models: { input: Nothing, output: z.custom<ModelsView>() },
  /** Connects as the form says, and gives the models to choose from. It saves nothing and costs no tokens. */
  testModel: { input: ModelForm, output: z.custom<{ id: string; title: string }[]>() },
  /** Gives the model's name. A model that is already in the list isn't added twice. */
  saveModel: { input: z.object({ form: ModelForm, use: z.boolean() }), output: z.string() },
  useModel: { input: ByName, output: z.void() },
  removeModel: { input: ByName, output: z.void() },
  /** Downloads the small speech models, and then fetches or checks the model in use. */
  fetchModels: { input: Nothing, output: z.void() },
  downloads: { input: Nothing, output: z.custom<DownloadView[]>() },
  /** Gives true once the model is installed, and false if it was cancelled. It goes on when the window closes. */
  download: { input: ById, output: z.boolean() },
  cancelDownload: { input: ById, output: z.void() },
  removeDownload: { input: ById, output: z.void() },
};
