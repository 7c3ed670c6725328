import { AudioLines } from 'lucide';
import type { JSX } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import type { ModelKind, ModelsView } from '../../../../protocol/window/models.ts';
import { Icon } from '../../common/Icon.tsx';
import { MODEL_KINDS } from '../settings/models/model-kinds.ts';
import { ModelFields } from '../settings/models/ModelFields.tsx';
import { useModelForm } from '../settings/models/use-model-form.ts';
import { useDraft } from '../widgets/drafts.ts';
import { Message } from '../widgets/Message.tsx';
import { useAction, useDaemon } from '../window-api.ts';
import { Step, useProgress } from './Step.tsx';

const HEADING = {
  icon: AudioLines,
  title: 'Welcome to Jarvis',
  lead: 'Jarvis hears and speaks on this computer, so your voice stays here. Choose what does the thinking. You can change it later.',
};

const CHOICES: [ModelKind, string][] = [
  ['local', 'Private and free, but the least capable. It needs a download.'],
  ['claude', 'It needs a key from Anthropic.'],
  ['service', 'OpenAI, Gemini, Mistral, Groq or OpenRouter. It needs a key.'],
  ['server', 'Ollama, LM Studio, llama.cpp, vLLM or the like.'],
];

const WHAT_IS_SENT = 'Your words as text, your notes and what Jarvis reads for you go to';
const PRIVACY: Record<ModelKind, string> = {
  local: 'Your requests are answered here, and sent nowhere.',
  claude: `${WHAT_IS_SENT} Anthropic.`,
  service: `${WHAT_IS_SENT} the service that you choose.`,
  server: `${WHAT_IS_SENT} the address that you give.`,
};

interface Props {
  onChosen: () => void;
}

export function ModelStep({ onChosen }: Props): JSX.Element {
  const { data, outcome } = useDaemon('models', {});
  const { next } = useProgress();
  if (data) return <Choice view={data} onChosen={onChosen} />;
  return (
    <Step {...HEADING} buttons={outcome && <button onClick={next}>Skip</button>}>
      <Message outcome={outcome} />
    </Step>
  );
}

function Choice({ view, onChosen }: Props & { view: ModelsView }): JSX.Element {
  const { next } = useProgress();
  const current = view.models.find(({ name }) => name === view.current);
  const [picked, pick] = useDraft<ModelKind>('welcome model');
  const kind = picked ?? current?.kind ?? 'local';
  const state = useModelForm(view, kind, current?.kind === kind ? current : undefined);
  const { outcome, busy, act } = useAction();
  const form = JSON.stringify(state.form);
  const [triedForm, setTriedForm] = useState<string>();
  const choose = act(async (testsFirst: boolean) => {
    setTriedForm(form);
    if (testsFirst && kind !== 'local' && !(await state.test())) return;
    if (!(await state.save(true))) return;
    pick(undefined);
    onChosen();
    next();
  });
  const failure = !busy && triedForm === form ? outcome : undefined;
  const message = useRef<HTMLDivElement>(null);
  // The form can fill the window, so the message would appear below its edge.
  useEffect(() => {
    if (failure) message.current?.scrollIntoView({ block: 'nearest' });
  }, [failure]);
  const buttons = (
    <button class="primary" form="first-model" aria-disabled={busy}>
      {busy ? 'Checking…' : 'Next'}
    </button>
  );
  return (
    <Step {...HEADING} buttons={buttons}>
      <form
        id="first-model"
        class="welcome-form"
        noValidate
        onSubmit={(event) => {
          event.preventDefault();
          if (!busy) choose(true);
        }}
      >
        <div class="welcome-choices" role="radiogroup" aria-label="What does the thinking">
          {CHOICES.map(([one, detail]) => (
            <label>
              <Icon of={MODEL_KINDS[one].icon} />
              <span class="grow">
                <strong>{MODEL_KINDS[one].title}</strong> <span class="quiet">{detail}</span>
              </span>
              <input
                type="radio"
                name="kind"
                checked={one === kind}
                onChange={pick.bind(null, one)}
              />
            </label>
          ))}
        </div>
        <p class="quiet">{PRIVACY[kind]}</p>
        <ModelFields key={kind} state={state} />
        <div class="welcome-failure" ref={message}>
          <Message outcome={failure} />
          {/* The server may only be switched off for now. */}
          {failure && kind !== 'local' && (
            <button type="button" onClick={choose.bind(null, false)}>
              Use it anyway
            </button>
          )}
        </div>
      </form>
    </Step>
  );
}
