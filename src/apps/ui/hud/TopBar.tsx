import { ArrowUp, Mic, MicOff, Square, X } from 'lucide';
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { MAX_TEXT } from '../../../protocol/constants.ts';
import type { OpenHud } from '../../../protocol/hud.ts';
import { afterAttaching } from '../common/Attachments.tsx';
import { Icon, IconButton } from '../common/Icon.tsx';
import { focusRequestBox } from './keyboard.ts';
import { scrollByKey } from './scrolling.ts';
import { send } from './send.ts';
import { describeState } from './state.ts';
import { stepThroughSuggestions } from './Suggestions.tsx';

const BAR_SHARES = [0.45, 0.75, 1, 0.75, 0.45];

/** The page stays loaded, so this outlasts closing the HUD. */
let keptDraft = '';

/** Holds the level meter, the text box and their buttons. While the user speaks, the cue takes the place of an empty box. */
export function TopBar({ view, hasBox }: { view: OpenHud; hasBox: boolean }): JSX.Element {
  const { state, typing, muted, name } = view;
  const [typed, setTyped] = useState(keptDraft);
  // An alarm opens the floating HUD even while the screen is locked, so the draft shows only once the user comes to type.
  const draft = typing ? typed : '';
  const change = (text: string): void => {
    setTyped((keptDraft = text));
  };
  const submit = (): void => {
    const text = keptDraft;
    if (text.trim() === '') return;
    void afterAttaching().then(send.bind(null, { type: 'ask', text }));
    // Text that is too long is refused, and stays for the user to shorten.
    if (text.length <= MAX_TEXT) change('');
    focusRequestBox();
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.isComposing || event.shiftKey) return;
    if (event.key === 'Enter') {
      event.preventDefault();
      submit();
    } else if (event.key.startsWith('Page')) scrollByKey(event);
    // In a draft, the arrow keys move the cursor.
    else if (keptDraft === '') {
      stepThroughSuggestions(event);
      scrollByKey(event);
    }
  };
  const showsCue = state === 'listening' && (!typing || draft === '');
  const invitation = view.attachments.length > 0 ? 'Ask about it' : `Ask ${name} anything`;
  return (
    <>
      <h1 class="for-readers">{name}</h1>
      <Meter view={view} />
      <div class={`grow asking ${showsCue ? 'cued' : ''}`}>
        {hasBox && (
          <textarea
            class="request-box"
            aria-label="Request"
            dir="auto"
            placeholder={invitation}
            value={draft}
            onInput={({ currentTarget }) => {
              change(currentTarget.value);
            }}
            onKeyDown={onKeyDown}
          />
        )}
        {showsCue && (
          <p class="cue" role={hasBox ? undefined : 'status'}>
            {describeState(view)}
          </p>
        )}
      </div>
      {state !== 'idle' && (
        <button class="stop" onClick={send.bind(null, { type: 'stop' })}>
          <Icon of={Square} />
          Stop
        </button>
      )}
      {state !== 'listening' && (
        <IconButton
          icon={muted ? MicOff : Mic}
          label="Talk"
          disabled={muted}
          onPress={send.bind(null, { type: 'listen' })}
        />
      )}
      {draft.trim() !== '' && !showsCue && (
        <IconButton class="primary" icon={ArrowUp} label="Send" onPress={submit} />
      )}
      <IconButton icon={X} label="Close" onPress={send.bind(null, { type: 'close' })} />
    </>
  );
}

function Meter({ view: { state, level = 0 } }: { view: OpenHud }): JSX.Element {
  const scale = state === 'listening' ? level : 0.8;
  return (
    <span class={`orb ${state}`} aria-hidden="true">
      {BAR_SHARES.map((share) => (
        <i style={{ height: `${Math.max(3, 18 * share * scale)}px` }} />
      ))}
    </span>
  );
}
