import { Copy, Download, Ellipsis, Pencil, Trash2, type IconNode } from 'lucide';
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { MAX_TITLE } from '../../../../protocol/constants.ts';
import { Icon } from '../../common/Icon.tsx';
import { Dialog } from '../widgets/Dialog.tsx';
import { useDraft } from '../widgets/drafts.ts';
import { ask, type ActionState } from '../window-api.ts';

interface Props {
  id: string;
  title: string;
  act: ActionState['act'];
  onRenamed: () => void;
  onDeleted: () => void;
}

export function ThreadMenu({ id, title, act, onRenamed, onDeleted }: Props): JSX.Element {
  const [dialog, setDialog] = useState<'rename' | 'delete'>();
  const [draft, setDraft] = useDraft<string>(`title ${id}`);
  const close = setDialog.bind(null, undefined);
  const item = (icon: IconNode, label: string, onPress: () => void): JSX.Element => (
    <button
      class="nav-button"
      popovertarget="thread-menu"
      popovertargetaction="hide"
      onClick={onPress}
    >
      <Icon of={icon} />
      {label}
    </button>
  );
  const copy = act(() =>
    ask('copyConversation', { id }).then(() => 'The conversation is on the clipboard.'),
  );
  const save = act(async () => `Saved as ${await ask('exportConversation', { id })}`);
  return (
    <>
      <button class="plain" popovertarget="thread-menu">
        <Icon of={Ellipsis} />
        More
      </button>
      <div id="thread-menu" class="menu" popover="auto">
        {item(Pencil, 'Rename', setDialog.bind(null, 'rename'))}
        {item(Copy, 'Copy all', copy)}
        {item(Download, 'Export', save)}
        {item(Trash2, 'Delete', setDialog.bind(null, 'delete'))}
      </div>
      {dialog === 'rename' && (
        <Dialog
          title="Rename this conversation"
          label="Rename"
          onClose={close}
          onSubmit={async () => {
            await ask('renameConversation', { id, title: draft ?? title });
            setDraft(undefined);
            onRenamed();
          }}
        >
          <input
            aria-label="Title"
            maxLength={MAX_TITLE}
            value={draft ?? title}
            onFocus={({ currentTarget }) => {
              currentTarget.select();
            }}
            onInput={({ currentTarget }) => {
              setDraft(currentTarget.value);
            }}
          />
        </Dialog>
      )}
      {dialog === 'delete' && (
        <Dialog
          title="Delete this conversation?"
          label="Delete"
          isDangerous
          onClose={close}
          onSubmit={async () => {
            await ask('deleteConversation', { id });
            setDraft(undefined);
            onDeleted();
          }}
        >
          <p>
            “<bdi>{title}</bdi>” will be deleted for good. Facts that were saved to memory stay.
          </p>
        </Dialog>
      )}
    </>
  );
}
