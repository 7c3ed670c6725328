import type { JSX } from 'preact';
import { useEffect } from 'preact/hooks';
import { ask, useDaemon } from '../window-api.ts';
import { capitalised, Entry, List, StatusMessage } from '../parts.tsx';

export function Timers(): JSX.Element {
  const { data, outcome, act, reload } = useDaemon('timers', {});
  useEffect(
    () =>
      clearInterval.bind(
        null,
        setInterval(() => void reload(), 1000),
      ),
    [],
  );
  return (
    <>
      <StatusMessage outcome={outcome} />
      <List
        items={data}
        empty="No timers, alarms or reminders. Try “remind me to stretch at three”."
      >
        {({ id, name, due }) => (
          <>
            <Entry title={capitalised(name)} detail={due} />
            <button
              aria-label={`Cancel the ${name}`}
              onClick={act(() => ask('cancelTimer', { id }))}
            >
              Cancel
            </button>
          </>
        )}
      </List>
    </>
  );
}
