import { MessageSquare, Undo2 } from 'lucide';
import type { JSX } from 'preact';
import { useId, useRef } from 'preact/hooks';
import type { ActivityEntry } from '../../../../protocol/window/activity.ts';
import { CallLine } from '../../common/CallLine.tsx';
import { Icon, IconButton } from '../../common/Icon.tsx';
import { useOwnName } from '../assistant-state.ts';
import { useNavigation } from '../navigation.ts';
import { Message } from '../widgets/Message.tsx';
import { ask, useAction } from '../window-api.ts';

const ASKERS: Record<string, string> = {
  voice: 'You asked by voice',
  text: 'You asked in a window',
  cli: 'Asked from the command line',
  dbus: 'Asked by another program',
  job: 'Done by a background job',
  routine: 'Done by a routine',
};
const CONSENTS: Record<string, string> = {
  confirmed: 'You allowed this',
  approved_earlier: 'Allowed earlier',
};
const TIME = new Intl.DateTimeFormat(undefined, { timeStyle: 'short' });

interface Props {
  entry: ActivityEntry;
  onUndone: () => Promise<void>;
}

/** Shows the calls of one request, with the Undo button that reverses them. */
export function Entry({ entry, onUndone }: Props): JSX.Element {
  const { turn, at, source, routine, calls, undo, hasConversation } = entry;
  const [item, id] = [useRef<HTMLLIElement>(null), useId()];
  const { go } = useNavigation();
  const withName = useOwnName();
  const { outcome, busy, act } = useAction();
  const reverse = act(() => {
    // The button goes away once it has worked.
    item.current?.focus();
    return ask('undo', { turn }).finally(onUndone);
  });
  return (
    <li ref={item} class="boxed-row activity-entry" tabIndex={-1}>
      <div class="activity-line">
        <div class="grow">
          <div id={id} class="activity-calls">
            {calls.map((call) => (
              <CallLine call={{ ...call, reason: call.reason && withName(call.reason) }}>
                {CONSENTS[call.decision] && <span class="badge">{CONSENTS[call.decision]}</span>}
              </CallLine>
            ))}
          </div>
          <p class="quiet">
            {TIME.format(at)} ·{' '}
            {routine === undefined ? (ASKERS[source] ?? source) : `Done by the routine ${routine}`}
            {undo === 'copy removed' && ' · Can’t be undone, because its undo copy was removed'}
          </p>
        </div>
        <div class="row-controls">
          {undo === 'offered' && (
            <button aria-describedby={id} aria-disabled={busy} onClick={busy ? undefined : reverse}>
              <Icon of={Undo2} />
              Undo
            </button>
          )}
          {hasConversation && (
            <IconButton
              icon={MessageSquare}
              label="Show the conversation"
              onPress={go.bind(null, { page: 'conversations', turn })}
            />
          )}
        </div>
      </div>
      <Message outcome={busy ? undefined : outcome} />
    </li>
  );
}
