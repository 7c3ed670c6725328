import type { JSX } from 'preact';
import { REACH_WORDS } from '../../../../protocol/residency.ts';
import { ask, useDaemon } from '../window-api.ts';
import { capitalised, Entry, List, StatusMessage } from '../parts.tsx';

const FLOORS = { internet: 'Anywhere', network: 'My own network', machine: 'This machine only' };

export function Privacy(): JSX.Element {
  const { data, outcome, act } = useDaemon('privacy', {});
  const set = act((value: string) => ask('setSetting', { path: ['residency_floor'], value }));
  return (
    <>
      <label class="field">
        Data may go to
        <select
          value={data?.floor}
          onChange={({ currentTarget }) => {
            set(currentTarget.value);
          }}
        >
          {Object.entries(FLOORS).map(([value, label]) => (
            <option value={value}>{label}</option>
          ))}
        </select>
      </label>
      <StatusMessage outcome={outcome} />
      <List items={data?.rows} empty="">
        {({ what, name, reach, host, refused }) => (
          <>
            <Entry
              title={`${capitalised(what)}: ${name}`}
              detail={host ? `${REACH_WORDS[reach]}, ${host}` : REACH_WORDS[reach]}
            />
            {(refused || reach !== 'machine') && (
              <span class={refused ? 'badge' : 'badge bad'}>
                {refused ? 'Refused' : reach === 'unknown' ? 'May leave' : 'Leaves'}
              </span>
            )}
          </>
        )}
      </List>
    </>
  );
}
