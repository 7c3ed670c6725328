import type { IconNode } from 'lucide';
import { h, type JSX } from 'preact';

/** An icon only decorates, so the control that holds it needs a label of its own. */
export function Icon({ of }: { of: IconNode }): JSX.Element {
  return (
    <svg
      class="icon"
      viewBox="0 0 24 24"
      fill="none"
      stroke="currentColor"
      stroke-width="2"
      stroke-linecap="round"
      stroke-linejoin="round"
      aria-hidden="true"
    >
      {of.map(([tag, attributes]) => h(tag, { ...attributes }))}
    </svg>
  );
}

interface ButtonProps {
  icon: IconNode;
  label: string;
  onPress: () => void;
  class?: string;
  disabled?: boolean;
}

export function IconButton({
  icon,
  label,
  onPress,
  class: kind = 'plain',
  disabled,
}: ButtonProps): JSX.Element {
  return (
    <button
      type="button"
      class={`icon-only ${kind}`}
      aria-label={label}
      title={label}
      disabled={disabled}
      onClick={onPress}
    >
      <Icon of={icon} />
    </button>
  );
}
