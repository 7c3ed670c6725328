import type { JSX } from 'preact';
import { Markdown } from '../../common/Markdown.tsx';
import { ask, useDaemon } from '../window-api.ts';
import { Entry, List, Problems, StatusMessage, formatTime } from '../parts.tsx';

const OUTCOMES = {
  done: 'Done',
  failed: 'Failed',
  budget: 'Budget used up',
  cancelled: 'Stopped',
  running: 'Running',
};

export function Routines(): JSX.Element {
  const { data, outcome, act } = useDaemon('routines', {});
  return (
    <>
      <StatusMessage outcome={outcome} />
      <Problems problems={data?.problems} />
      <List
        items={data?.routines}
        empty="No routines. Try “every weekday at seven, tell me what's due”."
      >
        {({ name, folder, enabled, when, reach, reads, nextAt, budget }) => (
          <>
            <Entry
              title={name}
              detail={[
                when,
                nextAt === null ? 'Paused' : `Next ${formatTime(nextAt)}`,
                reach,
                ...reads.map((path) => `reads ${path}`),
                budget === null ? 'no budget' : `${budget.toLocaleString()} tokens`,
                `in ${folder.replace(/.*\//, '')}`,
              ].join(' · ')}
            />
            <button
              aria-label={`Run ${name}`}
              disabled={!enabled}
              onClick={act(() => ask('runRoutine', { name, folder }))}
            >
              Run
            </button>
            <button
              aria-label={`${enabled ? 'Pause' : 'Enable'} ${name}`}
              onClick={act(() => ask('enableRoutine', { name, folder, on: !enabled }))}
            >
              {enabled ? 'Pause' : 'Enable'}
            </button>
          </>
        )}
      </List>
      <h2>Runs</h2>
      <List items={data?.runs} empty="None has run yet.">
        {({ name, startedAt, tokens, reply, outcome: end }) => (
          <>
            <div class="grow">
              <strong>{name}</strong>
              {reply && <Markdown text={reply} />}
              <p class="quiet">{`${formatTime(startedAt)} · ${tokens.toLocaleString()} tokens`}</p>
            </div>
            <span class={end === 'done' || end === 'running' ? 'badge' : 'badge bad'}>
              {OUTCOMES[end]}
            </span>
          </>
        )}
      </List>
    </>
  );
}
