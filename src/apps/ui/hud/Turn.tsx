import type { JSX } from 'preact';
import { isRunning, type CallView, type TurnEntry } from '../../../protocol/hud.ts';
import type { FromHud } from '../../../protocol/pages.ts';
import { lastLines } from '../../../protocol/progress-text.ts';
import { CallLine } from '../common/CallLine.tsx';
import { Markdown } from '../common/Markdown.tsx';
import { ActionButton } from './ActionButton.tsx';
import { baseName } from '../common/Attachments.tsx';
import { latestCards, SidecarCard } from '../common/cards/Cards.tsx';
import { Elapsed } from '../common/cards/Clocks.tsx';

interface Props {
  turn: TurnEntry;
  /** With other turns running or waiting, the Stop button would end those too. */
  overlaps: boolean;
  send: (message: FromHud) => void;
}

const OUTPUT_LINES = 3;

export function Turn({ turn, overlaps, send }: Props): JSX.Element {
  const { id, heard, files, calls, reply, problem } = turn;
  const running = isRunning(turn);
  const button = (label: string, message: FromHud): JSX.Element => (
    <ActionButton label={label} subject={heard} onPress={send.bind(null, message)} />
  );
  const undo: FromHud = {
    type: 'ask',
    text: 'Undo',
    button: { role: 'undoes', input: {} },
    about: id,
  };
  return (
    <article class="turn">
      <div class="request">
        <p class="heard grow">{heard}</p>
        {running && overlaps && button('Cancel', { type: 'cancel_turn', turn: id })}
      </div>
      {files && (
        <ul class="chips" aria-label="Attached files">
          {files.map((name) => (
            <li title={name}>
              <bdi class="one-line">{baseName(name)}</bdi>
            </li>
          ))}
        </ul>
      )}
      {calls.length > 0 && (
        <ul class="activity" aria-label="What Jarvis did">
          {calls.map((call) => (
            <Call {...call} />
          ))}
        </ul>
      )}
      <div class="reply" aria-live="polite" aria-busy={running}>
        {reply && <Markdown text={reply} />}
      </div>
      {problem && <Notice level="problem" text={problem} />}
      {turn.cancelled && <Notice level="info" text="Stopped." />}
      {latestCards(calls).map((card) => (
        <SidecarCard card={card} send={send} />
      ))}
      {running && turn.route === 'model' && calls.length > 0 && (
        <div class="actions">
          {button('Continue in background', { type: 'send_to_background', turn: id })}
        </div>
      )}
      {turn.undoable && <div class="actions">{button('Undo', undo)}</div>}
    </article>
  );
}

export function Notice({ level, text }: { level: 'info' | 'problem'; text: string }): JSX.Element {
  return (
    <p class={`notice ${level}`} role={level === 'problem' ? 'alert' : 'status'}>
      {text}
    </p>
  );
}

function Call({ progress, ...call }: CallView): JSX.Element {
  const output = lastLines(progress?.output ?? '', OUTPUT_LINES);
  return (
    <li class={call.status}>
      <CallLine call={call}>{progress && <Elapsed since={progress.startedAt} />}</CallLine>
      {output.length > 0 && (
        <div class="output">
          {output.map((line) => (
            <p class="one-line">{line}</p>
          ))}
        </div>
      )}
    </li>
  );
}
