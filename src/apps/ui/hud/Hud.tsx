import type { JSX } from 'preact';
import type { Progress } from '../../../protocol/events.ts';
import { isRunning, type OpenHud } from '../../../protocol/hud.ts';
import { Attachments } from '../common/Attachments.tsx';
import { Frame } from '../common/Frame.tsx';
import { Backlog } from './Backlog.tsx';
import { BottomBar } from './BottomBar.tsx';
import { useKeyboard } from './keyboard.ts';
import { Notice } from './Notice.tsx';
import { useCloseWhenRead, usePointerWatch, useReportDrawn } from './opening.ts';
import { Result } from './Result.tsx';
import { Rings } from './Rings.tsx';
import { useNewestInView } from './scrolling.ts';
import { send } from './send.ts';
import { Suggestions } from './Suggestions.tsx';
import { TopBar } from './TopBar.tsx';
import { Turn } from './Turn.tsx';

export function Hud({ view }: { view: OpenHud }): JSX.Element {
  const { state, entries, rings, partial, typing } = view;
  // The dialog needs the room.
  const isCompact = state === 'confirming';
  const asking = entries.filter((entry) => entry.kind === 'turn').find((turn) => turn.asking);
  // A click on the text box would take the focus from the field that is being dictated into.
  const isDictating = state === 'listening' && view.dictation && !typing;
  const isWhole = !isCompact && !isDictating;
  const notices = entries.filter(({ kind }) => kind === 'notice');
  useReportDrawn();
  usePointerWatch();
  useKeyboard(typing);
  useCloseWhenRead(view);
  useNewestInView(view);
  return (
    <div class={isCompact ? 'compact' : undefined}>
      <Frame
        header={<TopBar view={view} hasBox={!isDictating} />}
        above={
          <>
            <Rings view={view} />
            {isWhole && <Attachments files={view.attachments} send={send} />}
          </>
        }
        below={isWhole && <Backlog waiting={view.waiting} jobs={view.jobs} />}
        footer={!isDictating && !(isCompact && rings.length > 0) && <BottomBar view={view} />}
        scrollsByKeys={entries.length > 0}
        onHeight={(height) => {
          send({ type: 'resize', height });
        }}
      >
        {isCompact ? (
          asking && rings.length === 0 && <p class="heard one-line">{asking.heard}</p>
        ) : (
          <Content view={isDictating ? { ...view, entries: notices } : view} />
        )}
        {state === 'listening' && partial && (
          <p class="heard partial">{isDictating ? lastWords(partial) : partial}</p>
        )}
      </Frame>
    </div>
  );
}

/** While the user dictates, the HUD stays small, so as not to cover their text. */
function lastWords(text: string): string {
  return text.replace(/^[^]+?\s(?=[^]{1,130}$)/, (start) => (text.length > 130 ? '… ' : start));
}

function Content({ view }: { view: OpenHud }): JSX.Element {
  const { entries, waiting, rings, attachments, download, suggestions, name, state } = view;
  const overlaps = entries.filter(isRunning).length + waiting.length > 1;
  const isEmpty = state === 'idle' && entries.length + rings.length + attachments.length === 0;
  return (
    <>
      {download && <Download {...download} />}
      {/* After speech or dictation they would cover the user's work. */}
      {isEmpty && view.typing && suggestions.length > 0 && <Suggestions phrases={suggestions} />}
      {entries.map((entry) => {
        if (entry.kind === 'notice') return <Notice key={entry.id} {...entry} />;
        if (entry.kind === 'result') return <Result key={entry.id} {...entry} />;
        return <Turn key={entry.id} turn={entry} name={name} overlaps={overlaps} />;
      })}
    </>
  );
}

function Download({ label, done, total }: Progress): JSX.Element {
  return (
    <label class="download quiet">
      Downloading {label}: {Math.round(done / 1e6)} of {Math.round(total / 1e6)} MB
      <progress value={done} max={total} />
    </label>
  );
}
