import { createContext } from 'preact';
import { useContext } from 'preact/hooks';
import type { Destination } from '../../../protocol/pages.ts';

export interface Place extends Destination {
  /** With none, the conversations page finds the turn's conversation, or else the current one. */
  conversation?: string;
}

export interface Navigation {
  place: Place;
  go: (place: Place) => void;
  /** Goes back from the settings to the page that was open before them. */
  leaveSettings: () => void;
  /** A narrow window hides the sidebar until this is called. */
  showSidebar: () => void;
}

export const NavigationContext = createContext<Navigation>({
  place: { page: 'conversations' },
  go: () => undefined,
  leaveSettings: () => undefined,
  showSidebar: () => undefined,
});

export const useNavigation = (): Navigation => useContext(NavigationContext);
