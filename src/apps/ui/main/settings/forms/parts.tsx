// The pages for calendars, mail, skills and MCP servers share these.
import { ChevronDown, ChevronUp, Pencil, Trash2 } from 'lucide';
import type { ComponentChildren, JSX } from 'preact';
import { Icon, IconButton } from '../../../common/Icon.tsx';
import { Dialog } from '../../widgets/Dialog.tsx';
import { useSettings } from '../setting-rows.tsx';

/** Gives a sentence on where secrets go. `what` starts it, as "The password is" does. */
export function useStorageNote(what: string): string {
  return useSettings().view.hasKeyring
    ? `${what} kept in your keyring.`
    : `${what} kept in a file that only you can read, since no keyring is running.`;
}

interface ItemProps {
  name: string;
  onEdit: (() => void) | undefined;
  onRemove: () => void;
}

export function ItemButtons({ name, onEdit, onRemove }: ItemProps): JSX.Element {
  return (
    <>
      {onEdit && <IconButton icon={Pencil} label={`Edit ${name}`} onPress={onEdit} />}
      <IconButton icon={Trash2} label={`Remove ${name}`} onPress={onRemove} />
    </>
  );
}

interface RemoveProps {
  name: string;
  onRemove: () => Promise<unknown>;
  onClose: () => void;
  /** Says what goes and what stays. */
  children: ComponentChildren;
}

export function RemoveDialog({ name, onRemove, onClose, children }: RemoveProps): JSX.Element {
  return (
    <Dialog
      title={`Remove ${name}?`}
      label="Remove"
      busyLabel="Removing…"
      isDangerous
      onSubmit={onRemove}
      onClose={onClose}
    >
      <p>{children}</p>
    </Dialog>
  );
}

interface ExpanderProps {
  text: string;
  /** It tells one such button from another, and must hold the text. */
  label?: string;
  isOpen: boolean;
  onChange: (isOpen: boolean) => void;
}

export function Expander({ text, label, isOpen, onChange }: ExpanderProps): JSX.Element {
  return (
    <button
      type="button"
      class="plain"
      aria-label={label}
      aria-expanded={isOpen}
      onClick={onChange.bind(null, !isOpen)}
    >
      {text}
      <Icon of={isOpen ? ChevronUp : ChevronDown} />
    </button>
  );
}
