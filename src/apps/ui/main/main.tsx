import { render, type JSX } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { Activity } from './activity/Activity.tsx';
import { Conversations } from './conversations/Conversations.tsx';
import { useKeptFocus } from './kept-focus.ts';
import { Memory } from './memory/Memory.tsx';
import { NavigationContext, type Place } from './navigation.ts';
import { Routines } from './routines/Routines.tsx';
import { isPanel } from './settings/panels.ts';
import { Settings } from './settings/Settings.tsx';
import { useShortcuts } from './shortcuts.ts';
import { Sidebar } from './Sidebar.tsx';
import { Timers } from './timers/Timers.tsx';
import { Welcome } from './welcome/Welcome.tsx';
import { connect, useMessages } from './window-api.ts';

const PAGES = {
  conversations: Conversations,
  timers: Timers,
  routines: Routines,
  memory: Memory,
  activity: Activity,
};

function Main(): JSX.Element | null {
  const [place, setPlace] = useState<Place>();
  const [showsSidebar, setShowsSidebar] = useState(false);
  const beforeSettings = useRef<Place>({ page: 'conversations' });
  const go = (next: Place): void => {
    // A turn is only where the thread opens. Coming back, the user finds the place that they read on to.
    if (!isPanel(next.page) && next.page !== 'welcome')
      beforeSettings.current = { ...next, turn: undefined };
    setPlace(next);
    setShowsSidebar(false);
  };
  useMessages((message) => {
    if (message.type === 'page') go({ page: message.page, turn: message.turn });
  });
  useLayoutEffect(connect, []);
  const navigation = place && {
    place,
    go,
    leaveSettings: () => {
      go(beforeSettings.current);
    },
    showSidebar: setShowsSidebar.bind(null, true),
  };
  useShortcuts(navigation);
  useKeptFocus();
  if (!navigation) return null;
  const { page } = navigation.place;
  const content = (): JSX.Element => {
    if (page === 'welcome') return <Welcome onDone={window.close.bind(window)} />;
    if (isPanel(page)) return <Settings page={page} />;
    const Shown = PAGES[page];
    return (
      <>
        <Sidebar />
        <Shown />
      </>
    );
  };
  const hideSidebar = setShowsSidebar.bind(null, false);
  return (
    <NavigationContext value={navigation}>
      <div
        class={showsSidebar ? 'window shows-sidebar' : 'window'}
        onKeyDown={({ key }) => {
          if (key === 'Escape') hideSidebar();
        }}
      >
        {content()}
        {showsSidebar && <div class="scrim" onClick={hideSidebar} />}
      </div>
    </NavigationContext>
  );
}

render(<Main />, document.body);
