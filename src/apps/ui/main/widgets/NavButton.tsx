import type { IconNode } from 'lucide';
import type { JSX } from 'preact';
import type { WindowPage } from '../../../../protocol/window-api.ts';
import { Icon } from '../../common/Icon.tsx';
import { useNavigation } from '../navigation.ts';

interface Props {
  page: WindowPage;
  icon: IconNode;
  label: string;
  onPress?: () => void;
}

export function NavButton({ page, icon, label, onPress }: Props): JSX.Element {
  const { place, go } = useNavigation();
  return (
    <button
      class="nav-button"
      aria-current={place.page === page && 'page'}
      onClick={() => {
        onPress?.();
        go({ page });
      }}
    >
      <Icon of={icon} />
      {label}
    </button>
  );
}
