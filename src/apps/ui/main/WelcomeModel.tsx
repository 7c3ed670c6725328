import type { ComponentChildren, JSX } from 'preact';
import { useState } from 'preact/hooks';
import { ask, useDaemon } from './window-api.ts';
import { StatusMessage } from './parts.tsx';
import { keyStorageNote } from './Settings.tsx';

const CHOICES = {
  embedded: [
    'On this computer',
    'Your requests are answered here, and sent nowhere. It needs a download of up to 5 GB, and is the least capable.',
  ],
  claude: [
    'Claude',
    'Your words as text, your notes, and what Jarvis reads for you go to Anthropic. It needs an API key.',
  ],
  server: [
    'My own server',
    'The same goes to the address that you give: Ollama, llama.cpp, vLLM or the like.',
  ],
} as const;
type Choice = keyof typeof CHOICES;

const SERVERS = {
  ollama: 'Ollama',
  'llama.cpp': 'llama.cpp',
  vllm: 'vLLM',
  qvac: 'QVAC',
  openai: 'Another, with the OpenAI API',
};

async function choose(choice: Choice, form: FormData): Promise<void> {
  const given = (name: string): string | undefined =>
    (form.get(name) as string | null)?.trim() || undefined;
  const key = given('key');
  const name = choice === 'claude' ? 'ANTHROPIC_API_KEY' : 'SERVER_API_KEY';
  if (key) await ask('setKey', { name, value: key });
  if (choice === 'server') {
    const server = {
      provider: given('provider'),
      url: given('url'),
      model: given('model'),
      key_env: key && name,
    };
    await ask('setSetting', {
      path: ['models', 'server'],
      value: JSON.parse(JSON.stringify(server)) as Record<string, string>,
    });
  }
  await ask('setSetting', { path: ['model'], value: choice });
}

export function WelcomeModel({ onNext }: { onNext: () => void }): JSX.Element {
  const { data, outcome, busy, act } = useDaemon('settings', {});
  const [picked, pick] = useState<Choice>();
  if (!data) return <StatusMessage outcome={outcome} />;
  const choice =
    picked ??
    (Object.keys(CHOICES) as Choice[]).find((one) => one === data.values.model) ??
    'embedded';
  const hasKey = data.keys.some(({ name, place }) => name === 'ANTHROPIC_API_KEY' && place);
  const submit = act((form: HTMLFormElement) => choose(choice, new FormData(form)).then(onNext));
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
      {choice === 'claude' &&
        field(
          'API key',
          <input
            name="key"
            type="password"
            required={!hasKey}
            placeholder={hasKey ? 'Already set' : 'From console.anthropic.com'}
          />,
        )}
      {choice === 'server' && (
        <>
          {field(
            'Kind',
            <select name="provider">
              {Object.entries(SERVERS).map(([value, label]) => (
                <option value={value}>{label}</option>
              ))}
            </select>,
          )}
          {field('Address', <input name="url" type="url" placeholder="Its usual one, if empty" />)}
          {field('Model name', <input name="model" placeholder="Its first, if empty" />)}
          {field('API key, if it has one', <input name="key" type="password" />)}
        </>
      )}
      {choice !== 'embedded' && <p class="quiet">{keyStorageNote(data)}</p>}
      <StatusMessage outcome={outcome} />
      <div class="row end">
        <button class="primary" disabled={busy}>
          Next
        </button>
      </div>
    </form>
  );
}
