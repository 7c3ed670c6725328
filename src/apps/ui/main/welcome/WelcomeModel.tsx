import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { ModelKind, ModelsView } from '../../../../protocol/window/models.ts';
import { MODEL_KINDS } from '../settings/models/model-kinds.ts';
import { ModelFields } from '../settings/models/ModelFields.tsx';
import { useModelForm } from '../settings/models/use-model-form.ts';
import { Message } from '../widgets/Message.tsx';
import { useAction, useDaemon } from '../window-api.ts';

export function WelcomeModel({ onNext }: { onNext: () => void }): JSX.Element {
  const { data, outcome } = useDaemon('models', {});
  return data ? <Choice view={data} onNext={onNext} /> : <Message outcome={outcome} />;
}

function Choice({ view, onNext }: { view: ModelsView; onNext: () => void }): JSX.Element {
  const current = view.models.find(({ name }) => name === view.current);
  const [kind, setKind] = useState(current?.kind ?? 'local');
  const state = useModelForm(view, kind, current?.kind === kind ? current : undefined);
  const { outcome, act } = useAction();
  const next = act(async () => {
    if (await state.save(true)) onNext();
  });
  return (
    <>
      <div role="radiogroup" aria-label="Model" class="stack">
        {(Object.keys(MODEL_KINDS) as ModelKind[]).map((one) => (
          <label class="choice">
            <input
              type="radio"
              name="kind"
              checked={one === kind}
              onChange={setKind.bind(null, one)}
            />
            <span>
              <strong>{MODEL_KINDS[one].title}</strong>
              <br />
              <span class="quiet">{MODEL_KINDS[one].description}</span>
            </span>
          </label>
        ))}
      </div>
      <ModelFields state={state} />
      <Message outcome={outcome} />
      <div class="row end">
        <button class="primary" onClick={next}>
          Next
        </button>
      </div>
    </>
  );
}
