import { AlarmClock, Bell, Pause, Play, Timer, X } from 'lucide';
import type { JSX } from 'preact';
import { useEffect } from 'preact/hooks';
import { capitalised } from '../../../../protocol/capitalised.ts';
import type { TimerRow } from '../../../../protocol/window/timers.ts';
import { IconButton } from '../../common/Icon.tsx';
import { Group } from '../widgets/Group.tsx';
import { Message } from '../widgets/Message.tsx';
import { EmptyState, Page } from '../widgets/Page.tsx';
import { Row } from '../widgets/Row.tsx';
import { ask, useDaemon, type ActionState } from '../window-api.ts';
import { TimeLeft } from './TimeLeft.tsx';

/** Nothing tells the page when the clock is set or a day ends, so it asks again this often. */
const REFRESH_MS = 10_000;
const QUICK_MINUTES = [1, 5, 10, 25];

const KINDS = [
  { kind: 'timer', title: 'Timers', icon: Timer },
  { kind: 'alarm', title: 'Alarms', icon: AlarmClock },
  { kind: 'reminder', title: 'Reminders', icon: Bell },
] as const;

export function Timers(): JSX.Element {
  const { data, outcome, act, reload } = useDaemon('timers', {});
  useEffect(() => {
    const refresh = setInterval(() => void reload(), REFRESH_MS);
    return clearInterval.bind(null, refresh);
  }, []);
  const quickTimers = (
    <div class="quick-timers" role="group" aria-label="Start a timer">
      {QUICK_MINUTES.map((minutes) => (
        <button onClick={act(() => ask('startTimer', { minutes }))}>
          {minutes === 1 ? '1 minute' : `${minutes} minutes`}
        </button>
      ))}
    </div>
  );
  return (
    <Page title="Timers">
      <Message outcome={outcome} />
      {data?.length === 0 && (
        <EmptyState icon={AlarmClock} title="No timers, alarms or reminders">
          <p>Say “Wake me at seven” or “Remind me to stretch at three”, or start a timer here.</p>
          {quickTimers}
        </EmptyState>
      )}
      {KINDS.map(({ kind, title, icon }) => {
        const entries = data?.filter((entry) => entry.kind === kind) ?? [];
        if (entries.length === 0) return null;
        return (
          <Group key={kind} title={title}>
            {entries.map((entry) => (
              <Row key={entry.id} icon={icon} title={titleOf(entry)} description={detailOf(entry)}>
                <Controls entry={entry} act={act} />
              </Row>
            ))}
          </Group>
        );
      })}
      {data && data.length > 0 && (
        <div class="another-timer">
          <span class="quiet" aria-hidden="true">
            Start a timer
          </span>
          {quickTimers}
        </div>
      )}
    </Page>
  );
}

function Controls({ entry, act }: { entry: TimerRow; act: ActionState['act'] }): JSX.Element {
  const { id, name, countdown } = entry;
  const isRunning = countdown?.endsAt !== undefined;
  return (
    <>
      {countdown && <TimeLeft {...countdown} />}
      {countdown && (
        <IconButton
          icon={isRunning ? Pause : Play}
          label={`${isRunning ? 'Pause' : 'Resume'} the ${name}`}
          onPress={act(() => ask('pauseTimer', { id, paused: isRunning }))}
        />
      )}
      <IconButton
        icon={X}
        label={`Cancel the ${name}`}
        onPress={act(() => ask('cancelTimer', { id }))}
      />
    </>
  );
}

function titleOf({ kind, label, name }: TimerRow): string {
  return capitalised(kind === 'reminder' && label !== '' ? label : name);
}

function detailOf({ when, countdown }: TimerRow): string {
  if (!countdown) return capitalised(when);
  return countdown.endsAt === undefined ? 'Paused' : `Rings ${when}`;
}
