import { AlarmClock, Brain, CalendarClock, History, Settings, SquarePen } from 'lucide';
import type { JSX } from 'preact';
import { Icon } from '../common/Icon.tsx';
import { ConversationList } from './conversations/ConversationList.tsx';
import { startConversation } from './conversations/Conversations.tsx';
import { useNavigation } from './navigation.ts';
import { NavButton } from './widgets/NavButton.tsx';

export function Sidebar(): JSX.Element {
  const { go } = useNavigation();
  return (
    <nav class="sidebar" aria-label="Conversations and pages">
      <button class="nav-button" title="Ctrl+N" onClick={startConversation.bind(null, go)}>
        <Icon of={SquarePen} />
        New conversation
      </button>
      <ConversationList />
      <hr />
      <NavButton page="timers" icon={AlarmClock} label="Timers" />
      <NavButton page="routines" icon={CalendarClock} label="Routines" />
      <NavButton page="memory" icon={Brain} label="Memory" />
      <NavButton page="activity" icon={History} label="Activity" />
      <NavButton page="settings" icon={Settings} label="Settings" />
    </nav>
  );
}
