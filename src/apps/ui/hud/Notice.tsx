import { CircleAlert, Info } from 'lucide';
import type { JSX } from 'preact';
import { Icon } from '../common/Icon.tsx';

export function Notice({ level, text }: { level: 'info' | 'problem'; text: string }): JSX.Element {
  return (
    <p class={`notice ${level}`} role={level === 'problem' ? 'alert' : 'status'}>
      <Icon of={level === 'problem' ? CircleAlert : Info} />
      {text}
    </p>
  );
}
