import { Paperclip, RotateCcw, Settings, Undo2 } from 'lucide';
import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import { sayCall } from '../../../../protocol/call-wording.ts';
import type { UserCommand } from '../../../../protocol/shell-channel.ts';
import type { ThreadPart, ThreadTurn } from '../../../../protocol/window/conversations.ts';
import { baseName } from '../../common/Attachments.tsx';
import { CallLine } from '../../common/CallLine.tsx';
import { latestCards, SidecarCard } from '../../common/cards/Cards.tsx';
import { CopyButton } from '../../common/CopyButton.tsx';
import { Icon } from '../../common/Icon.tsx';
import { Markdown } from '../../common/Markdown.tsx';
import { useNavigation } from '../navigation.ts';
import { PANEL_NAMES, PANELS, type PanelName } from '../settings/panels.ts';
import { momentOf } from './days.ts';
import type { LiveTurn } from './live-turn.ts';

export interface TurnActions {
  /** Sends a command within this conversation, so that its answer shows here. */
  send: (command: UserCommand) => void;
  retry: (text: string) => void;
}

interface Props {
  turn: ThreadTurn | LiveTurn;
  name: string;
  /** A turn that comes after a long pause starts with its day and time. */
  showsTime: boolean;
  isLast: boolean;
  isFound: boolean;
  actions: TurnActions;
}

/** It is drawn again only when it changes, since a thread can hold thousands. */
export function TurnView(props: Props): JSX.Element {
  return useMemo(() => <Turn {...props} />, Object.values(props));
}

function Turn({ turn, name, showsTime, isLast, isFound, actions }: Props): JSX.Element {
  const { id, at, request, files, parts, state, problem } = turn;
  const cards = latestCards(parts.filter((part) => part.kind === 'call'));
  // An instant command's reply may only repeat what its call's line says.
  const told = parts.flatMap((one) => (one.kind === 'call' ? `${sayCall(one).sentence}.` : []));
  const part = (one: ThreadPart): JSX.Element | false =>
    one.kind === 'text' ? (
      !told.includes(one.text.trim()) && <Markdown text={one.text} />
    ) : (
      <>
        <CallLine call={one} />
        {one.failure && <p class="quiet call-failure">{one.failure}</p>}
        {one.card && cards.includes(one.card) && (
          <SidecarCard card={one.card} send={actions.send} />
        )}
      </>
    );
  return (
    <article
      class={['exchange', isLast && 'last', isFound && 'found'].filter(Boolean).join(' ')}
      data-turn={id}
    >
      {showsTime && <time class="quiet">{momentOf(at)}</time>}
      {files.length > 0 && (
        <ul class="chips" aria-label="Attached files">
          {files.map((file) => (
            <li title={file}>
              <Icon of={Paperclip} />
              <bdi class="one-line">{baseName(file)}</bdi>
            </li>
          ))}
        </ul>
      )}
      {request && (
        <div class="asked">
          <CopyButton text={request} label="Copy your message" />
          <p class="bubble" dir="auto">
            <span class="for-readers">You: </span>
            {request}
          </p>
        </div>
      )}
      <div class="answer" aria-live={isLast ? 'polite' : undefined} aria-busy={state === 'running'}>
        <span class="for-readers">{name}: </span>
        {parts.map(part)}
        {problem && <p class="notice problem">{problem}</p>}
        {state === 'stopped' && <p class="quiet">Stopped.</p>}
      </div>
      {state === 'running' ? (
        <Progress turn={turn} />
      ) : (
        <Buttons turn={turn} isLast={isLast} actions={actions} />
      )}
    </article>
  );
}

function SettingsButton({ page }: { page: PanelName }): JSX.Element {
  const { go } = useNavigation();
  return (
    <button class="small" onClick={go.bind(null, { page })}>
      <Icon of={Settings} />
      Open settings
    </button>
  );
}

function Progress({ turn }: Pick<Props, 'turn'>): JSX.Element {
  const isAsking = 'isAsking' in turn && turn.isAsking;
  return (
    <p class="quiet turn-buttons" role="status">
      {isAsking ? 'Waiting for your answer in the dialog…' : turn.parts.length === 0 && 'Thinking…'}
    </p>
  );
}

function Buttons({
  turn,
  isLast,
  actions,
}: Pick<Props, 'turn' | 'isLast' | 'actions'>): JSX.Element {
  const { id, request, parts, state, problem, isInstant, undoable } = turn;
  const answer = parts
    .flatMap((part) => (part.kind === 'text' ? part.text.trim() : []))
    .join('\n\n');
  const undo: UserCommand = {
    type: 'ask',
    text: 'Undo',
    button: { role: 'undoes', input: {} },
    about: id,
  };
  // An instant command would only do the same again, and may have come from a button.
  // An answer that used a tool could do its work twice.
  const isOnlyWords = parts.every((part) => part.kind === 'text' || part.status !== 'ok');
  const canRetry = request !== '' && !isInstant && (state !== 'done' || (isLast && isOnlyWords));
  const panel = PANEL_NAMES.find((page) =>
    problem?.includes(`in Settings, under ${PANELS[page].title}`),
  );
  return (
    <div class="turn-buttons">
      {undoable && (
        <button class="small" onClick={actions.send.bind(null, undo)}>
          <Icon of={Undo2} />
          Undo
        </button>
      )}
      {canRetry && (
        <button
          class={state === 'done' ? 'plain small' : 'small'}
          onClick={actions.retry.bind(null, request)}
        >
          <Icon of={RotateCcw} />
          Try again
        </button>
      )}
      {panel && <SettingsButton page={panel} />}
      {answer && <CopyButton text={answer} label="Copy the answer" />}
    </div>
  );
}
