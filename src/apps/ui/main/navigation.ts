import { createContext } from 'preact';
import { useContext } from 'preact/hooks';
import type { Destination } from '../../../protocol/pages.ts';

export interface Place extends Destination {
  /** With none, the thread is a new one that has no messages yet. */
  conversation?: string;
}

export interface Navigation {
  place: Place;
  go: (place: Place) => void;
  /** A narrow window hides the sidebar until this is called. */
  showSidebar: () => void;
}

export const NavigationContext = createContext<Navigation>({
  place: { page: 'conversations' },
  go: () => undefined,
  showSidebar: () => undefined,
});

export const useNavigation = (): Navigation => useContext(NavigationContext);
