import type { JSX } from 'preact';

interface Props {
  label: string;
  /** Several buttons have the same label, so a screen reader also says what each acts on. */
  subject: string;
  onPress: () => void;
}

const MAX_SUBJECT = 80;

/** A button that goes away once it has acted, and so hands the keyboard back to the text box. */
export function ActionButton({ label, subject, onPress }: Props): JSX.Element {
  const press = (): void => {
    onPress();
    if (document.hasFocus()) document.querySelector('input')?.focus();
  };
  return (
    <button class="small" aria-label={`${label}: ${subject.slice(0, MAX_SUBJECT)}`} onClick={press}>
      {label}
    </button>
  );
}
