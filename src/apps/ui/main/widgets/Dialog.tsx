import type { ComponentChildren, JSX } from 'preact';
import { useId, useLayoutEffect, useRef } from 'preact/hooks';
import { useAction } from '../window-api.ts';
import { Message } from './Message.tsx';
import { RowSearchContext } from './row-search.ts';

interface Props {
  title: string;
  /** The main button has this label, as in "Save" or "Delete". */
  label: string;
  busyLabel?: string;
  /** The action can't be undone, so its button is red and Cancel has the focus. */
  isDangerous?: boolean;
  /** The dialog closes once this resolves, unless it gives false. An error is shown above the buttons. */
  onSubmit: () => Promise<unknown>;
  /** Esc and Cancel call this too, so a form should keep its text in a draft. */
  onClose: () => void;
  /** These buttons stand at the start of the bottom row, as "Test" does. */
  actions?: ComponentChildren;
  children: ComponentChildren;
}

/** A form or a question, in front of the page. It is open for as long as it is drawn. */
export function Dialog({
  title,
  label,
  busyLabel,
  isDangerous,
  onSubmit,
  onClose,
  actions,
  children,
}: Props): JSX.Element {
  const [dialog, id] = [useRef<HTMLDialogElement>(null), useId()];
  const { outcome, busy, act } = useAction();
  useLayoutEffect(() => {
    const element = dialog.current;
    element?.showModal();
    element
      ?.querySelector<HTMLElement>(isDangerous ? '.cancel' : 'input, select, textarea')
      ?.focus();
    // Closing it gives the focus back to the button that opened it.
    return () => element?.close();
  }, []);
  const submit = act(async () => {
    if ((await onSubmit()) !== false) onClose();
  });
  return (
    <dialog
      ref={dialog}
      class={isDangerous ? 'sheet question' : 'sheet'}
      aria-labelledby={id}
      onCancel={onClose}
    >
      <form
        noValidate
        onSubmit={(event) => {
          event.preventDefault();
          if (!busy) submit();
        }}
      >
        <h2 id={id}>{title}</h2>
        <RowSearchContext value={{ words: [], around: '' }}>
          <div class="sheet-body">{children}</div>
        </RowSearchContext>
        <Message outcome={busy ? undefined : outcome} />
        <div class="sheet-buttons">
          {actions}
          <button type="button" class="cancel" onClick={onClose}>
            Cancel
          </button>
          <button class={isDangerous ? 'danger' : 'primary'} aria-disabled={busy}>
            {busy ? (busyLabel ?? label) : label}
          </button>
        </div>
      </form>
    </dialog>
  );
}
