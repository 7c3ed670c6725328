import { Layers, Maximize2, MessageCircle, Mic, Undo2 } from 'lucide';
import type { JSX } from 'preact';
import { isRunning, type CallView, type TurnEntry } from '../../../protocol/hud.ts';
import { lastLines } from '../../../protocol/progress-text.ts';
import { baseName } from '../common/Attachments.tsx';
import { CallLine } from '../common/CallLine.tsx';
import { latestCards, SidecarCard } from '../common/cards/Cards.tsx';
import { Elapsed } from '../common/cards/Clocks.tsx';
import { CopyButton } from '../common/CopyButton.tsx';
import { Icon, IconButton } from '../common/Icon.tsx';
import { Markdown } from '../common/Markdown.tsx';
import { ActionButton } from './ActionButton.tsx';
import { Notice } from './Notice.tsx';
import { send } from './send.ts';

interface Props {
  turn: TurnEntry;
  /** The assistant goes by this name. */
  name: string;
  /** With other turns running or waiting, the Stop button would end those too. */
  overlaps: boolean;
}

const OUTPUT_LINES = 3;

export function Turn({ turn, name, overlaps }: Props): JSX.Element {
  const { id, heard, files, calls, reply, problem } = turn;
  const running = isRunning(turn);
  return (
    <article class="turn">
      <div class="request">
        <Icon of={turn.source === 'voice' ? Mic : MessageCircle} />
        <p class="heard grow" dir="auto">
          {heard}
        </p>
        {running && overlaps && (
          <ActionButton
            label="Cancel"
            subject={heard}
            message={{ type: 'cancel_turn', turn: id }}
          />
        )}
        {!running && reply && <CopyButton text={reply.trim()} label="Copy the answer" />}
        <IconButton
          class="plain small"
          icon={Maximize2}
          label="Continue in the main window"
          onPress={send.bind(null, { type: 'open', page: 'conversations', turn: id })}
        />
      </div>
      {files && (
        <ul class="chips" aria-label="Attached files">
          {files.map((file) => (
            <li title={file}>
              <bdi class="one-line">{baseName(file)}</bdi>
            </li>
          ))}
        </ul>
      )}
      {calls.length > 0 && (
        <ul class="activity" aria-label={`What ${name} did`}>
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
          <ActionButton
            label="Continue in background"
            icon={Layers}
            subject={heard}
            message={{ type: 'send_to_background', turn: id }}
          />
        </div>
      )}
      {turn.undoable && (
        <div class="actions">
          <ActionButton
            label="Undo"
            icon={Undo2}
            subject={heard}
            message={{
              type: 'ask',
              text: 'Undo',
              button: { role: 'undoes', input: {} },
              about: id,
            }}
          />
        </div>
      )}
    </article>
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
