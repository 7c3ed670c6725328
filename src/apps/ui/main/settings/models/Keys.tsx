import { KeyRound, Trash2 } from 'lucide';
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { MAX_KEY_LENGTH } from '../../../../../protocol/model-forms.ts';
import type { KeyView, ModelsView } from '../../../../../protocol/window/models.ts';
import { IconButton } from '../../../common/Icon.tsx';
import { Dialog } from '../../widgets/Dialog.tsx';
import { useSecretDraft } from '../../widgets/drafts.ts';
import { Group } from '../../widgets/Group.tsx';
import { Row } from '../../widgets/Row.tsx';
import { InputRow } from '../../widgets/text-rows.tsx';
import { ask, type Outcome } from '../../window-api.ts';
import { keyStorageNote } from './model-kinds.ts';

interface Props {
  view: ModelsView;
  reload: () => Promise<void>;
}

const PLACES = {
  keyring: 'Saved in your keyring',
  file: 'Saved in a private file',
  environment: 'Set outside this app',
};

export function Keys({ view, reload }: Props): JSX.Element {
  const [changed, setChanged] = useState<KeyView>();
  const [deleted, setDeleted] = useState<KeyView>();
  const save = ({ name }: KeyView, value: string): Promise<void> =>
    ask('setKey', { name, value }).then(reload);
  return (
    <>
      {view.keys.length > 0 && (
        <Group title="Keys" description={keyStorageNote(view)}>
          {view.keys.map((key) => (
            <Row
              key={key.name}
              icon={KeyRound}
              title={key.title}
              description={key.place ? PLACES[key.place] : 'Not set'}
              keywords="API password"
            >
              {key.place !== 'environment' && (
                <button aria-label={`Change ${key.title}`} onClick={setChanged.bind(null, key)}>
                  Change
                </button>
              )}
              {key.place && key.place !== 'environment' && (
                <IconButton
                  icon={Trash2}
                  label={`Delete ${key.title}`}
                  onPress={setDeleted.bind(null, key)}
                />
              )}
            </Row>
          ))}
        </Group>
      )}
      {changed && (
        <KeyDialog
          of={changed}
          onSave={save.bind(null, changed)}
          onClose={setChanged.bind(null, undefined)}
        />
      )}
      {deleted && (
        <Dialog
          title="Delete this key?"
          label="Delete"
          isDangerous
          onSubmit={save.bind(null, deleted, '')}
          onClose={setDeleted.bind(null, undefined)}
        >
          <p>Whatever uses “{deleted.title}” stops working until you enter a new one.</p>
        </Dialog>
      )}
    </>
  );
}

interface DialogProps {
  of: KeyView;
  onSave: (value: string) => Promise<void>;
  onClose: () => void;
}

function KeyDialog({ of, onSave, onClose }: DialogProps): JSX.Element {
  const [value = '', setValue] = useSecretDraft<string>(`key ${of.name}`);
  const [fault, setFault] = useState<Outcome>();
  const save = async (): Promise<boolean> => {
    if (!/^[!-~]+$/.test(value.trim()) || value.length > MAX_KEY_LENGTH) {
      setFault({
        text: `Paste the whole key, with no spaces and ${MAX_KEY_LENGTH} characters at most.`,
        failed: true,
      });
      return false;
    }
    await onSave(value);
    setValue(undefined);
    return true;
  };
  return (
    <Dialog title={of.title} label="Save" onSubmit={save} onClose={onClose}>
      <Group>
        <InputRow
          kind="password"
          title="New key"
          value={value}
          outcome={fault}
          onInput={setValue}
        />
      </Group>
    </Dialog>
  );
}
