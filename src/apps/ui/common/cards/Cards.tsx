import type { JSX } from 'preact';
import type { Card } from '../../../../protocol/cards.ts';
import type { CallView } from '../../../../protocol/hud.ts';
import type { UserCommand } from '../../../../protocol/shell-channel.ts';
import { Diff } from '../Diff.tsx';
import { Agenda } from './Agenda.tsx';
import { Checklist } from './Checklist.tsx';
import { Countdown } from './Clocks.tsx';

/** A card that shows a state, such as the timers, replaces its earlier self. */
export function latestCards(calls: CallView[]): Card[] {
  const cards = calls.flatMap(({ card }) => card ?? []);
  const isState = ({ kind }: Card): boolean =>
    ['timers', 'level', 'list', 'checklist'].includes(kind);
  return cards.filter(
    (card, at) => !isState(card) || cards.findLastIndex(({ title }) => title === card.title) === at,
  );
}

interface Props {
  card: Card;
  send: (message: UserCommand) => void;
}

export function SidecarCard({ card, send }: Props): JSX.Element {
  return (
    <div class="card" role="group" aria-label={card.title}>
      <h2>{card.kind === 'level' ? `${card.title}: ${card.percent}%` : card.title}</h2>
      <Body card={card} send={send} />
    </div>
  );
}

function Body({ card, send }: Props): JSX.Element {
  switch (card.kind) {
    case 'agenda':
      return <Agenda card={card} />;
    case 'checklist':
      return <Checklist card={card} send={send} />;
    case 'diff':
      return <Diff diff={card.diff} />;
    case 'rewrite':
      return (
        <p class="text rewrite" dir="auto" tabIndex={0}>
          {card.parts.map(({ text, change }) => {
            if (!change) return text;
            return change === 'added' ? <ins>{text}</ins> : <del>{text}</del>;
          })}
        </p>
      );
    case 'text':
      return (
        <pre class="plain text" tabIndex={0}>
          {card.text}
        </pre>
      );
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
          {card.entries.map(({ name, detail, quote }) => (
            <li class={quote ? 'quoting' : undefined}>
              <span>{name}</span>
              <span class="quiet">{detail}</span>
              {quote && (
                <q class="quiet" dir="auto">
                  {quote}
                </q>
              )}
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
