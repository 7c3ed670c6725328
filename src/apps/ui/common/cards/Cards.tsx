import {
  AlignLeft,
  Brain,
  CalendarDays,
  FileDiff,
  Files as FilesIcon,
  Globe,
  List,
  ListChecks,
  MapPin,
  Music as MusicIcon,
  PenLine,
  SlidersHorizontal,
  Timer,
  type IconNode,
} from 'lucide';
import type { JSX } from 'preact';
import type { Card } from '../../../../protocol/cards.ts';
import { titleOfFile } from '../file-names.ts';
import { Diff } from '../Diff.tsx';
import { Icon } from '../Icon.tsx';
import { Link } from '../Link.tsx';
import { Agenda } from './Agenda.tsx';
import { Checklist } from './Checklist.tsx';
import { Files } from './Files.tsx';
import { Music } from './Music.tsx';
import type { CardProps } from './press.ts';
import { Rows } from './Rows.tsx';
import { Timers } from './Timers.tsx';
import { Weather } from './Weather.tsx';

const ICONS: Record<Card['kind'], IconNode> = {
  agenda: CalendarDays,
  checklist: ListChecks,
  diff: FileDiff,
  files: FilesIcon,
  level: SlidersHorizontal,
  list: List,
  memories: Brain,
  music: MusicIcon,
  rewrite: PenLine,
  sources: Globe,
  text: AlignLeft,
  timers: Timer,
  weather: MapPin,
};

/** These cards each tell of one thing that was done. The others show a state, and replace their earlier selves. */
const RECORDS: Card['kind'][] = ['agenda', 'diff', 'memories', 'rewrite', 'sources', 'text'];

/** A short line that starts with a number, such as the answer to a sum, is shown large. */
const FIGURE = /^[-−]?\d.{0,39}$/;

/** Gives the cards that a turn shows. */
export function latestCards(calls: { card?: Card }[]): Card[] {
  const cards = calls.flatMap(({ card }) => card ?? []);
  const isLatest = (card: Card, at: number): boolean =>
    RECORDS.includes(card.kind) || cards.findLastIndex(({ title }) => title === card.title) === at;
  return cards.filter(isLatest).filter((card) => card.kind !== 'timers' || card.entries.length > 0);
}

export function SidecarCard({ card, send }: CardProps): JSX.Element {
  return (
    <div class="card" role="group" aria-label={card.title}>
      <h2>
        <Icon of={ICONS[card.kind]} />
        {card.kind === 'level' ? `${card.title}: ${card.percent}%` : card.title}
      </h2>
      <Body card={card} send={send} />
    </div>
  );
}

function Body({ card, send }: CardProps): JSX.Element {
  switch (card.kind) {
    case 'agenda':
      return <Agenda card={card} send={send} />;
    case 'checklist':
      return <Checklist card={card} send={send} />;
    case 'files':
      return <Files card={card} send={send} />;
    case 'music':
      return <Music card={card} send={send} />;
    case 'timers':
      return <Timers card={card} send={send} />;
    case 'weather':
      return <Weather card={card} send={send} />;
    case 'list':
      return <Rows card={card} />;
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
      if (FIGURE.test(card.text)) return <p class="card-figure">{card.text}</p>;
      return (
        <pre class="plain text" tabIndex={0}>
          {card.text}
        </pre>
      );
    case 'level':
      return <progress class="level" value={card.percent} max={100} aria-label={card.title} />;
    case 'memories':
      return (
        <ul class="notes">
          {card.entries.map(({ text, source }) => (
            <li>
              {text} <span class="quiet">{source.replace(/^[^;]+\.md(?=;|$)/i, titleOfFile)}</span>
            </li>
          ))}
        </ul>
      );
    case 'sources':
      // A page chooses its own title, so the site is always shown beside it.
      return (
        <ul class="notes sources">
          {card.entries.map(({ title, url }) => (
            <li>
              <Link to={url}>
                <bdi>{title || url}</bdi>
              </Link>{' '}
              <bdi class="quiet">{URL.parse(url)?.host}</bdi>
            </li>
          ))}
        </ul>
      );
  }
}
