import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { ModelKind, ModelsView, ModelView } from '../../../../../protocol/window/models.ts';
import { SwitchRow } from '../../widgets/choice-rows.tsx';
import { Dialog } from '../../widgets/Dialog.tsx';
import { Group } from '../../widgets/Group.tsx';
import { ask } from '../../window-api.ts';
import { MODEL_KINDS } from './model-kinds.ts';
import { ModelFields } from './ModelFields.tsx';
import { useModelForm } from './use-model-form.ts';

interface Props {
  title: string;
  kind: ModelKind;
  edited?: ModelView;
  view: ModelsView;
  reload: () => Promise<void>;
  onSaved: (name: string) => Promise<void>;
  onClose: () => void;
}

/** Adds a model of this kind, or changes or removes the `edited` one. */
export function ModelDialog({
  title,
  kind,
  edited,
  view,
  reload,
  onSaved,
  onClose,
}: Props): JSX.Element {
  const state = useModelForm(view, kind, edited);
  const [use, setUse] = useState(!edited);
  const [isRemoving, setRemoving] = useState(false);
  const save = async (): Promise<boolean> => {
    const name = await state.save(use);
    if (!name) return false;
    await Promise.all([reload(), onSaved(name)]);
    return true;
  };
  if (edited && isRemoving)
    return (
      <Dialog
        key="remove"
        title={`Remove ${edited.title}?`}
        label="Remove"
        isDangerous
        onSubmit={() => ask('removeModel', { name: edited.name }).then(reload)}
        onClose={onClose}
      >
        <p>
          {edited.key?.place ? 'Its key is deleted too, unless another model uses it. ' : ''}
          Your conversations stay.
        </p>
      </Dialog>
    );
  const isInUse = edited?.name === view.current;
  return (
    <Dialog
      title={title}
      label={edited ? 'Save' : 'Add'}
      busyLabel="Saving…"
      onSubmit={save}
      onClose={onClose}
      actions={
        edited?.isRemovable &&
        !isInUse && (
          <button type="button" class="danger" onClick={setRemoving.bind(null, true)}>
            Remove
          </button>
        )
      }
    >
      <p class="quiet">
        {MODEL_KINDS[kind].description}
        {isInUse && edited.isRemovable && ' To remove this model, use another one first.'}
      </p>
      <ModelFields state={state} />
      {!edited && (
        <Group>
          <SwitchRow
            title="Use it from now on"
            on={use}
            onChange={(on) => {
              setUse(on);
              return undefined;
            }}
          />
        </Group>
      )}
    </Dialog>
  );
}
