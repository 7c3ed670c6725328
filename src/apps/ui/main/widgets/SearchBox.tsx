import { Search } from 'lucide';
import type { JSX } from 'preact';
import { MAX_QUERY } from '../../../../protocol/constants.ts';
import { Icon } from '../../common/Icon.tsx';

interface Props {
  label: string;
  value: string;
  onInput: (value: string) => void;
}

export function SearchBox({ label, value, onInput }: Props): JSX.Element {
  return (
    <div class="search-box">
      <Icon of={Search} />
      <input
        type="search"
        aria-label={label}
        placeholder={label}
        maxLength={MAX_QUERY}
        value={value}
        onInput={({ currentTarget }) => {
          onInput(currentTarget.value);
        }}
      />
    </div>
  );
}
