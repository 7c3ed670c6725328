import type { JSX } from 'preact';
import { useRef } from 'preact/hooks';
import { MAX_FIELD_LENGTH } from '../../../../../protocol/form-limits.ts';
import type { FieldValue, FieldView, SkillView } from '../../../../../protocol/window/skills.ts';
import { useOwnName } from '../../assistant-state.ts';
import { PickerRow, SwitchRow } from '../../widgets/choice-rows.tsx';
import { Group } from '../../widgets/Group.tsx';
import { ButtonRow } from '../../widgets/Row.tsx';
import { TextRow } from '../../widgets/text-rows.tsx';
import { ask, useAction } from '../../window-api.ts';
import { useStorageNote } from '../forms/parts.tsx';
import { FoldersRow } from './FoldersRow.tsx';

/** Draws the fields that a skill declares, and its test. Each field applies at once. */
export function SkillForm({
  skill,
  onChanged,
}: {
  skill: SkillView;
  onChanged: () => Promise<void>;
}): JSX.Element {
  const { id, title, fields, test } = skill;
  // Pressing "Test" leaves a box, which saves it, and the test must see that value.
  const saving = useRef<Promise<unknown>>(Promise.resolve());
  const save = async (field: string, value: FieldValue): Promise<void> => {
    if ([value].flat().some((one) => String(one).length > MAX_FIELD_LENGTH))
      throw new Error(`Enter ${MAX_FIELD_LENGTH.toLocaleString('en')} characters at most.`);
    const request = ask('setSkillField', { id, field, value });
    saving.current = request.catch(() => undefined);
    await request;
    await onChanged();
  };
  const storageNote = useStorageNote('Keys are');
  const hasSecret = fields.some(({ kind }) => kind === 'secret');
  return (
    <Group title={title} description={hasSecret ? storageNote : undefined}>
      {fields.map((field) => (
        <Field
          key={field.id}
          draftKey={`skill ${id} ${field.id}`}
          field={field}
          onSave={save.bind(null, field.id)}
        />
      ))}
      {test && (
        <ButtonRow
          title={`Test ${title.toLowerCase()}`}
          description={test}
          label="Test"
          busyLabel="Testing…"
          onPress={() => saving.current.then(() => ask('testSkill', { id }))}
        />
      )}
    </Group>
  );
}

interface FieldProps<View = FieldView> {
  field: View;
  draftKey: string;
  onSave: (value: FieldValue) => Promise<void>;
}

function Field({ field, draftKey, onSave }: FieldProps): JSX.Element {
  const text = { title: field.label, description: field.description };
  switch (field.kind) {
    case 'switch':
      return <SwitchRow {...text} on={field.value} onChange={onSave} />;
    case 'choice':
      return <PickerRow {...text} value={field.value} options={field.options} onChange={onSave} />;
    case 'folders':
      return <FoldersRow {...text} draftKey={draftKey} folders={field.value} onChange={onSave} />;
    case 'secret':
      return <SecretRow field={field} draftKey={draftKey} onSave={onSave} />;
    case 'text':
    case 'number':
    case 'folder':
      return (
        <TextRow
          {...text}
          kind={field.kind === 'number' ? 'number' : 'text'}
          placeholder={field.placeholder}
          draftKey={draftKey}
          value={field.value}
          onSave={onSave}
        />
      );
  }
}

const PLACES = {
  keyring: 'Saved in your keyring',
  file: 'Saved in a private file',
  environment: 'Set outside Jarvis',
};

function SecretRow({
  field,
  draftKey,
  onSave,
}: FieldProps<FieldView & { kind: 'secret' }>): JSX.Element {
  const { label, description, place } = field;
  const withName = useOwnName();
  const { outcome, act } = useAction();
  const remove = act(async (button: HTMLElement) => {
    button.parentElement?.querySelector('input')?.focus();
    await onSave('');
  });
  return (
    <TextRow
      title={label}
      description={outcome?.text ?? description}
      kind="password"
      placeholder={place ? withName(PLACES[place]) : field.placeholder}
      draftKey={draftKey}
      value=""
      // The box is empty whenever nothing is being typed, so that can't mean "remove it".
      onSave={(typed) => (typed.trim() === '' ? Promise.resolve() : onSave(typed))}
    >
      {place && place !== 'environment' && (
        <button
          aria-label={`Remove ${label}`}
          onClick={({ currentTarget }) => {
            remove(currentTarget);
          }}
        >
          Remove
        </button>
      )}
    </TextRow>
  );
}
