import type { JSX } from 'preact';
import { ask, useDaemon } from '../window-api.ts';
import { Entry, List, StatusMessage, formatTime, words } from '../parts.tsx';

const STATUS = { ok: 'Done', error: 'Failed', denied: 'Not allowed', unfinished: 'Unfinished' };

export function Activity(): JSX.Element {
  const { data, outcome, busy, act } = useDaemon('activity', {});
  return (
    <>
      {data?.undoable && (
        <div class="row">
          <button disabled={busy} onClick={act(() => ask('undo', {}))}>
            Undo
          </button>
          <span class="quiet grow">Reverses {data.undoable}</span>
        </div>
      )}
      <StatusMessage outcome={outcome} />
      <List items={data?.rows} empty="Jarvis has done nothing yet.">
        {({ summary, at, source, decision, reason, status }) => (
          <>
            <Entry
              title={summary}
              detail={[formatTime(at), source, reason ?? words(decision)].join(' · ')}
            />
            <span class={status === 'ok' ? 'badge' : 'badge bad'}>{STATUS[status]}</span>
          </>
        )}
      </List>
    </>
  );
}
