import type { JSX } from 'preact';
import { useLayoutEffect } from 'preact/hooks';
import { baseName } from '../../common/Attachments.tsx';
import { sendCommand } from '../../common/bridge.ts';
import { assistantState, useAssistant } from '../assistant-state.ts';
import { useDraft } from '../widgets/drafts.ts';

const KEY = 'detached files';

/** Files that are out of sight mustn't go along with a later spoken request. Call the function that it gives on leaving the page. */
export function detachWhenOutOfSight(): () => void {
  const detach = (): void => {
    const names = assistantState().attachments.map(({ name }) => baseName(name));
    if (names.length === 0) return;
    localStorage.setItem(KEY, JSON.stringify(names));
    sendCommand({ type: 'detach' });
  };
  addEventListener('beforeunload', detach);
  return () => {
    removeEventListener('beforeunload', detach);
    detach();
  };
}

/** Names the files that were taken off, or the message that was kept would be sent as if it still had them. */
export function DetachedFiles(): JSX.Element | null {
  const [names, setNames] = useDraft<string[]>(KEY);
  const { attachments, state } = useAssistant();
  const isSettled = attachments.length > 0 || state === 'thinking';
  useLayoutEffect(() => {
    if (isSettled) setNames(undefined);
  }, [isSettled]);
  if (!names) return null;
  return (
    <p class="foot-line quiet" role="status">
      <span class="grow">
        No longer attached, since you left this page: <bdi>{names.join(', ')}</bdi>
      </span>
      <button class="small" onClick={setNames.bind(null, undefined)}>
        OK
      </button>
    </p>
  );
}
