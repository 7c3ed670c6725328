import { AlarmClock, Brain, CalendarClock, History, MessageSquare, Settings } from 'lucide';
import type { JSX } from 'preact';
import { NavButton } from './widgets/NavButton.tsx';

export function Sidebar(): JSX.Element {
  return (
    <nav class="sidebar" aria-label="Pages">
      <NavButton page="conversations" icon={MessageSquare} label="Conversations" />
      <NavButton page="timers" icon={AlarmClock} label="Timers" />
      <NavButton page="routines" icon={CalendarClock} label="Routines" />
      <NavButton page="memory" icon={Brain} label="Memory" />
      <NavButton page="activity" icon={History} label="Activity" />
      <NavButton page="settings" icon={Settings} label="Settings" />
    </nav>
  );
}
