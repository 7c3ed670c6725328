import type { ComponentChildren, JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { Outcome } from './window-api.ts';

export function StatusMessage({ outcome }: { outcome: Outcome | undefined }): JSX.Element {
  return (
    <div role="status" class="said">
      {outcome && <p class={outcome.failed ? 'notice problem' : 'notice'}>{outcome.text}</p>}
    </div>
  );
}

export function Problems({ problems = [] }: { problems: string[] | undefined }): JSX.Element {
  return (
    <>
      {problems.map((text) => (
        <p class="notice problem">{text}</p>
      ))}
    </>
  );
}

interface ListProps<T> {
  /** It is undefined while the items load. */
  items: T[] | undefined;
  empty: string;
  children: (item: T) => ComponentChildren;
}

export function List<T>({ items, empty, children }: ListProps<T>): JSX.Element | null {
  if (!items) return null;
  return items.length === 0 ? (
    <p class="empty">{empty}</p>
  ) : (
    <ul class="list">
      {items.map((item) => (
        <li>{children(item)}</li>
      ))}
    </ul>
  );
}

export function Entry({ title, detail }: { title: string; detail: string }): JSX.Element {
  return (
    <div class="grow">
      <p>{title}</p>
      <p class="quiet">{detail}</p>
    </div>
  );
}

/** The action can't be undone, so the first press only asks. */
export function ConfirmButton({
  label,
  question,
  onConfirm,
}: {
  label: string;
  question: string;
  onConfirm: () => void;
}): JSX.Element {
  const [asking, setAsking] = useState(false);
  // The button that was pressed stays and becomes Cancel, so a double click does nothing.
  return (
    <div class="row">
      <button onClick={setAsking.bind(null, !asking)}>{asking ? 'Cancel' : label}</button>
      <span role="alert">{asking && question}</span>
      {asking && (
        <button class="danger" onClick={onConfirm}>
          {label} for good
        </button>
      )}
    </div>
  );
}

export function Checkbox({
  label,
  on,
  onChange,
}: {
  label: string;
  on: boolean;
  onChange: (on: boolean) => void;
}): JSX.Element {
  return (
    <label class="tick">
      <input
        type="checkbox"
        checked={on}
        onChange={({ currentTarget }) => {
          onChange(currentTarget.checked);
        }}
      />
      {label}
    </label>
  );
}

export function formatTime(at: number | string): string {
  return new Date(at).toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'short' });
}

export const words = (name: string): string => name.replaceAll('_', ' ');

export const capitalised = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);
