import { History } from 'lucide';
import type { JSX } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { capitalised } from '../../../../protocol/capitalised.ts';
import { sayDay } from '../../common/day-names.ts';
import { useAssistant } from '../assistant-state.ts';
import { Group } from '../widgets/Group.tsx';
import { Message } from '../widgets/Message.tsx';
import { EmptyState, Page } from '../widgets/Page.tsx';
import { useDaemon, useMessages } from '../window-api.ts';
import { Entry } from './Entry.tsx';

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
        Map.groupBy(entries, ({ at }) => capitalised(sayDay(new Date(at)))),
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
