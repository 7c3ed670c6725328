import type { ComponentChildren, JSX } from 'preact';
import { useEffect, useId, useRef } from 'preact/hooks';
import { failureOf, useAction, type Outcome } from '../window-api.ts';
import { useDraft, useSecretDraft } from './drafts.ts';
import { describedBy, Row, type RowText } from './Row.tsx';

export interface InputLook extends RowText {
  kind?: 'text' | 'number' | 'password' | 'lines';
  placeholder?: string;
  /** This stands after the box, as a unit or a button does. */
  children?: ComponentChildren;
}

interface InputRowProps extends InputLook {
  value: string;
  onInput: (value: string) => void;
  /** This is called when the user presses Enter or leaves the box. */
  onDone?: () => void;
  outcome?: Outcome;
}

/** A row with a text box, for a form that keeps the text and applies it later. */
export function InputRow({
  kind = 'text',
  placeholder,
  value,
  onInput,
  onDone,
  outcome,
  children,
  ...text
}: InputRowProps): JSX.Element {
  const id = useId();
  const box = {
    id,
    value,
    placeholder,
    'aria-describedby': describedBy(id),
    'aria-invalid': outcome?.failed,
    onBlur: onDone,
    onInput: ({ currentTarget }: { currentTarget: { value: string } }): void => {
      onInput(currentTarget.value);
    },
  };
  const onKeyDown = ({ key, isComposing }: KeyboardEvent): void => {
    if (key === 'Enter' && !isComposing) onDone?.();
  };
  return kind === 'lines' ? (
    <Row {...text} control={id} outcome={outcome} below={<textarea {...box} />}>
      {children}
    </Row>
  ) : (
    <Row {...text} control={id} outcome={outcome}>
      {kind === 'password' ? (
        <input {...box} type="password" onKeyDown={onKeyDown} />
      ) : (
        <input {...box} class={kind} onKeyDown={onKeyDown} />
      )}
      {children}
    </Row>
  );
}

interface TextRowProps extends InputLook {
  /** Text that hasn't been saved is kept under this name. */
  draftKey: string;
  value: string;
  onSave: (text: string) => Promise<unknown>;
}

/** Saves its text when the user presses Enter, leaves the box or closes the window. Refused text stays, with the reason. */
export function TextRow({ draftKey, value, onSave, ...look }: TextRowProps): JSX.Element {
  const useKept = look.kind === 'password' ? useSecretDraft : useDraft;
  const [kept, setDraft] = useKept<{ text: string; was: string; refusal?: string }>(draftKey);
  // A draft is out of date once the value has changed, as it has when it was saved while the window closed.
  const draft = kept?.was === value ? kept : undefined;
  const latest = useRef({ text: draft?.text, saving: undefined as string | undefined }).current;
  latest.text = draft?.text;
  const { outcome, act } = useAction();
  const save = act(async (text: string) => {
    latest.saving = text;
    try {
      const result = await onSave(text);
      if (latest.text === text) setDraft(undefined);
      return result;
    } catch (error) {
      // Without its reason, the text would look saved when the user comes back to it.
      if (latest.text === text) setDraft({ text, was: value, refusal: failureOf(error).text });
      throw error;
    } finally {
      latest.saving = undefined;
    }
  });
  const wasLeftUnsaved = useRef(draft !== undefined).current;
  const inUse = value === '' || look.kind === 'password' ? '' : ` “${value}” is still in use.`;
  const unsaved =
    draft && wasLeftUnsaved
      ? {
          text: `This isn’t saved. ${draft.refusal ?? 'Press Enter to save it.'}${inUse}`,
          failed: true,
        }
      : undefined;
  const finish = (): void => {
    if (latest.text !== undefined && latest.text !== latest.saving) save(latest.text);
  };
  useEffect(() => {
    if (kept && !draft) setDraft(undefined);
    addEventListener('beforeunload', finish);
    return removeEventListener.bind(window, 'beforeunload', finish);
  });
  return (
    <InputRow
      {...look}
      value={draft?.text ?? value}
      outcome={outcome ?? unsaved}
      onInput={(text) => {
        latest.text = text;
        setDraft({ text, was: value });
      }}
      onDone={finish}
    />
  );
}
