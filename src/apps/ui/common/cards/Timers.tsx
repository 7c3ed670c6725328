import { Pause, Play, X } from 'lucide';
import type { JSX } from 'preact';
import { QUIET_PRESSES } from '../../../../protocol/hud.ts';
import { formatClock } from '../../../../protocol/progress-text.ts';
import { IconButton } from '../Icon.tsx';
import { useNow } from './Clocks.tsx';
import { press, type CardProps } from './press.ts';

type Props = CardProps<'timers'>;

export function Timers({ card, send }: Props): JSX.Element {
  return (
    <ul class="timer-rows">
      {card.entries.map((timer) => (
        <Timer key={timer.id} timer={timer} send={send} />
      ))}
    </ul>
  );
}

interface TimerProps {
  timer: Props['card']['entries'][number];
  send: Props['send'];
}

function Timer({ timer, send }: TimerProps): JSX.Element {
  const { name, endsAt, totalMs } = timer;
  const now = useNow(endsAt ?? 0);
  const leftMs = endsAt === undefined ? timer.leftMs : endsAt - now;
  if (leftMs <= 0)
    return (
      <li>
        <span class="grow">{name}</span>
        <span class="badge">Ended</span>
      </li>
    );
  const seconds = Math.ceil(leftMs / 1000);
  return (
    <li class={endsAt === undefined ? 'paused' : undefined}>
      <span class="time-left" role="timer">
        {formatClock(seconds)}
      </span>
      <div class="grow timer-name">
        <p class="one-line">
          {name}
          {endsAt === undefined && <span class="quiet"> paused</span>}
        </p>
        {totalMs !== undefined && (
          <progress aria-hidden="true" value={seconds * 1000} max={totalMs} />
        )}
      </div>
      {timer.id !== undefined && <Buttons timer={timer} send={send} />}
    </li>
  );
}

function Buttons({ timer: { id, name, endsAt }, send }: TimerProps): JSX.Element {
  const isPaused = endsAt === undefined;
  const toggle = isPaused
    ? press(QUIET_PRESSES.resumeTimer, 'resumesTimers', { id })
    : press(QUIET_PRESSES.pauseTimer, 'pausesTimers', { id });
  const minute = { id, how: 'add', duration: '1 minute' };
  return (
    <div class="card-buttons">
      <IconButton
        class="small"
        icon={isPaused ? Play : Pause}
        label={`${isPaused ? 'Resume' : 'Pause'} the ${name}`}
        onPress={send.bind(null, toggle)}
      />
      <button
        class="small"
        aria-label={`+1 min for the ${name}`}
        onClick={send.bind(null, press(QUIET_PRESSES.addMinute, 'changesTimers', minute))}
      >
        +1 min
      </button>
      <IconButton
        class="small"
        icon={X}
        label={`Cancel the ${name}`}
        onPress={send.bind(null, press('Cancel the chosen timer', 'cancelsTimers', { id }))}
      />
    </div>
  );
}
