import { render, type JSX } from 'preact';
import { useEffect } from 'preact/hooks';
import {
  isQuietTick,
  isRunning,
  READING_MS,
  type ResultEntry,
  type ToHud,
} from '../../../protocol/hud.ts';
import type { FromHud } from '../../../protocol/pages.ts';
import { bridge } from '../common/bridge.ts';
import { Markdown } from '../common/Markdown.tsx';
import { Frame } from '../common/Frame.tsx';
import { acceptFiles, Attachments } from '../common/Attachments.tsx';
import { Backlog } from './Backlog.tsx';
import { Composer, StatusBar } from './Controls.tsx';
import { Notice, Turn } from './Turn.tsx';

const { send, listen } = bridge<ToHud, FromHud>();

function Hud({ view }: { view: ToHud }): JSX.Element {
  // The dialog needs the room.
  const compact = view.state === 'confirming';
  const asking = view.entries.filter((entry) => entry.kind === 'turn').find((turn) => turn.asking);
  // A click on the text box would take the focus from the field that is being dictated into.
  const isDictating = view.state === 'listening' && view.dictation && !view.typing;
  useCloseWhenRead(view);
  useFollowLatest(view, compact);
  const notices = view.entries.filter(({ kind }) => kind === 'notice');
  return (
    <Frame
      header={<StatusBar view={view} send={send} />}
      pinned={
        !compact &&
        !isDictating && (
          <>
            <Backlog waiting={view.waiting} jobs={view.jobs} send={send} />
            <Attachments files={view.attachments} send={send} />
          </>
        )
      }
      footer={!isDictating && <Composer view={view} send={send} />}
      scrollsByKeys={view.entries.length > 0}
      onHeight={(height) => {
        send({ type: 'resize', height });
      }}
    >
      {compact ? (
        asking && <p class="heard compact">{asking.heard}</p>
      ) : (
        <Content view={isDictating ? { ...view, entries: notices } : view} />
      )}
      {view.state === 'listening' && view.partial && (
        <p class="heard partial">{isDictating ? lastWords(view.partial) : view.partial}</p>
      )}
    </Frame>
  );
}

/** While the user dictates, the HUD stays small, so as not to cover their text. */
function lastWords(text: string): string {
  return text.replace(/^[^]+?\s(?=[^]{1,130}$)/, (start) => (text.length > 130 ? '… ' : start));
}

function Content({ view }: { view: ToHud }): JSX.Element {
  const { entries, waiting, rings, download } = view;
  const overlaps = entries.filter(isRunning).length + waiting.length > 1;
  return (
    <>
      {entries.map((entry) => {
        if (entry.kind === 'notice') return <Notice key={entry.id} {...entry} />;
        if (entry.kind === 'result') return <Result key={entry.id} {...entry} />;
        return <Turn key={entry.id} turn={entry} overlaps={overlaps} send={send} />;
      })}
      {download && (
        <label class="download">
          Downloading {download.label}: {Math.round(download.done / 1e6)} of{' '}
          {Math.round(download.total / 1e6)} MB
          <progress value={download.done} max={download.total} />
        </label>
      )}
      {rings.map((ring) => (
        <Ring key={ring.id} {...ring} />
      ))}
    </>
  );
}

function Result({ title, task, text, isMarkdown, dictation }: ResultEntry): JSX.Element {
  return (
    <div class="card result" role="status">
      <h2 class="one-line">
        {title} <span class="quiet">{task?.replace(/\s+/g, ' ')}</span>
      </h2>
      {text && (
        <div class={isMarkdown ? 'text formatted' : 'text'} tabIndex={0}>
          {isMarkdown ? <Markdown text={text} /> : text}
        </div>
      )}
      {dictation && (
        <div class="actions">
          <button onClick={reuse(dictation, 'copy')}>Copy</button>
          <button onClick={reuse(dictation, 'type')}>Type it here</button>
        </div>
      )}
    </div>
  );
}

const reuse = (id: string, how: 'copy' | 'type') => (): void => {
  send({ type: 'reuse_dictation', id, how });
  send({ type: 'close' });
};

function Ring({ id, text }: { id: string; text: string }): JSX.Element {
  const snooze = (): void => {
    send({ type: 'ask', text: 'Snooze', button: { role: 'snoozes', input: { id } } });
  };
  const dismiss = (): void => {
    send({ type: 'dismiss_ring', id });
    send({ type: 'close' });
  };
  return (
    <section class="card ring actions" role="alert">
      <p class="grow">{text}</p>
      <button onClick={snooze}>Snooze</button>
      <button onClick={dismiss}>Dismiss</button>
    </section>
  );
}

/** Shows the newest turn from its top when there is something new to read, but not for a job's progress or the meter. */
function useFollowLatest({ entries, rings }: ToHud, compact: boolean): void {
  const amount = entries.reduce(
    (sum, entry) =>
      sum +
      (entry.kind === 'turn'
        ? entry.reply.length + entry.calls.length + Number(!isRunning(entry))
        : 0),
    rings.length,
  );
  useEffect(() => {
    const last = document.querySelector('.content > :last-child');
    last?.scrollIntoView({ block: 'start' });
    // A reply that is too long for the window is followed as it streams.
    const reply = last?.querySelector('.reply:not(:empty)');
    const fold = document.querySelector('main')?.getBoundingClientRect().bottom ?? Infinity;
    if (reply && reply.getBoundingClientRect().bottom > fold)
      reply.scrollIntoView({ block: 'end' });
  }, [entries.at(-1)?.id, amount, compact]);
}

/** Closes an idle HUD once there has been time to read it, unless the user is at it. Jobs don't hold it open. */
function useCloseWhenRead({ state, download, entries, rings, typing, attachments }: ToHud): void {
  const busy = state !== 'idle' || download !== undefined || attachments.length > 0;
  const readAt = Math.max(0, ...entries.map((entry) => entry.readAt ?? 0));
  useEffect(() => {
    if (busy) return undefined;
    // Someone who has opened the text box may have gone to fetch a file for it.
    const reading = rings.length > 0 || typing ? READING_MS.longest : readAt - Date.now();
    const timer = setInterval(
      () => {
        const drafting = typing && (document.hasFocus() || document.querySelector('input')?.value);
        if (!drafting && !document.body.matches(':hover, .dropping')) send({ type: 'close' });
      },
      Math.max(READING_MS.shortest, reading),
    );
    return () => {
      clearInterval(timer);
    };
  }, [busy, readAt, rings.length, typing]);
}

addEventListener('keydown', ({ key }) => {
  if (key === 'Escape') send({ type: 'close' });
});
acceptFiles(send);
listen((view) => {
  const entries = view.entries.filter((entry) => !isQuietTick(entry));
  render(<Hud view={{ ...view, entries }} />, document.body);
});
