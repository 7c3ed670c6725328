import { History } from 'lucide';
import type { JSX } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { useAssistant } from '../assistant-state.ts';
import { Group } from '../widgets/Group.tsx';
import { Message } from '../widgets/Message.tsx';
import { EmptyState, Page } from '../widgets/Page.tsx';
import { useDaemon, useMessages } from '../window-api.ts';
import { Entry } from './Entry.tsx';

function dayOf(at: number): string {
  const [date, now] = [new Date(at), new Date()];
  const yesterday = new Date(now.getFullYear(), now.getMonth(), now.getDate() - 1);
  if (date.toDateString() === now.toDateString()) return 'Today';
  if (date.toDateString() === yesterday.toDateString()) return 'Yesterday';
  const year = date.getFullYear() === now.getFullYear() ? undefined : 'numeric';
  return date.toLocaleDateString(undefined, {
    weekday: 'long',
    day: 'numeric',
    month: 'long',
    year,
  });
}

export function Activity(): JSX.Element {
  const { name } = useAssistant();
  const [from, setFrom] = useState<number>();
  const { data, outcome, reload } = useDaemon('activity', { from });
  useMessages(({ type }) => {
    if (type === 'backlog') void reload();
  });
  const { entries = [], older } = data ?? {};

  // The focus moves to the first of the older entries, since the button may be gone by then.
  const shownBefore = useRef<number>(undefined);
  useLayoutEffect(() => {
    if (shownBefore.current === undefined) return;
    const all = document.querySelectorAll<HTMLElement>('.activity-entry');
    all[Math.min(shownBefore.current, all.length - 1)]?.focus();
    shownBefore.current = undefined;
  }, [older]);
  const showOlder = (): void => {
    shownBefore.current = entries.length;
    setFrom(older);
  };

  return (
    <Page title="Activity">
      <Message outcome={outcome} />
      {data && entries.length === 0 && (
        <EmptyState icon={History} title="No activity yet">
          Everything that {name} does for you is listed here, such as setting a timer or changing a
          file. You can undo most changes here too.
        </EmptyState>
      )}
      {Array.from(
        Map.groupBy(entries, ({ at }) => dayOf(at)),
        ([day, ofDay]) => (
          <Group key={day} title={day}>
            {ofDay.map((entry) => (
              <Entry key={entry.turn} entry={entry} onUndone={reload} />
            ))}
          </Group>
        ),
      )}
      {older !== undefined && (
        <button class="activity-older" onClick={showOlder}>
          Show older activity
        </button>
      )}
    </Page>
  );
}
