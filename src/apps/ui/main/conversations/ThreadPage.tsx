import { ArrowDown, AudioLines, MessageSquareOff } from 'lucide';
import type { JSX } from 'preact';
import { useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import { isQuietRequest } from '../../../../protocol/quiet-turns.ts';
import { sendCommand } from '../../common/bridge.ts';
import { IconButton } from '../../common/Icon.tsx';
import { useAssistant } from '../assistant-state.ts';
import { Message } from '../widgets/Message.tsx';
import { EmptyState, HeaderBar } from '../widgets/Page.tsx';
import { ask, askWith, send, useAction } from '../window-api.ts';
import { Composer } from './Composer.tsx';
import { DetachedFiles } from './DetachedFiles.tsx';
import { currentConversation, NEW, setCurrentConversation, useLiveTurns } from './live-turns.ts';
import { RunningJobs } from './RunningJobs.tsx';
import { shownTurns } from './shown-turns.ts';
import { ThreadMenu } from './ThreadMenu.tsx';
import { TurnView, type TurnActions } from './TurnView.tsx';
import { readingPlaces, useReadingPlace } from './use-reading-place.ts';
import { useThread } from './use-thread.ts';

const LONG_PAUSE_MS = 3_600_000;
const SUGGESTIONS = 4;

interface Props {
  id: string;
  /** The thread opens at this turn, which a search or the HUD has named. */
  found: string | undefined;
  onRenamed: () => void;
  onDeleted: () => void;
}

export function ThreadPage({ id, found, onRenamed, onDeleted }: Props): JSX.Element {
  const { name, waiting, suggestions } = useAssistant();
  const start = useRef(
    found === undefined ? readingPlaces.get(id) : { turn: found, offset: 0 },
  ).current;
  const { page, failure, reload, loadOlder } = useThread(id, start?.turn);
  const live = useLiveTurns(id);
  const turns = page === undefined ? [] : shownTurns(page?.turns ?? [], live);
  const { scroller, isAtEnd, goToEnd } = useReadingPlace({
    conversation: id,
    start,
    firstTurn: turns[0]?.id,
    onNearTop: loadOlder,
  });
  const { outcome, act, attempt } = useAction();
  const [wait, setWait] = useState<AbortController>();
  // A message that is still waiting when the user leaves stays in its box, unsent.
  useLayoutEffect(() => () => wait?.abort(new Error('Your message wasn’t sent.')), [wait]);
  const isCurrent = currentConversation() === id;
  useLayoutEffect(() => {
    send({ type: 'shows_conversation', isShown: isCurrent });
    return send.bind(null, { type: 'shows_conversation', isShown: false });
  }, [isCurrent]);

  const { sendText, actions } = useMemo(() => {
    const chosen = id === NEW ? {} : { id };
    const continueHere = async (): Promise<void> => {
      await ask('continueConversation', chosen);
      setCurrentConversation(id);
    };
    const sendText = (text: string): Promise<boolean> =>
      attempt(async () => {
        const waiting = new AbortController();
        const options = { signal: waiting.signal, onProgress: setWait.bind(null, waiting) };
        await askWith('continueConversation', { ...chosen, waits: true }, options).finally(
          setWait.bind(null, undefined),
        );
        setCurrentConversation(id);
        await ask('sendMessage', { text });
        goToEnd();
      });
    const actions: TurnActions = {
      retry: (text) => void sendText(text),
      send: act(async (command) => {
        if (command.type === 'ask' || command.type === 'listen') await continueHere();
        sendCommand(command);
        if (command.type === 'listen' || (command.type === 'ask' && !isQuietRequest(command.text)))
          goToEnd();
      }),
    };
    return { sendText, actions };
  }, [id]);
  const running = live.filter(({ state }) => state === 'running').map((turn) => turn.id);
  const stop = (): void => {
    for (const turn of running) sendCommand({ type: 'cancel_turn', turn });
  };

  return (
    <main aria-labelledby="title">
      <HeaderBar
        title={page?.title ?? 'Conversation'}
        actions={
          page &&
          id !== NEW && (
            <ThreadMenu
              id={id}
              title={page.title}
              act={act}
              onDeleted={onDeleted}
              onRenamed={() => {
                reload();
                onRenamed();
              }}
            />
          )
        }
      />
      <div class="scroller" tabIndex={0} ref={scroller}>
        <div class="column thread">
          {page === null && turns.length === 0 && (
            <EmptyState icon={MessageSquareOff} title="This conversation has been deleted" />
          )}
          {id === NEW && turns.length === 0 && (
            <EmptyState icon={AudioLines} title="What can I do for you?">
              <p>Type below, or press the microphone and speak.</p>
              <div class="starters">
                {suggestions.slice(0, SUGGESTIONS).map((phrase) => (
                  <button onClick={actions.retry.bind(null, phrase)}>{phrase}</button>
                ))}
              </div>
            </EmptyState>
          )}
          {turns.map((turn, at) => (
            <TurnView
              key={turn.id}
              turn={turn}
              name={name}
              showsTime={
                turn.at - (turns[at - 1]?.at ?? (page?.older === undefined ? 0 : turn.at)) >
                LONG_PAUSE_MS
              }
              isLast={at === turns.length - 1}
              isFound={turn.id === found}
              actions={actions}
            />
          ))}
          {isCurrent &&
            waiting.map(({ turn, text }) => (
              <div key={turn} class="asked waiting">
                <button
                  class="plain small"
                  onClick={sendCommand.bind(null, { type: 'cancel_turn', turn })}
                >
                  Cancel
                </button>
                <span class="badge">Waiting</span>
                <p class="bubble" dir="auto">
                  {text}
                </p>
              </div>
            ))}
        </div>
      </div>
      <div class="thread-foot">
        {!isAtEnd && (
          <IconButton
            class="to-end"
            icon={ArrowDown}
            label="Go to the latest message"
            onPress={goToEnd}
          />
        )}
        <Message outcome={failure ?? outcome} />
        {wait && (
          <p class="foot-line quiet" role="status">
            <span class="grow">
              Your message will be sent once the answer in another conversation is done.
            </span>
            <button class="small" onClick={setWait.bind(null, undefined)}>
              Don’t send
            </button>
          </p>
        )}
        {isCurrent && <RunningJobs />}
        <DetachedFiles />
        <Composer
          conversation={id}
          onSend={sendText}
          onTalk={actions.send.bind(null, { type: 'listen' })}
          onStop={running.length > 0 ? stop : undefined}
        />
      </div>
    </main>
  );
}
