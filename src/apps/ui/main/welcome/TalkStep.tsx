import { Circle, CircleCheck, Hand, Sparkles } from 'lucide';
import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { FirstTalkView, ThingToTry } from '../../../../protocol/window/welcome.ts';
import { Icon } from '../../common/Icon.tsx';
import { Markdown } from '../../common/Markdown.tsx';
import { useAssistant } from '../assistant-state.ts';
import { Message } from '../widgets/Message.tsx';
import { ask, send, useAction, useDaemon, useMessages } from '../window-api.ts';
import { AnswerBox } from './AnswerBox.tsx';
import { Step, useProgress } from './Step.tsx';
import { useExchange } from './use-exchange.ts';

interface Props {
  /** These tools have worked since the welcome opened. */
  tried: string[];
  onTried: (tool: string) => void;
}

/** Holds the first talk, and then has the user try three requests. */
export function TalkStep({ tried, onTried }: Props): JSX.Element {
  const { next } = useProgress();
  const { data, outcome: failure, reload } = useDaemon('firstTalk', {});
  const { outcome, act } = useAction();
  const [exchange, say] = useExchange();
  const [hasBegun, setHasBegun] = useState(false);
  // The HUD would lie over the talk. A stop closes it, and it then stays away while this page is in front.
  useEffect(() => {
    send({ type: 'stop' });
    send({ type: 'shows_conversation', isShown: true });
    return send.bind(null, { type: 'shows_conversation', isShown: false });
  }, []);
  useEffect(
    act(async () => {
      say((await ask('beginFirstTalk', {})) ?? 'What would you like to try?');
      await reload();
      setHasBegun(true);
    }),
    [],
  );
  useMessages((message) => {
    if (message.type === 'sentence') void reload();
    if (message.type === 'tool_finished' && message.status === 'ok' && !message.asks)
      onTried(message.name);
  });
  const answer = act((text?: string) => ask('answerFirstTalk', { text }));
  const skipTalk = act(async () => {
    await ask('skipFirstTalk', {});
    say('No problem. You can tell me your name, or give me one, at any time.');
    await reload();
  });

  const things = hasBegun && data && !data.question ? data.thingsToTry : undefined;
  const isDone = things?.every(({ tool }) => tried.includes(tool)) ?? false;
  const problem = outcome ?? failure;
  const heading = things
    ? {
        icon: Sparkles,
        title: isDone ? 'All three worked' : 'Try three things',
        lead: 'Press the microphone or your hotkey, and say each one. They work with no key and no internet.',
      }
    : { icon: Hand, title: "Let's meet", lead: 'Answer aloud, or type.' };
  // It is the same button throughout, so that it keeps the focus.
  const button = (
    <button class={isDone ? 'primary' : undefined} onClick={things || problem ? next : skipTalk}>
      {isDone ? 'Next' : 'Skip'}
    </button>
  );
  return (
    <Step {...heading} buttons={button}>
      <div class="welcome-talk">
        <div class="welcome-exchange" aria-live="polite">
          {exchange.heard && (
            <p class="heard" dir="auto">
              {exchange.heard}
            </p>
          )}
          <div class="reply" dir="auto">
            <Markdown text={exchange.reply || '…'} />
          </div>
        </div>
        <AnswerBox onAnswer={answer} />
        <Message outcome={problem} />
      </div>
      {things && <ThingsToTry things={things} tried={tried} onTry={answer} />}
      {data && <Names view={data} />}
    </Step>
  );
}

function Names({ view }: { view: FirstTalkView }): JSX.Element {
  const { name } = useAssistant();
  return (
    <dl class="welcome-names">
      <div>
        <dt>Your name</dt>
        <dd dir="auto" class={view.userName ? undefined : 'unknown'}>
          {view.userName ?? "I don't know it yet"}
        </dd>
      </div>
      <div>
        <dt>I'm called</dt>
        <dd dir="auto">{name}</dd>
      </div>
    </dl>
  );
}

interface ListProps {
  things: ThingToTry[];
  tried: string[];
  onTry: (request: string) => void;
}

function ThingsToTry({ things, tried, onTry }: ListProps): JSX.Element {
  return (
    <ul class="boxed welcome-things" aria-label="Things to try">
      {things.map(({ request, tool }) => {
        const isDone = tried.includes(tool);
        return (
          <li class={isDone ? 'boxed-row done' : 'boxed-row'}>
            <Icon of={isDone ? CircleCheck : Circle} />
            <span class="grow">“{request}”</span>
            <span role="status">{isDone && <span class="badge good">Done</span>}</span>
            <button
              class="small"
              aria-label={`Try it: ${request}`}
              onClick={onTry.bind(null, request)}
            >
              Try it
            </button>
          </li>
        );
      })}
    </ul>
  );
}
