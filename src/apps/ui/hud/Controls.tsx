import type { JSX } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import type { State } from '../../../protocol/events.ts';
import type { ToHud } from '../../../protocol/hud.ts';
import type { FromHud } from '../../../protocol/pages.ts';
import { MAX_TEXT } from '../../../protocol/constants.ts';
import { afterAttaching } from '../common/Attachments.tsx';

interface Props {
  view: ToHud;
  send: (message: FromHud) => void;
}

const LABELS: Record<State, string> = {
  idle: 'Jarvis',
  listening: 'Listening',
  thinking: 'Thinking',
  speaking: 'Speaking',
  confirming: 'Waiting for your answer',
  acting: 'Working',
};

const BAR_SHARES = [0.45, 0.75, 1, 0.75, 0.45];

export function StatusBar({ view, send }: Props): JSX.Element {
  const { state, level, muted, hotkey, typing } = view;
  const button = (
    label: string,
    type: 'stop' | 'new_conversation' | 'open' | 'quit',
  ): JSX.Element => (
    <button class={type === 'stop' ? '' : 'plain'} onClick={send.bind(null, { type })}>
      {label}
    </button>
  );
  // "Listening" is the cue to speak, so it waits until sound really arrives.
  const opening = state === 'listening' && level === undefined;
  const hint = muted ? 'The microphone is muted' : hotkey && `${hotkey} to talk`;
  const model = view.entries
    .filter((entry) => entry.kind === 'turn')
    .findLast((turn) => turn.model)?.model;
  return (
    <>
      <h1 class="for-readers">Assistant</h1>
      <Meter state={state} level={level ?? 0} />
      <strong role="status">
        {opening
          ? 'Opening the microphone'
          : state === 'listening' && view.dictation
            ? 'Dictating'
            : LABELS[state]}
      </strong>
      <span class="quiet grow">{model && !muted ? model : state === 'idle' && hint}</span>
      {state !== 'idle' && button('Stop', 'stop')}
      {state === 'idle' && typing && button('New conversation', 'new_conversation')}
      {state === 'idle' && typing && button('Open', 'open')}
      {state === 'idle' && typing && button('Quit', 'quit')}
      <button class="plain" aria-label="Close" onClick={send.bind(null, { type: 'close' })}>
        ✕
      </button>
    </>
  );
}

function Meter({ state, level }: { state: State; level: number }): JSX.Element {
  const scale = state === 'listening' ? level : 0.7;
  return (
    <span class={`meter ${state}`} aria-hidden="true">
      {BAR_SHARES.map((share) => (
        <i style={{ height: `${Math.max(15, 100 * share * scale)}%` }} />
      ))}
    </span>
  );
}

export function Composer({ view, send }: Props): JSX.Element {
  const box = useRef<HTMLInputElement>(null);
  useEffect(() => {
    if (!view.typing) return undefined;
    box.current?.focus();
    // After a click on the HUD's text, what the user types still belongs in the box.
    const takeBack = ({ key, ctrlKey, altKey }: KeyboardEvent): void => {
      const isText = /^\S$/u.test(key) && !ctrlKey && !altKey;
      if (isText) box.current?.focus();
    };
    addEventListener('keydown', takeBack);
    return () => {
      removeEventListener('keydown', takeBack);
    };
  }, [view.typing]);
  const submit = (event: KeyboardEvent): void => {
    const input = box.current;
    if (event.key !== 'Enter' || event.isComposing || !input?.value.trim()) return;
    void afterAttaching().then(send.bind(null, { type: 'ask', text: input.value }));
    // Text that is too long stays, for the user to shorten.
    if (input.value.length <= MAX_TEXT) input.value = '';
  };
  return (
    <>
      <input
        ref={box}
        class="grow request-box"
        aria-label="Request"
        placeholder={view.attachments.length > 0 ? 'Ask about it' : 'Type a request'}
        onKeyDown={submit}
        onPointerDown={view.typing ? undefined : send.bind(null, { type: 'type' })}
      />
      <button
        disabled={view.muted || view.state === 'listening'}
        onClick={send.bind(null, { type: 'listen' })}
      >
        Talk
      </button>
    </>
  );
}
