import type { JSX } from 'preact';

interface Props<T> {
  label: string;
  /** `name` is the whole of a label that is shortened. */
  options: { value: T; label: string; name?: string }[];
  chosen: T[];
  onChange: (chosen: T[]) => void;
}

/** A row of buttons, of which any number can be on. */
export function Toggles<T>({ label, options, chosen, onChange }: Props<T>): JSX.Element {
  return (
    <div class="routine-toggles" role="group" aria-label={label}>
      {options.map(({ value, label: shown, name }) => {
        const isOn = chosen.includes(value);
        return (
          <button
            type="button"
            title={name}
            aria-pressed={isOn}
            onClick={() => {
              onChange(isOn ? chosen.filter((other) => other !== value) : [...chosen, value]);
            }}
          >
            {shown}
          </button>
        );
      })}
    </div>
  );
}
