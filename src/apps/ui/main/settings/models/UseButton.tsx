import { Check } from 'lucide';
import type { JSX } from 'preact';
import { Icon } from '../../../common/Icon.tsx';

interface Props {
  /** A screen reader hears this after the button's own words. */
  of: string;
  isInUse: boolean;
  onPress: () => void;
}

/** Picks one row of a list. It stays a button once it is picked, so that it keeps the focus. */
export function UseButton({ of, isInUse, onPress }: Props): JSX.Element {
  return (
    <button
      type="button"
      class={isInUse ? 'use-button in-use' : 'use-button'}
      aria-label={isInUse ? `In use: ${of}` : `Use ${of}`}
      onClick={onPress}
    >
      {isInUse && <Icon of={Check} />}
      {isInUse ? 'In use' : 'Use'}
    </button>
  );
}
