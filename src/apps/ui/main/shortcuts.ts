import { useLayoutEffect } from 'preact/hooks';
import { startConversation } from './conversations/Conversations.tsx';
import type { Navigation } from './navigation.ts';
import { isPanel } from './settings/panels.ts';

function focusSearch({ showSidebar }: Navigation): void {
  // A page's own search comes after the sidebar's.
  const box = [...document.querySelectorAll<HTMLInputElement>('input[type="search"]')].at(-1);
  if (box && !box.checkVisibility()) showSidebar();
  requestAnimationFrame(() => box?.select());
}

const WITH_CTRL: Record<string, (navigation: Navigation) => void> = {
  n: ({ go }) => {
    startConversation(go);
  },
  f: focusSearch,
  ',': ({ go }) => {
    go({ page: 'settings' });
  },
  w: () => {
    window.close();
  },
};

export function useShortcuts(navigation: Navigation | undefined): void {
  useLayoutEffect(() => {
    if (!navigation || navigation.place.page === 'welcome') return undefined;
    const onKeyDown = (event: KeyboardEvent): void => {
      const { key, ctrlKey, altKey, shiftKey, defaultPrevented } = event;
      if (
        altKey &&
        key === 'ArrowLeft' &&
        !defaultPrevented &&
        !document.querySelector(':modal') &&
        isPanel(navigation.place.page)
      )
        navigation.leaveSettings();
      if (!ctrlKey || altKey || shiftKey || defaultPrevented || document.querySelector(':modal'))
        return;
      WITH_CTRL[key.toLowerCase()]?.(navigation);
    };
    addEventListener('keydown', onKeyDown);
    return () => {
      removeEventListener('keydown', onKeyDown);
    };
  });
}
