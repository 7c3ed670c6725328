import { Plus, X } from 'lucide';
import type { JSX } from 'preact';
import { MAX_SERVER_VALUES } from '../../../../../protocol/form-limits.ts';
import type { ServerForm } from '../../../../../protocol/window/servers.ts';
import { Icon, IconButton } from '../../../common/Icon.tsx';
import { Group } from '../../widgets/Group.tsx';
import { Message } from '../../widgets/Message.tsx';
import { InputRow } from '../../widgets/text-rows.tsx';
import { useStorageNote } from '../forms/parts.tsx';
import type { Form } from '../forms/use-form.ts';

const ONLY_A_KEY = /^(?:\w+ )?\$\{(\w+)\}$/;

const focusSoon = (selector: string): void =>
  void requestAnimationFrame(() =>
    [...document.querySelectorAll<HTMLElement>(selector)].at(-1)?.focus(),
  );

/** Draws a command's variables or an address's headers, and a box for each key that the server needs. */
export function ValueRows({
  form,
  savedKeys,
}: {
  form: Form<ServerForm>;
  savedKeys: string[];
}): JSX.Element {
  const { kind, values, keys, command, url, others } = form.values;
  const noun = kind === 'command' ? 'variable' : 'header';
  const storageNote = useStorageNote('Keys and passwords among them are');
  // The user may have written a reference to a key that the form didn't start with.
  const askedFor = /^keys\.(.+)/.exec(form.faultyField ?? '')?.[1];
  const texts = JSON.stringify([kind === 'command' ? command : url, values, others]);
  const needed = [...new Set([...Object.keys(keys), askedFor ?? []].flat())].filter((key) =>
    texts.includes(key),
  );
  const keyIn = (value: string): string | undefined =>
    needed.find((key) => key === ONLY_A_KEY.exec(value)?.[1]);
  const keyBox = (
    key: string,
  ): ReturnType<Form<ServerForm>['input']> & { placeholder: string } => ({
    value: keys[key] ?? '',
    placeholder: savedKeys.includes(key) ? 'Saved' : 'Enter your key',
    outcome: form.outcomeOf(`keys.${key}`),
    onInput: (text) => {
      form.change({ keys: { ...keys, [key]: text } });
    },
  });
  const add = (): void => {
    form.change({ values: [...values, { name: '', value: '' }] });
    focusSoon('dialog .value-line > input:first-child');
  };
  const removeButton = (at: number, name: string): JSX.Element => (
    <IconButton
      icon={X}
      label={`Remove ${name || `${noun} ${at + 1}`}`}
      onPress={() => {
        form.change({ values: values.toSpliced(at, 1) });
        focusSoon('dialog .group-heading button');
      }}
    />
  );
  const box = (at: number, part: 'name' | 'value', label: string): JSX.Element => (
    <input
      aria-label={`${label} of ${noun} ${at + 1}`}
      aria-invalid={part === 'name' && form.faultyField === `values.${at}`}
      placeholder={label}
      value={values[at]?.[part]}
      onInput={({ currentTarget }) => {
        form.change({
          values: values.map((one, index) =>
            index === at ? { ...one, [part]: currentTarget.value } : one,
          ),
        });
      }}
    />
  );
  return (
    <Group
      title={kind === 'command' ? 'Environment variables' : 'Headers'}
      description={storageNote}
      actions={
        <button type="button" disabled={values.length >= MAX_SERVER_VALUES} onClick={add}>
          <Icon of={Plus} />
          Add a {noun}
        </button>
      }
    >
      {values.map(({ name, value }, at) => {
        const key = keyIn(value);
        return key ? (
          <InputRow title={name || key} kind="password" {...keyBox(key)}>
            {removeButton(at, name)}
          </InputRow>
        ) : (
          <li class="boxed-row">
            <div class="value-line">
              {box(at, 'name', 'Name')}
              {box(at, 'value', 'Value')}
              {removeButton(at, name)}
            </div>
            <Message outcome={form.outcomeOf(`values.${at}`)} />
          </li>
        );
      })}
      {needed
        .filter((key) => !values.some(({ value }) => keyIn(value) === key))
        .map((key) => (
          <InputRow
            key={key}
            title={key}
            description="This key is put where its name stands."
            kind="password"
            {...keyBox(key)}
          />
        ))}
    </Group>
  );
}
