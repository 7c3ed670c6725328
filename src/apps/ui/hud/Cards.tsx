import type { JSX } from 'preact';
import { useEffect, useReducer } from 'preact/hooks';
import type { Card } from '../../../protocol/cards.ts';
import { Diff } from '../common/Diff.tsx';
import type { Call } from './view.ts';

const MARKS = { running: '…', ok: '✓', error: '!', denied: '✕' };
const WORDS = { running: 'running', ok: 'done', error: 'failed', denied: 'not allowed' };

export function Activity({ calls }: { calls: Call[] }): JSX.Element {
  return (
    <ul class="activity" aria-label="What Jarvis did">
      {calls.map(({ summary, status }) => (
        <li class={status}>
          <span class="mark" aria-hidden="true">
            {MARKS[status]}
          </span>
          <span class="summary">{summary}</span>
          <span class={status === 'ok' ? 'for-readers' : 'verdict'}>{WORDS[status]}</span>
        </li>
      ))}
    </ul>
  );
}

/** A card that shows a state, such as the timers, replaces its earlier self. */
export function latestCards(calls: Call[]): Card[] {
  const cards = calls.flatMap(({ card }) => card ?? []);
  const isState = ({ kind }: Card): boolean => ['timers', 'level', 'list'].includes(kind);
  return cards.filter(
    (card, at) => !isState(card) || cards.findLastIndex(({ title }) => title === card.title) === at,
  );
}

export function SidecarCard({ card }: { card: Card }): JSX.Element {
  return (
    <section class="card" aria-label={card.title}>
      <h2>{card.kind === 'level' ? `${card.title}: ${card.percent}%` : card.title}</h2>
      <Body card={card} />
    </section>
  );
}

function Body({ card }: { card: Card }): JSX.Element {
  switch (card.kind) {
    case 'diff':
      return <Diff diff={card.diff} />;
    case 'text':
      return <pre class="plain text">{card.text}</pre>;
    case 'level':
      return <progress value={card.percent} max={100} aria-label={card.title} />;
    case 'memories':
      return <Notes notes={card.entries.map(({ text, source }) => [text, source])} />;
    case 'sources':
      return (
        <Notes notes={card.entries.map(({ title, url }) => [title, URL.parse(url)?.host ?? ''])} />
      );
    case 'timers':
      return (
        <ul class="rows">
          {card.entries.map(({ name, ...timer }) => (
            <li>
              <span>{name}</span>
              <Countdown {...timer} />
            </li>
          ))}
        </ul>
      );
    case 'list':
      return (
        <ul class="rows">
          {card.entries.map(({ name, detail }) => (
            <li>
              <span>{name}</span>
              <span class="quiet">{detail}</span>
            </li>
          ))}
          {card.entries.length === 0 && <li class="quiet">Empty</li>}
          {card.more > 0 && <li class="quiet">and {card.more} more</li>}
        </ul>
      );
  }
}

function Notes({ notes }: { notes: [text: string, source: string][] }): JSX.Element {
  return (
    <ul class="notes">
      {notes.map(([text, source]) => (
        <li>
          {text} <span class="quiet">{source}</span>
        </li>
      ))}
    </ul>
  );
}

function Countdown({ leftMs, endsAt }: { leftMs: number; endsAt?: number }): JSX.Element {
  const [, tick] = useReducer((count: number) => count + 1, 0);
  useEffect(() => {
    const timer = setInterval(tick, 500);
    return () => {
      clearInterval(timer);
    };
  }, []);
  const seconds = Math.max(
    0,
    Math.ceil((endsAt === undefined ? leftMs : endsAt - Date.now()) / 1000),
  );
  const two = (value: number): string => String(Math.floor(value) % 60).padStart(2, '0');
  const text = `${Math.floor(seconds / 3600)}:${two(seconds / 60)}:${two(seconds)}`.replace(
    /^0:0?/,
    '',
  );
  return (
    <span class="countdown" role="timer">
      {endsAt === undefined ? `${text}, paused` : text}
    </span>
  );
}
