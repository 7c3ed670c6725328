// These rows apply a choice at once. If it is refused they say why, and show the working value again.
import type { JSX } from 'preact';
import { useId, useState } from 'preact/hooks';
import { useAction, type Outcome } from '../window-api.ts';
import { describedBy, Row, type RowText } from './Row.tsx';

type OnChange<T> = (value: T) => Promise<unknown> | undefined;

/** Shows the chosen value until the daemon has refused it, or has sent a new one. */
function useChoice<T>(
  value: T,
  onChange: OnChange<T>,
): [T, (next: T) => void, Outcome | undefined] {
  const [chosen, setChosen] = useState<{ next: T; was: T }>();
  const { outcome, act } = useAction();
  if (chosen && chosen.was !== value) setChosen(undefined);
  const choose = act(async (next: T) => {
    setChosen({ next, was: value });
    try {
      return await onChange(next);
    } catch (error) {
      setChosen(undefined);
      throw error;
    }
  });
  return [chosen?.was === value ? chosen.next : value, choose, outcome];
}

interface SwitchProps {
  on: boolean;
  onChange: (on: boolean) => void;
  /** A switch has either the id that its row's title points to, or a label of its own. */
  id?: string;
  label?: string;
}

export function Switch({ on, onChange, id, label }: SwitchProps): JSX.Element {
  return (
    <input
      type="checkbox"
      role="switch"
      id={id}
      aria-label={label}
      aria-describedby={id && describedBy(id)}
      checked={on}
      onChange={({ currentTarget }) => {
        onChange(currentTarget.checked);
      }}
    />
  );
}

export function SwitchRow({
  on,
  onChange,
  ...text
}: RowText & { on: boolean; onChange: OnChange<boolean> }): JSX.Element {
  const id = useId();
  const [shown, choose, outcome] = useChoice(on, onChange);
  return (
    <Row {...text} control={id} outcome={outcome}>
      <Switch id={id} on={shown} onChange={choose} />
    </Row>
  );
}

export interface Option {
  value: string;
  label: string;
}

export interface PickerRowProps extends RowText {
  value: string;
  options: readonly Option[];
  onChange: OnChange<string>;
}

export function PickerRow({ value, options, onChange, ...text }: PickerRowProps): JSX.Element {
  const id = useId();
  const [shown, choose, outcome] = useChoice(value, onChange);
  // The settings file may hold a value that the list doesn't offer.
  const isOffered = options.some((option) => option.value === value);
  const all = isOffered ? options : [{ value, label: value }, ...options];
  const keywords = [text.keywords, ...options.map(({ label }) => label)].join(' ');
  return (
    <Row {...text} keywords={keywords} control={id} outcome={outcome}>
      <select
        id={id}
        aria-describedby={describedBy(id)}
        value={shown}
        onChange={({ currentTarget }) => {
          choose(currentTarget.value);
        }}
      >
        {all.map((option) => (
          <option value={option.value}>{option.label}</option>
        ))}
      </select>
    </Row>
  );
}
