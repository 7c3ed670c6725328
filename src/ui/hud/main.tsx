import { render, type JSX } from 'preact';
import { useEffect, useLayoutEffect, useReducer } from 'preact/hooks';
import type { FromHud, ToHud } from '../../protocol/pages.ts';
import { bridge } from '../common/bridge.ts';
import { Frame } from '../common/Frame.tsx';
import { Activity, SidecarCard } from './Cards.tsx';
import { Composer, StatusBar } from './Controls.tsx';
import { Markdown } from './Markdown.tsx';
import { EMPTY, update, type View } from './view.ts';

const { send, listen } = bridge<ToHud, FromHud>();

const LINGER_MS = 6000;
const READING_MS_PER_CHARACTER = 60;
const CARD_MS = 5000;
const LONGEST_LINGER_MS = 40_000;

function Hud(): JSX.Element {
  const [view, dispatch] = useReducer(update, EMPTY);
  useLayoutEffect(() => {
    listen(dispatch);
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
    </Frame>
  );
}

function Answer({ view }: { view: View }): JSX.Element {
  const { calls, reply, notices, progress } = view;
  return (
    <>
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
      {calls.map(({ card }) => card && <SidecarCard card={card} />)}
    </>
  );
}

/** Closes an idle HUD once there has been time to read it, unless the user is at it. */
function leaveWhenRead(view: View): (() => void) | undefined {
  const { state, progress, reply, notices, calls, typing } = view;
  if (state !== 'idle' || progress) return undefined;
  const characters = notices.reduce((sum, { text }) => sum + text.length, reply.length);
  const reading =
    characters * READING_MS_PER_CHARACTER + calls.filter((c) => c.card).length * CARD_MS;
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
