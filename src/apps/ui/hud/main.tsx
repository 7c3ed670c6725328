import { render, type JSX } from 'preact';
import { useEffect, useLayoutEffect, useReducer } from 'preact/hooks';
import type { FromHud, ToHud } from '../../../protocol/pages.ts';
import { bridge } from '../common/bridge.ts';
import { Frame } from '../common/Frame.tsx';
import { Activity, latestCards, SidecarCard } from './Cards.tsx';
import { Composer, StatusBar } from './Controls.tsx';
import { Markdown } from '../common/Markdown.tsx';
import { EMPTY, update, type View } from './view.ts';

const { send, listen } = bridge<ToHud, FromHud>();

const STREAM_MS = 200;
const LINGER_MS = 6000;
const READING_MS_PER_CHARACTER = 60;
const CARD_MS = 5000;
const LONGEST_LINGER_MS = 40_000;

function Hud(): JSX.Element {
  const [view, dispatch] = useReducer(update, EMPTY);
  useLayoutEffect(() => {
    // A reply streams faster than it is worth drawing.
    const waiting: ToHud[] = [];
    const flush = (): void => {
      waiting.splice(0).forEach((message) => {
        dispatch(message);
      });
    };
    listen((message) => {
      const first = waiting.push(message) === 1;
      if (message.type !== 'reply_delta' && message.type !== 'sentence') flush();
      else if (first) setTimeout(flush, STREAM_MS);
    });
  }, []);
  useEffect(() => leaveWhenRead(view), [view]);
  useEffect(() => {
    document.querySelector('.reply')?.scrollIntoView({ block: 'end' });
  }, [view.reply]);
  // The dialog needs the room.
  const compact = view.state === 'confirming';
  return (
    <Frame
      header={<StatusBar view={view} send={send} />}
      footer={<Composer view={view} send={send} />}
      onHeight={(height) => {
        send({ type: 'resize', height });
      }}
    >
      {view.heard && <p class={compact ? 'heard compact' : 'heard'}>{view.heard}</p>}
      {!compact && <Answer view={view} />}
      {view.state === 'listening' && view.partial && <p class="heard partial">{view.partial}</p>}
    </Frame>
  );
}

function Answer({ view }: { view: View }): JSX.Element {
  const { calls, reply, notices, progress, rings, undoable } = view;
  const button = (name: string, text: string, input = {}): JSX.Element => (
    <button onClick={send.bind(null, { type: 'ask', text, call: { name, input } })}>{text}</button>
  );
  const dismiss = (): void => {
    send({ type: 'stop' });
    send({ type: 'close' });
  };
  return (
    <>
      {rings.map(({ id, text }) => (
        <section class="card ring actions" role="alert">
          <p class="grow">{text}</p>
          {button('snooze', 'Snooze', { id })}
          <button onClick={dismiss}>Dismiss</button>
        </section>
      ))}
      {calls.length > 0 && <Activity calls={calls} />}
      <div class="reply" aria-live="polite" aria-busy={view.state === 'thinking'}>
        {reply && <Markdown text={reply} />}
      </div>
      {notices.map(({ level, text }) => (
        <p class={`notice ${level}`} role={level === 'problem' ? 'alert' : 'status'}>
          {text}
        </p>
      ))}
      {progress && (
        <label class="download">
          Downloading {progress.label}, {Math.round(progress.total / 1e6)} MB
          <progress value={progress.done} max={progress.total} />
        </label>
      )}
      {[...latestCards(calls), ...view.results].map((card) => (
        <SidecarCard card={card} />
      ))}
      {undoable && <div class="actions">{button('undo', 'Undo')}</div>}
    </>
  );
}

/** Closes an idle HUD once there has been time to read it, unless the user is at it. */
function leaveWhenRead(view: View): (() => void) | undefined {
  const { state, progress, reply, notices, calls, typing, rings } = view;
  if (state !== 'idle' || progress) return undefined;
  const characters = notices.reduce((sum, { text }) => sum + text.length, reply.length);
  const reading =
    characters * READING_MS_PER_CHARACTER +
    calls.filter((c) => c.card).length * CARD_MS +
    (rings.length + view.results.length) * LONGEST_LINGER_MS;
  const timer = setInterval(
    () => {
      const drafting = typing && (document.hasFocus() || document.querySelector('input')?.value);
      if (!drafting && !document.body.matches(':hover')) send({ type: 'close' });
    },
    Math.min(LINGER_MS + reading, LONGEST_LINGER_MS),
  );
  return () => {
    clearInterval(timer);
  };
}

addEventListener('keydown', ({ key }) => {
  if (key === 'Escape') send({ type: 'close' });
});
render(<Hud />, document.body);
