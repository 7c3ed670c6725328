import { AppWindow, Settings, SquarePen } from 'lucide';
import type { JSX } from 'preact';
import type { OpenHud } from '../../../protocol/hud.ts';
import { Icon, IconButton } from '../common/Icon.tsx';
import { focusRequestBox } from './keyboard.ts';
import { send } from './send.ts';
import { describeState } from './state.ts';

export function BottomBar({ view }: { view: OpenHud }): JSX.Element {
  const { name, typing, state } = view;
  const startAfresh = (): void => {
    send({ type: 'new_conversation' });
    focusRequestBox();
  };
  return (
    <>
      {/* While the user speaks, the top bar shows the state. */}
      <strong role="status" class={state === 'listening' ? 'for-readers' : 'one-line'}>
        {describeState(view)}
      </strong>
      <span class="quiet grow one-line">
        <Hint view={view} />
      </span>
      {typing && (
        <button class="plain small" onClick={startAfresh}>
          <Icon of={SquarePen} />
          New conversation
        </button>
      )}
      <IconButton
        class="plain small"
        icon={AppWindow}
        label={`Open ${name}`}
        onPress={send.bind(null, { type: 'open' })}
      />
      <IconButton
        class="plain small"
        icon={Settings}
        label="Settings"
        onPress={send.bind(null, { type: 'open', page: 'settings' })}
      />
      {/* Some desktops have no tray to quit from. */}
      {typing && (
        <button class="plain small" onClick={send.bind(null, { type: 'quit' })}>
          Quit
        </button>
      )}
    </>
  );
}

function Hint({ view }: { view: OpenHud }): JSX.Element | null {
  const { state, muted, hotkey, entries, suggestions, name } = view;
  if (muted) return <>The microphone is muted</>;
  if (state === 'listening') {
    const phrase = suggestions[new Date().getMinutes() % suggestions.length];
    return <>{phrase && entries.length === 0 ? `Try “${phrase}”` : name}</>;
  }
  const model = entries.filter((entry) => entry.kind === 'turn').findLast((turn) => turn.model);
  if (model) return <>{model.model === 'claude' ? 'Claude' : model.model}</>;
  return state === 'idle' && hotkey ? <>{hotkey} to talk</> : null;
}
