import type { ComponentChildren, JSX } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import type { PresetView, SettingsView } from '../../../../protocol/window/settings.ts';
import { ask, useDaemon } from '../window-api.ts';
import { StatusMessage } from '../parts.tsx';
import { keyStorageNote } from '../settings/General.tsx';

const CHOICES = {
  embedded: [
    'On this computer',
    'Your requests are answered here, and sent nowhere. It needs a download of up to 5 GB, and is the least capable.',
  ],
  claude: [
    'Claude',
    'Your words as text, your notes, and what Jarvis reads for you go to Anthropic. It needs an API key.',
  ],
  service: [
    'Another service',
    'The same goes to the one that you choose: OpenAI, Gemini, Mistral, Groq or OpenRouter. It needs an API key.',
  ],
  server: [
    'My own server',
    'The same goes to the address that you give: Ollama, LM Studio, llama.cpp, vLLM or the like.',
  ],
} as const;
type Choice = keyof typeof CHOICES;

const CLAUDE = {
  name: 'claude',
  label: 'Claude',
  key: { name: 'ANTHROPIC_API_KEY', site: 'console.anthropic.com' },
};
const ANY_SERVER = { name: 'openai', label: 'Another, with the OpenAI API' };
const SERVER_KEY = 'SERVER_API_KEY';

function given(form: FormData, name: string): string | undefined {
  return (form.get(name) as string | null)?.trim() || undefined;
}

async function chooseService({ name, key }: PresetView, form: FormData): Promise<void> {
  const value = given(form, 'key');
  if (key && value) await ask('setKey', { name: key.name, value });
  await ask('setSetting', { path: ['model'], value: name });
}

async function chooseServer({ values }: SettingsView, form: FormData): Promise<void> {
  const [provider, url, key] = ['provider', 'url', 'key'].map((name) => given(form, name));
  // With no address, this kind would mean OpenAI itself.
  if (provider === ANY_SERVER.name && !url) throw new Error("Enter your server's address.");
  const isSame =
    provider === values['models.server.provider'] && url === values['models.server.url'];
  const save = (keyVariable: unknown): Promise<unknown> => {
    const server = { provider, url, model: given(form, 'model'), key_env: keyVariable };
    const value = JSON.parse(JSON.stringify(server)) as Record<string, string>;
    return ask('setSetting', { path: ['models', 'server'], value });
  };
  // In this order, one server's key is never paired with another's address.
  await save(isSame ? values['models.server.key_env'] : undefined);
  if (key) {
    await ask('setKey', { name: SERVER_KEY, value: key });
    await save(SERVER_KEY);
  }
  await ask('setSetting', { path: ['model'], value: 'server' });
}

export function WelcomeModel({ onNext }: { onNext: () => void }): JSX.Element {
  const { data, outcome, busy, act } = useDaemon('settings', {});
  const [picked, pick] = useState<Choice>();
  const [pickedService, pickService] = useState<string>();
  const buttons = useRef<HTMLDivElement>(null);
  // The form fills the window, so a message would appear below its edge.
  useEffect(() => {
    if (outcome?.failed) buttons.current?.scrollIntoView({ block: 'nearest' });
  }, [outcome]);
  if (!data) return <StatusMessage outcome={outcome} />;
  const { values, presets } = data;
  const services = presets.filter(({ key }) => key);
  const named = services.find(({ name }) => name === (pickedService ?? values.model));
  const choice =
    picked ??
    (Object.keys(CHOICES) as Choice[]).find((one) => one === values.model) ??
    (named ? 'service' : 'embedded');
  const service = { claude: CLAUDE, service: named ?? services[0] }[choice as string];
  const hasKey = data.keys.some(({ name, place }) => name === service?.key?.name && place);
  const saved = (key: string): string => String(values[`models.server.${key}`] ?? '');
  const submit = act(async (form: HTMLFormElement) => {
    if (service) await chooseService(service, new FormData(form));
    else if (choice === 'server') await chooseServer(data, new FormData(form));
    else await ask('setSetting', { path: ['model'], value: choice });
    onNext();
  });
  const field = (label: string, input: ComponentChildren): JSX.Element => (
    <label class="field">
      {label}
      {input}
    </label>
  );
  return (
    <form
      onSubmit={(event) => {
        event.preventDefault();
        submit(event.currentTarget);
      }}
    >
      <p>
        Jarvis hears and speaks on this computer, so your voice stays here. Choose what does the
        thinking.
      </p>
      <div role="radiogroup" aria-label="Model" class="stack">
        {(Object.entries(CHOICES) as [Choice, readonly string[]][]).map(
          ([value, [title, detail]]) => (
            <label class="choice">
              <input
                type="radio"
                name="choice"
                checked={choice === value}
                onChange={pick.bind(null, value)}
              />
              <span>
                <strong>{title}</strong>
                <br />
                <span class="quiet">{detail}</span>
              </span>
            </label>
          ),
        )}
      </div>
      {choice === 'service' &&
        field(
          'Service',
          <select
            value={service?.name}
            onChange={({ currentTarget }) => {
              pickService(currentTarget.value);
            }}
          >
            {services.map(({ name, label }) => (
              <option value={name}>{label}</option>
            ))}
          </select>,
        )}
      {service?.key &&
        field(
          'API key',
          // Each service gets a new box, so that a key typed for one is never saved for another.
          <input
            key={service.name}
            name="key"
            type="password"
            required={!hasKey}
            placeholder={hasKey ? 'Already set' : `From ${service.key.site}`}
          />,
        )}
      {choice === 'server' && (
        <>
          {field(
            'Kind',
            <select name="provider">
              {[...presets.filter(({ key }) => !key), ANY_SERVER].map(({ name, label }) => (
                <option value={name} selected={name === saved('provider')}>
                  {label}
                </option>
              ))}
            </select>,
          )}
          {field(
            'Address',
            <input
              name="url"
              type="url"
              defaultValue={saved('url')}
              placeholder="Its usual one, if empty"
            />,
          )}
          {field(
            'Model name',
            <input name="model" defaultValue={saved('model')} placeholder="Its first, if empty" />,
          )}
          {field('API key, if it has one', <input name="key" type="password" />)}
        </>
      )}
      {choice !== 'embedded' && <p class="quiet">{keyStorageNote(data)}</p>}
      <StatusMessage outcome={outcome} />
      <div class="row end" ref={buttons}>
        <button class="primary" disabled={busy}>
          Next
        </button>
      </div>
    </form>
  );
}
