import type { IconNode } from 'lucide';
import type { JSX } from 'preact';
import type { FromHud } from '../../../protocol/pages.ts';
import { Icon } from '../common/Icon.tsx';
import { send } from './send.ts';

interface Props {
  label: string;
  icon?: IconNode;
  /** Several buttons have the same label, so a screen reader also says what each acts on. */
  subject: string;
  message: FromHud;
}

const MAX_SUBJECT = 80;

export function ActionButton({ label, icon, subject, message }: Props): JSX.Element {
  return (
    <button
      class="small"
      aria-label={`${label}: ${subject.slice(0, MAX_SUBJECT)}`}
      onClick={send.bind(null, message)}
    >
      {icon && <Icon of={icon} />}
      {label}
    </button>
  );
}
