import { useState } from 'preact/hooks';
import {
  addressIn,
  MAX_ADDRESS_LENGTH,
  MAX_KEY_LENGTH,
  MAX_MODEL_NAME_LENGTH,
  OTHER_SERVER,
} from '../../../../../protocol/model-forms.ts';
import type { WindowOutput } from '../../../../../protocol/window-api.ts';
import type {
  KeyView,
  ModelForm,
  ModelKind,
  ModelsView,
  ModelView,
  ProviderView,
} from '../../../../../protocol/window/models.ts';
import { useSecretDraft } from '../../widgets/drafts.ts';
import { ask } from '../../window-api.ts';

type Faults = Partial<Record<'url' | 'model' | 'key', string>>;

export interface ModelFormState {
  kind: ModelKind;
  view: ModelsView;
  form: ModelForm;
  /** These are the providers of this kind. */
  providers: ProviderView[];
  provider: ProviderView | undefined;
  /** This key is used if the user types none. */
  storedKey: KeyView | undefined;
  faults: Faults;
  /** The last test found these models. There are none until one has passed. */
  offered: WindowOutput<'testModel'> | undefined;
  change: (part: Partial<ModelForm>) => void;
  /** Gives false if a field is wrong, which the field then says. It rejects if the connection fails. */
  test: () => Promise<WindowOutput<'testModel'> | false>;
  /** Gives the model's name, or false if a field is wrong. With `use`, the model answers from now on. */
  save: (use: boolean) => Promise<string | false>;
}

/** Holds the form for a new model of this kind, or for the `edited` one. What is typed is kept until it has been saved. */
export function useModelForm(
  view: ModelsView,
  kind: ModelKind,
  edited?: ModelView,
): ModelFormState {
  const draftKey = edited ? `model ${edited.name}` : `new model ${kind}`;
  const [draft, setDraft] = useSecretDraft<ModelForm>(draftKey);
  const [checked, setChecked] = useState<string>();
  const [tested, setTested] = useState<{ of: string; models: WindowOutput<'testModel'> }>();
  const providers = view.providers.filter((provider) => provider.kind === kind);
  const blank = { provider: providers[0]?.name ?? '', url: '', model: '', key: '' };
  const form = draft ?? edited?.form ?? blank;
  const provider = providers.find(({ name }) => name === form.provider);
  const isSamePlace = edited?.form.provider === form.provider && edited.form.url === form.url;
  const key = isSamePlace ? edited.key : provider?.key;
  const storedKey = key?.place ? key : undefined;
  const faults = faultsOf(form, storedKey ? undefined : provider?.key?.title);
  const connection = JSON.stringify([form.provider, form.url, form.key]);
  const isValid = (): boolean => {
    setChecked(draftKey);
    if (Object.keys(faults).length === 0) return true;
    requestAnimationFrame(() =>
      document.querySelector<HTMLElement>('.model-form [aria-invalid="true"]')?.focus(),
    );
    return false;
  };
  return {
    kind,
    view,
    form,
    providers,
    provider,
    storedKey,
    faults: checked === draftKey ? faults : {},
    offered: tested?.of === connection ? tested.models : undefined,
    change(part) {
      setDraft({ ...form, ...part });
    },
    async test() {
      if (!isValid()) return false;
      const models = await ask('testModel', form);
      setTested({ of: connection, models });
      return models;
    },
    async save(use) {
      if (!isValid()) return false;
      const name = await ask('saveModel', { form, use });
      setDraft(undefined);
      setChecked(undefined);
      return name;
    },
  };
}

function faultsOf(
  { provider, url, model, key }: ModelForm,
  missingKey: string | undefined,
): Faults {
  const faults: Faults = {};
  if (url.length > MAX_ADDRESS_LENGTH)
    faults.url = `An address may have ${MAX_ADDRESS_LENGTH} characters at most.`;
  else if ((url.trim() !== '' || provider === OTHER_SERVER) && !addressIn(url))
    faults.url = "Enter the server's address, such as http://192.168.1.20:8080.";
  if (model.length > MAX_MODEL_NAME_LENGTH)
    faults.model = `A model's name may have ${MAX_MODEL_NAME_LENGTH} characters at most.`;
  if (key.length > MAX_KEY_LENGTH)
    faults.key = `A key may have ${MAX_KEY_LENGTH} characters at most.`;
  else if (/[^!-~]/.test(key.trim()))
    faults.key = 'This has a character that no key has. Copy it again.';
  else if (missingKey && key.trim() === '') faults.key = `Enter your ${missingKey}.`;
  return faults;
}
